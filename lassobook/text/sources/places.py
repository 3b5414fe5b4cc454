"""Where each page stands in the book: its address, its number, and the parts that hold it.

Every page is published at the top of the site, whatever its folder. So a page can move to another
part and keep its links, and a reader's browser knows the whole book by one folder.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lassobook.errors import Problems
from lassobook.text.page import INDEX, BookPart, Place

_NUMERALS = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_NUMERALS |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


class Flags(NamedTuple):
    """What a page says of its place."""

    numbered: bool = True
    listed: bool = True


def place_pages(top: Path, sources: Mapping[Path, Flags], problems: Problems) -> dict[Path, Place]:
    """`sources` are the pages under the folder `top`, in reading order."""
    flags = {file.relative_to(top): own for file, own in sources.items()}
    urls = _addresses(flags, top, problems)
    parts = _parts({file: flags[file] for file in urls}, urls)
    places, numbers = {}, count(1)
    for file, url in urls.items():
        within = tuple(parts[folder] for folder in reversed(file.parents) if folder in parts)
        opens = within[-1] if within and within[-1].url == url else None
        numbered = url != INDEX and not opens and flags[file].numbered
        places[top / file] = Place(
            file=file.as_posix(),
            url=url,
            short_url=url if is_index(file) else _spellings(file)[0],
            name=_title(file.parent.name if is_index(file) and file.parent.name else file.stem),
            number=next(numbers) if numbered else None,
            parts=within[:-1] if opens else within,
            opens=opens,
        )
    return places


def is_index(file: Path) -> bool:
    return _slug(file.stem).lower() == "index"


def _parts(sources: Mapping[Path, Flags], urls: Mapping[Path, str]) -> dict[Path, BookPart]:
    """A folder with no page but its index is that page, with its pictures, and not a part."""
    indexes = {file.parent: file for file in sources if is_index(file)}
    held = Counter(folder for file in sources for folder in file.parents[:-1])
    listed = {folder for file in sources if sources[file].listed for folder in file.parents}
    parts, numbers = {}, count(1)
    for folder, pages in held.items():
        index = indexes.get(folder)
        if pages > 1 or not index:
            numbered = len(folder.parts) == 1 and (not index or sources[index].numbered)
            numeral = _roman(next(numbers)) if numbered and folder in listed else ""
            url = urls[index] if index else None
            parts[folder] = BookPart(folder.as_posix(), _title(folder.name), numeral, url)
    return parts


def _addresses(files: Collection[Path], top: Path, problems: Problems) -> dict[Path, str]:
    """Each page gets the shortest of its spellings that is its alone."""
    indexes = [file for file in files if is_index(file)]
    urls = {indexes[0]: INDEX} if len(indexes) == 1 else {}
    for length in range(3):
        # Some file systems ignore case, so addresses must differ by more than that.
        taken = {url.casefold() for url in urls.values()}
        claims = defaultdict(list)
        for file in files:
            if file not in urls and (url := _spellings(file)[length].casefold()) not in taken:
                claims[url].append(file)
        for rivals in claims.values():
            best = min(map(_rank, rivals))
            first, *equals = (file for file in rivals if _rank(file) == best)
            if all(file.parent == first.parent for file in equals):
                urls[first] = _spellings(first)[length]
            for file in equals if first in urls else ():
                message = f"this and {first} would both be {urls[first]}. Rename one."
                problems.add(top / file, None, message)
                urls[file] = ""
    for file in files - urls.keys():
        message = f"another page has the address {_spellings(file)[-1]}. Rename this one."
        problems.add(top / file, None, message)
    return {file: urls[file] for file in files if urls.get(file)}


def _rank(file: Path) -> tuple[bool, bool]:
    """A page outside any folder has first claim on its name, and a folder's index has last."""
    return bool(file.parent.name), bool(file.parent.name) and is_index(file)


def _spellings(file: Path) -> list[str]:
    """For 2-paths/1-intro.md: intro.html, paths-intro.html and 2-paths-intro.html."""
    name = "index" if is_index(file) else _slug(file.stem)
    folders = [_slug(folder) for folder in file.parent.parts]
    short = folders[-1] if folders and is_index(file) else name
    whole = [_slug(folder, keep_number=True) for folder in file.parent.parts]
    return [f"{'-'.join(names)}.html" for names in ([short], [*folders, name], [*whole, name])]


def _slug(name: str, *, keep_number: bool = False) -> str:
    name = unicodedata.normalize("NFC", name)
    return (
        re.sub(r"[^\w.-]+", "-", name if keep_number else _unnumbered(name)).strip("-.") or "page"
    )


def _unnumbered(name: str) -> str:
    return re.sub(r"^\d+[-_. ]+(?=\w)", "", name)


def _title(name: str) -> str:
    words = re.sub("[-_]", " ", _unnumbered(unicodedata.normalize("NFC", name))).strip()
    return words[:1].upper() + words[1:]


def _roman(number: int) -> str:
    numeral = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral
