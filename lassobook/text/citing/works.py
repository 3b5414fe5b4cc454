"""A work as it is cited and listed, and the works of references.toml."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from lassobook.errors import Problems, unknown
from lassobook.files import read_toml
from lassobook.frozen import frozen
from lassobook.languages import join_words
from lassobook.text import tags
from lassobook.text.maths import TexError, inline, plain_html
from lassobook.text.typography import curl

OTHERS = "others"
"""Last in a list of names, it stands for those left out."""
_STROKED = str.maketrans("øłđı", "oldi")
_REQUIRED = ("authors", "year", "title")
_OPTIONAL = ("venue", "volume", "pages", "doi", "url")


@frozen
class Work:
    """All but `doi` and `url` is HTML."""

    surnames: tuple[str, ...]
    byline: str
    """Empty if the title has to stand for the authors."""
    year: str
    title: str
    source: str
    doi: str
    url: str

    @property
    def names(self) -> str:
        short = len(self.surnames) <= 2
        return name_list(self.surnames if short else [self.surnames[0], OTHERS])

    @property
    def order(self) -> tuple[list[str], str]:
        return [_unaccented(plain_html(name)) for name in self.surnames], self.year

    @property
    def entry(self) -> str:
        parts = [f"{self.byline or self.title} ({self.year})."]
        parts += [sentence(self.title) if self.byline else "", self.source]
        if self.doi:
            parts.append(f'<a href="https://doi.org/{quote(self.doi)}">doi:{escape(self.doi)}</a>')
        if self.url:
            parts.append(f'<a href="{escape(self.url)}">{escape(self.url)}</a>')
        return " ".join(filter(None, parts))


def name_list(names: Sequence[str]) -> str:
    """Of HTML, as HTML."""
    if len(names) > 1 and names[-1] == OTHERS:
        return phrase("et_al", names=", ".join(names[:-1]))
    return str(join_words([Markup(name) for name in names])) if names else ""


def phrase(key: str, **html: str) -> str:
    """From the catalogue, as HTML. It is empty if a value is."""
    return tags.phrase(key, **html) if all(html.values()) else ""


def sentence(html: str) -> str:
    ended = not html or plain_html(html).rstrip("”’“‘»\u202f").endswith((".", "?", "!"))
    return html if ended else f"{html}."


def read_doi(written: str) -> str:
    doi = re.sub(r"(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:?\s*)+", "", written)
    if doi and not re.fullmatch(r"10\.\d{4,}(?:\.\d+)*/\S+", doi):
        raise ValueError(f'"{doi}" is not a DOI, which looks like 10.1214/12-AOS1000.')
    return doi


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_works(file: Path, problems: Problems) -> dict[str, Work | None] | None:
    """Works by key, with None for one that is at fault; or None if the whole file is."""
    if not file.exists():
        return {}
    with problems.gathering():
        entries, text = read_toml(file)
        works: dict[str, Work | None] = dict.fromkeys(entries)
        for key, entry in entries.items():
            try:
                works[key] = _work(key, entry)
            except ValueError as error:
                header = re.search(rf"""^[ \t]*\[["']?{re.escape(key)}\b""", text, re.M)
                number = text.count("\n", 0, header.start()) + 1 if header else None
                problems.add(file, number, f"[{key}]: {error}")
        return works
    return None


def _work(key: str, entry: object) -> Work:
    if not isinstance(entry, dict) or not re.fullmatch(r"[\w:.-]+", key):
        raise ValueError("a work is a table with a plain key, such as [zhao2006].")
    for name in entry.keys() - {*_REQUIRED, *_OPTIONAL}:
        raise ValueError(unknown("key", name, _REQUIRED + _OPTIONAL))
    if missing := [name for name in _REQUIRED if not entry.get(name)]:
        raise ValueError(f"add its {' and '.join(missing)}.")
    authors = entry["authors"]
    if not isinstance(authors, list) or not all(isinstance(a, str) and a.strip() for a in authors):
        raise ValueError('authors is a list, such as ["Zhao, Peng", "Yu, Bin"].')
    text = {name: str(entry.get(name, "")).strip() for name in _REQUIRED + _OPTIONAL}
    doi = read_doi(text["doi"])
    if "url" in entry and not text["url"].startswith(("https://", "http://")):
        raise ValueError("start its url with https://.")
    surnames = [name.split(",")[0] if "," in name else name.split()[-1] for name in authors]
    people = [" ".join(reversed(name.split(",", 1))).strip() for name in authors]
    venue = f"<i>{_written(text['venue'])}</i>" * bool(text["venue"])
    place = ", ".join(filter(None, [venue, escape(text["volume"]), escape(text["pages"])]))
    return Work(
        surnames=tuple(map(_written, surnames)),
        byline=name_list([_written(name) for name in people]),
        year=escape(text["year"]),
        title=_title(text["title"]),
        source=place and f"{place}.",
        doi=doi,
        url=text["url"],
    )


def _written(words: str) -> str:
    return curl(escape(words, quote=False))


def _title(words: str) -> str:
    with suppress(TexError):  # Then the dollars were not meant as maths.
        return str(inline(words)) if "$" in words else _written(words)
    return _written(words)
