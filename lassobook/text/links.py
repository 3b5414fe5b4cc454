"""Links and images: from the address an author types to the one that is published."""

import html
import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import quote, unquote

from lassobook.compute.steps import look
from lassobook.errors import unknown
from lassobook.files import is_litter
from lassobook.text.claims import NoFactsError
from lassobook.text.galley import UNKNOWN, Galley
from lassobook.text.sources.page_files import SUFFIXES

LINKING_TAG = r"(?i:<(?:a|img|audio|video|source|track|iframe|embed|script)\s[^<>]*>)"
_ADDRESS = re.compile(r"""(?<=\s)(href|src|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
OUTSIDE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
_PARTS = re.compile(r"([^?#]*)(\?[^#]*)?(?:#(.*))?", re.S)
_GENERATED = re.compile(r"labs/[^/]+\.html|data/.+")


def publish_tags(galley: Galley, typed: str, line: int) -> str:
    """HTML that the author typed, from `line` on, with its addresses as published."""

    def rewrite(found: re.Match[str]) -> str:
        address = html.unescape(found[2] or found[3] or found[4] or "")
        return f'{found[1]}="{html.escape(publish(galley, address, line))}"'

    parts = re.split(f"({LINKING_TAG})", typed)
    for place, part in enumerate(parts):
        parts[place] = _ADDRESS.sub(rewrite, part) if place % 2 else part
        line += part.count("\n")
    return "".join(parts)


def publish(galley: Galley, address: str, line: int) -> str:
    with galley.at(line):
        return _publish(galley, address.strip(), line)
    return address


def _publish(galley: Galley, address: str, line: int) -> str:
    if not address:
        raise ValueError("this link has no address. Put one between its brackets.")
    parts = _PARTS.fullmatch(address)
    if OUTSIDE.match(address) or UNKNOWN in address or not parts:
        return address
    path, query, anchor = _composed(unquote(parts[1])), parts[2] or "", parts[3]
    page = _find_page(galley, path) if path else galley.place.url
    generated = re.sub(r"^(\.\.?/)+", "", path)
    is_generated = not page and _GENERATED.fullmatch(generated) and not _find_file(galley, path)
    if page:
        url = page if path else ""
        if anchor:
            galley.links.to_anchors.append((line, page, _composed(unquote(anchor))))
    else:
        url = generated if is_generated else _add_file(galley, path)
    published = quote(url) + query + ("" if anchor is None else f"#{anchor}")
    if is_generated or (page and query):
        galley.links.to_labs.append((line, published))
    return published


def _composed(text: str) -> str:
    """An accent is one character as typed, but may be two in a file name from macOS."""
    return unicodedata.normalize("NFC", text)


def _candidates(galley: Galley, path: str) -> list[Path]:
    bases = (galley.source.parent, galley.book.folder)
    return [Path(os.path.normpath(base / path.lstrip("/"))) for base in bases]


def _find_page(galley: Galley, path: str) -> str | None:
    """By its file, by its address, or as other tools publish it: `../part/` or `../part/a.html`."""
    urls, suffix = galley.book.urls, Path(path).suffix.lower()
    if suffix in SUFFIXES:
        if url := _page_at(galley, path):
            return url
        if _find_file(galley, path):
            raise ValueError(f'"{path}" is not published: it is a draft, or no page of the book.')
        paths = [Path(os.path.relpath(key, galley.source.parent)) for key in urls]
        namesakes = [other for other in paths if other.name == Path(page_key(path)).name]
        raise ValueError(unknown("page", path, [other.as_posix() for other in namesakes or paths]))
    if (name := path.removeprefix("./")) in urls.values():
        return name
    if path.endswith("/"):
        return _page_at(galley, f"{path}index.md")
    return _page_at(galley, path) if suffix == ".html" and not _find_file(galley, path) else None


def _page_at(galley: Galley, path: str) -> str | None:
    urls = (galley.book.urls.get(page_key(file)) for file in _candidates(galley, path))
    return next(filter(None, urls), None)


def page_key(source: str | Path) -> str:
    """`a.md`, `a.MD` and `a.markdown` are one page to a link."""
    return str(Path(_composed(str(source))).with_suffix(".md"))


def _find_file(galley: Galley, path: str) -> Path | None:
    for spelling in (path, unicodedata.normalize("NFD", path)):
        for candidate in _candidates(galley, spelling):
            if look(_real_file, candidate):
                return candidate
    return None


def _real_file(path: str) -> str | None:
    """Where a file really lies, which decides whether it may be published."""
    return os.path.realpath(path) if os.path.isfile(path) else None  # noqa: PTH113 (it never raises)


def _add_file(galley: Galley, path: str) -> str:
    file = _find_file(galley, path)
    if not file and galley.facts.values is None:
        raise NoFactsError  # facts.py may be what makes the file.
    if not file:
        raise ValueError(_missing(galley, path))
    url = _composed(public_name(file, galley.book.folder, path))
    galley.links.files[url] = file
    return url


def public_name(file: Path, folder: Path, typed: str) -> str:
    """A file's path in the site. Raises ValueError if it, or what it links to, is private."""
    for path, verb in (file, "is"), (file.resolve(), "links to"):
        if not path.is_relative_to(folder):
            raise ValueError(f'"{typed}" {verb} a file outside the content folder. Copy it in.')
        if any(map(is_litter, path.relative_to(folder).parts)):
            raise ValueError(
                f'"{typed}" {verb} a hidden or temporary file, never published. Rename that file.'
            )
    return file.relative_to(folder).as_posix()


def _missing(galley: Galley, path: str) -> str:
    if path.startswith("www."):
        return f'"{path}" is not a file of the book. Start a web address with https://.'
    if path.endswith(".html"):
        return unknown("page", path, galley.book.urls.values())
    folders = [c.parent for c in _candidates(galley, path) if c.is_relative_to(galley.book.folder)]
    neighbours = {
        (Path(path).parent / name).as_posix()
        for folder in folders
        for _, _, names in [next(os.walk(folder), ("", [], []))]
        for name in names
        if not is_litter(name)
    }
    return f"{unknown('file', path, neighbours)} Paths start at the page or the content folder."
