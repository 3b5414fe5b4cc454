"""A book's own files that no page links to: those named by book.toml, stylesheets or templates."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from lassobook.compute.steps import Step, given, step
from lassobook.compute.stored import Files, Stored, content_of
from lassobook.config import CONFIG, Book
from lassobook.errors import ContentError, Problem, Problems, unknown
from lassobook.files import book_files, read_text
from lassobook.site.themes import switchable
from lassobook.text.links import OUTSIDE, public_name

_LINK = re.compile(
    r"/\*.*?\*/"
    r"""|(?:url\(|@import)\s*(?P<quote>["'])(?P<quoted>[^\n]*?)(?P=quote)"""
    r"""|url\((?P<bare>[^"')]*)\)"""
    r"""|"[^"\n]*"|'[^'\n]*'""",
    re.S | re.I,
)
_TAG = re.compile(r"<!--.*?-->|(<script\b[^>]*>).*?</script>|(<style\b.*?</style>|<\w[^>]*>)", re.S)
_ATTRIBUTE = re.compile(
    r"""\s(href|src|srcset|poster|data|content)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I
)


def configured_files(book: Book, problems: Problems) -> Files:
    """The stylesheets, logo and icon of book.toml."""
    files: Files = {}
    config = book.folder / CONFIG
    for path in filter(None, (*book.stylesheets, book.logo, book.icon)):
        line = config.read_bytes().partition(path.encode())[0].count(b"\n") + 1
        with problems.gathering():
            _add(files, book.folder / path, book, Problem(config, line, path), problems)
    return files


def template_files(book: Book, site: Files) -> Files:
    """What the pages of `site` still lack, because the book's own templates name it.

    The pages are read, and not the templates, since a template may work an address out.
    """
    templates = [file for file in book_files(book.folder / "templates") if file.suffix == ".html"]
    if not templates:
        return {}
    lines = [(f, *line) for f in templates for line in enumerate(read_text(f).split("\n"), 1)]
    files: Files = {}
    problems = Problems()
    for name, path in sorted(_lacking(site).items()):
        word = re.compile(rf"(?<![\w.-]){re.escape(posixpath.basename(path))}(?![\w.-])")
        named = (Problem(file, n, path) for file, n, line in lines if word.search(unquote(line)))
        place = next(named, None)
        homes = [book.folder / name, book.folder / "templates" / name]
        if file := next(filter(os.path.isfile, homes), None):
            with problems.gathering():
                _add(files, file, book, place or Problem(templates[0], None, path), problems, name)
        elif place:
            problems.add(place.file, place.line, _missing(book, path, site))
    problems.check()
    return files


def _add(
    files: Files, file: Path, book: Book, named: Problem, problems: Problems, name: str = ""
) -> None:
    """Each file keeps its place in the book, so that relative url()s still lead to it.

    `named` is where the file is named, with the address as typed for its message.
    """
    file = Path(os.path.normpath(file))
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a long name)
        return  # The host may have it.
    try:
        in_book = public_name(file, book.folder, named.message)
    except ValueError as error:
        raise ContentError(replace(named, message=str(error))) from None
    if (name := name or in_book) in files:
        return
    files[name] = content = file.read_bytes()
    if file.suffix == ".css" or named.message in book.stylesheets:
        # Latin-1 hands back the same bytes, whatever the file's own encoding.
        files[name] = switchable(content.decode("latin-1")).encode("latin-1")
        for line, link in _links(content.decode(errors="replace")):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            with problems.gathering():
                _add(files, file.parent / link, book, Problem(file, line, link), problems, beside)


def _lacking(site: Files) -> dict[str, str]:
    """Each file inside the site that a page names and the site lacks, with the path as typed."""
    named: dict[str, str] = {}
    for url, page in site.items():
        if re.fullmatch(r"(labs/)?[^/]+\.html", url):
            named |= step(f"named by {url}", _named, url, given(f"drawn {url}", page)).value
    return {name: path for name, path in named.items() if name not in site and name[:2] != ".."}


def _named(url: str, page: Step[bytes | Stored]) -> dict[str, str]:
    html = content_of(page.value).decode(errors="replace")
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(url), path)): path
        for tag in sorted({script or tag for script, tag in _TAG.findall(html)})
        for path in _paths(tag)
        if not path.endswith(("/", "."))
    }


def _paths(tag: str) -> Iterator[str]:
    addresses = []
    for attribute, *spellings in _ATTRIBUTE.findall(tag):
        value = unescape("".join(spellings))
        if attribute == "srcset" and "data:" not in value:
            addresses += [choice.split()[0] for choice in value.split(",") if choice.strip()]
        elif attribute != "content" or re.search(r""":image["']""", tag):
            addresses.append(value)
    yield from filter(None, map(_relative_path, addresses))
    css = tag if tag.startswith("<style") else " ".join(re.findall(r"url\(.*?\)", unescape(tag)))
    yield from (path for _, path in _links(css))


def _missing(book: Book, path: str, site: Files) -> str:
    if path in site or os.path.isfile(book.folder / path):  # noqa: PTH113
        return f'a lab\'s own page cannot reach "{path}". Write {{{{ root }}}} before it.'
    present = [file.relative_to(book.folder).as_posix() for file in book_files(book.folder)]
    alike = [name for name in {*present, *site} if Path(name).suffix == Path(path).suffix]
    return f"{unknown('file', path, alike)} A template's paths start at the folder of the book."


def _links(text: str) -> Iterator[tuple[int, str]]:
    """The line and path of each relative address in a stylesheet."""
    line, counted = 1, 0
    for found in _LINK.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if path := _relative_path(found["quoted"] or found["bare"] or ""):
            yield line, path


def _relative_path(address: str) -> str:
    address = address.strip()
    is_relative = not OUTSIDE.match(address) and not address.startswith("/")
    return unquote(re.split("[?#]", address)[0]) if is_relative else ""
