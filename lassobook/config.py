"""A book: its folder and the settings in its book.toml."""

import re
from collections.abc import Callable, Iterator
from dataclasses import field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lassobook.errors import ContentError, Problem, unknown
from lassobook.files import CACHE, book_files, line_of, read_toml
from lassobook.frozen import frozen
from lassobook.languages.catalogue import Catalogue, read_catalogue

CONFIG = "book.toml"

Key = tuple[str, ...]


@frozen
class Limits:
    """The largest book that a build accepts, unless book.toml raises them."""

    states: int = 1_000_000
    minutes: float = 30
    megabytes: float = 900
    page_kilobytes: int = 500
    nesting: int = 20
    chart_rows: int = 10_000


@frozen
class Book:
    folder: Path
    title: str
    description: str = ""
    author: tuple[str, ...] = ()
    url: str = ""
    logo: str = ""
    icon: str = ""
    notice: str = ""
    language: str = "en"
    stylesheets: tuple[str, ...] = ()
    macros: dict[str, str] = field(default_factory=dict)
    limits: Limits = Limits()

    @cached_property
    def words(self) -> Catalogue:
        """Raises ContentError if its words.toml has a mistake."""
        return read_catalogue(self.folder, self.language)

    @cached_property
    def cache(self) -> Path:
        """Inside a book that is built from within. Otherwise beside it, as its neighbours' are."""
        if (self.folder / CACHE).is_dir() or Path.cwd().is_relative_to(self.folder):
            return self.folder / CACHE / "book"
        return self.folder.parent / CACHE / self.folder.name


def read_book(folder: Path) -> Book:
    """The book in `folder`, or a ContentError with every mistake in its book.toml."""
    file = find_config(folder.resolve())
    parsed, text = read_toml(file)
    mistakes = list(take_keys_from_macros(parsed))
    settings = read_table(parsed, KEYS, (), mistakes)
    if "title" not in parsed:
        advice = 'Add the line title = "My book" at the top.'
        mistakes.append((("title",), f"the book has no title. {advice}"))
    mistakes += missing_files(file.parent, settings)
    if mistakes:
        problems = {Problem(file, line_of(key, text), message) for key, message in mistakes}
        raise ContentError(*sorted(problems, key=lambda p: (p.line or 0, p.message)))
    settings["limits"] = Limits(**settings.get("limits", {}))
    return Book(file.parent, **settings)


class Kind(NamedTuple):
    """What a setting must be, in the author's words. `read` gives None for anything else."""

    what: str
    read: Callable[[Any], Any]


def text_matching(pattern: str, what: str) -> Kind:
    def read(value: Any) -> str | None:
        fits = isinstance(value, str) and re.search(pattern, value.strip())
        return value.strip() if fits else None

    return Kind(what, read)


def above_zero(what: str, *types: type) -> Kind:
    what = f"{what} above 0, not in quotes"
    return Kind(what, lambda value: types[0](value) if type(value) in types and value > 0 else None)


def texts(value: Any) -> tuple[str, ...] | None:
    fits = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return tuple(value) if fits else None


def names(value: Any) -> tuple[str, ...] | None:
    found = texts([value] if isinstance(value, str) else value)
    return found if all(map(str.strip, found or ())) else None


def address(url: Any) -> str | None:
    fits = isinstance(url, str) and re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url)
    return url.removesuffix("index.html").rstrip("/") + "/" if fits else None


COUNT, AMOUNT = above_zero("a whole number", int), above_zero("a number", float, int)
LIMITS = {
    "states": COUNT,
    "minutes": AMOUNT,
    "megabytes": AMOUNT,
    "page_kilobytes": COUNT,
    "nesting": COUNT,
    "chart_rows": COUNT,
}
# Between double quotes, TOML silently reads the \b of "\beta" as a control character.
MACRO = text_matching(
    r"^[^\x00-\x1f\x7f-\x9f]*$", r"one line of TeX in single quotes, such as '\beta'"
)
PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico")
PICTURE = text_matching(
    rf"(?i)\.({'|'.join(suffix[1:] for suffix in PICTURES)})$",
    'a picture in the folder of the book, such as "logo.png" or "logo.svg"',
)
KEYS: dict[str, Any] = {
    "title": text_matching(r"\S", 'text in quotes, such as "My book"'),
    "description": text_matching("", "text in quotes"),
    "author": Kind('a name in quotes, or a list such as ["A. Ito", "B. Roy"]', names),
    "url": Kind('the address of the site, such as "https://example.org/book/"', address),
    "logo": PICTURE,
    "icon": PICTURE,
    "notice": text_matching("", "text in quotes"),
    "language": text_matching(
        r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$", 'a language tag, such as "en" or "pt-BR"'
    ),
    "stylesheets": Kind('a list of files, such as ["extra.css"]', texts),
    "macros": {},  # A table with keys of the author's choice.
    "limits": LIMITS,
}


def find_config(folder: Path) -> Path:
    if (folder / CONFIG).is_file():
        return folder / CONFIG
    if folder.is_file():
        message = f"this is a file. Name the folder that holds {CONFIG}."
    elif not folder.is_dir():
        message = f"no such folder. Name the one that holds {CONFIG}, or run `lassobook init DIR`."
    elif inner := min(folder.glob(f"*/{CONFIG}"), default=None):
        message = f'this folder has no {CONFIG}. Did you mean the "{inner.parent.name}" inside it?'
    else:
        message = f'this folder has no {CONFIG}. Add one that holds the line title = "My book".'
    raise ContentError(Problem(folder, None, message))


def read_table(
    table: dict[str, Any], kinds: dict[str, Any], path: Key, mistakes: list[tuple[Key, str]]
) -> dict[str, Any]:
    """Those of its values that are sound. `path` is its heading, if it has one."""
    sound = {}
    for name, value in table.items():
        key = (*path, name)
        dotted, kind = ".".join(key), kinds.get(name) if kinds else MACRO
        if not kinds and not re.fullmatch(r"[A-Za-z]+", name := name.strip().removeprefix("\\")):
            mistakes.append((key, f"{dotted} must be named by letters alone."))
        if kind is None:
            mistakes.append((key, misplaced(key)))
        elif isinstance(kind, Kind):
            if (read := kind.read(value)) is None:
                mistakes.append((key, f"{dotted} must be {kind.what}."))
            else:
                sound[name] = read
        elif isinstance(value, dict):
            sound[name] = read_table(value, kind, key, mistakes)
        else:
            advice = f"Write its entries under the heading [{name}]."
            mistakes.append((key, f"{name} must be a table. {advice}"))
    return sound


def misplaced(key: Key) -> str:
    if key[-1] in LIMITS:
        return f"{key[-1]} belongs under the heading [limits]."
    if key[-1] in KEYS:
        return f"{key[-1]} belongs above the heading [{key[0]}]."
    return unknown("key", key[-1], LIMITS if len(key) > 1 else KEYS)


def take_keys_from_macros(parsed: dict[str, Any]) -> Iterator[tuple[Key, str]]:
    """A key added at the end of the file lands under [macros], and would pass for a macro."""
    if isinstance(macros := parsed.get("macros"), dict):
        for name in macros.keys() & KEYS.keys():
            if not re.search(r"\\|#\d", str(macros[name])):
                del macros[name]
                yield ("macros", name), f"{name} belongs above the heading [macros]."


def missing_files(folder: Path, settings: dict[str, Any]) -> Iterator[tuple[Key, str]]:
    named = [("stylesheets", name) for name in settings.get("stylesheets", ())]
    for key, name in named + [(key, settings[key]) for key in ("logo", "icon") if key in settings]:
        kind, suffixes = ("stylesheet", ".css") if key == "stylesheets" else ("picture", PICTURES)
        if Path(name).is_absolute() or ".." in Path(name).parts or "://" in name:
            yield (key,), f'name "{name}" by its path inside the folder of the book.'
        elif not (folder / name).is_file():
            present = (path.relative_to(folder).as_posix() for path in book_files(folder))
            yield (key,), unknown(kind, name, (p for p in present if p.endswith(suffixes)))
