"""A book: its folder and the settings in its book.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

# pydantic's core alone, because the rest of pydantic takes four times as long to import.
from pydantic_core import ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from lassobook.errors import ContentError, Problem, unknown
from lassobook.files import CACHE, book_files, line_of, read_toml
from lassobook.languages.catalogue import Catalogue, read_catalogue

CONFIG = "book.toml"

Key = tuple[str | int, ...]


@dataclass(frozen=True)
class Limits:
    """The largest book that a build accepts, unless book.toml raises them."""

    states: int = 1_000_000
    minutes: float = 30
    megabytes: float = 900
    page_kilobytes: int = 500
    nesting: int = 20
    chart_rows: int = 10_000


@dataclass(frozen=True)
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
    try:
        settings = SETTINGS.validate_python(parsed)
    except ValidationError as error:
        mistakes += [(details["loc"], explain(details)) for details in error.errors()]
    else:
        mistakes += missing_files(file.parent, settings)
    if mistakes:
        problems = {Problem(file, line_of(key, text), message) for key, message in mistakes}
        raise ContentError(*sorted(problems, key=lambda p: (p.line or 0, p.message)))
    settings["limits"] = Limits(**settings.get("limits", {}))
    return Book(file.parent, **settings)


def table(fields: dict[str, schema.CoreSchema], required: str = "") -> schema.CoreSchema:
    return schema.typed_dict_schema(
        {name: schema.typed_dict_field(s, required=name == required) for name, s in fields.items()},
        extra_behavior="forbid",
    )


def expecting(what: str, inner: schema.CoreSchema) -> schema.CoreSchema:
    """`inner`, with one message in the author's words for every way of failing it."""
    return schema.custom_error_schema(inner, "expected", custom_error_message=what)


def text_matching(pattern: str, what: str) -> schema.CoreSchema:
    return expecting(what, schema.str_schema(pattern=pattern, strip_whitespace=True))


COUNT = expecting("a whole number above 0, not in quotes", schema.int_schema(gt=0, strict=True))
AMOUNT = expecting("a number above 0, not in quotes", schema.float_schema(gt=0, strict=True))
LIMITS = {
    "states": COUNT,
    "minutes": AMOUNT,
    "megabytes": AMOUNT,
    "page_kilobytes": COUNT,
    "nesting": COUNT,
    "chart_rows": COUNT,
}
MACRO_NAME = schema.no_info_after_validator_function(
    lambda name: name.removeprefix("\\"), text_matching(r"^\\?[A-Za-z]+$", "named by letters alone")
)
# Between double quotes, TOML silently reads the \b of "\beta" as a control character.
MACRO_BODY = text_matching(r"^\P{Cc}*$", r"one line of TeX in single quotes, such as '\beta'")
NAMES = schema.no_info_before_validator_function(
    lambda names: [names] if isinstance(names, str) else names,
    schema.tuple_schema([schema.str_schema(pattern=r"\S")], variadic_item_index=0),
)
ADDRESS = schema.no_info_after_validator_function(
    lambda url: url.removesuffix("index.html").rstrip("/") + "/",
    schema.str_schema(pattern=r"^https?://[^\s/?#][^\s?#]*$"),
)
PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico")
PICTURE = text_matching(
    rf"(?i)\.({'|'.join(suffix[1:] for suffix in PICTURES)})$",
    'a picture in the folder of the book, such as "logo.png" or "logo.svg"',
)
KEYS = {
    "title": text_matching(r"\S", 'text in quotes, such as "My book"'),
    "description": text_matching("", "text in quotes"),
    "author": expecting('a name in quotes, or a list such as ["A. Ito", "B. Roy"]', NAMES),
    "url": expecting('the address of the site, such as "https://example.org/book/"', ADDRESS),
    "logo": PICTURE,
    "icon": PICTURE,
    "notice": text_matching("", "text in quotes"),
    "language": text_matching(
        r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$", 'a language tag, such as "en" or "pt-BR"'
    ),
    "stylesheets": expecting(
        'a list of files, such as ["extra.css"]',
        schema.tuple_schema([schema.str_schema()], variadic_item_index=0),
    ),
    "macros": schema.dict_schema(MACRO_NAME, MACRO_BODY),
    "limits": table(LIMITS),
}
SETTINGS = SchemaValidator(table(KEYS, required="title"))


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


def explain(details: ErrorDetails) -> str:
    key = [str(part) for part in details["loc"] if part != "[key]"]
    name = ".".join(key)
    match details["type"]:
        case "missing":
            return 'the book has no title. Add the line title = "My book" at the top.'
        case "extra_forbidden" if key[-1] in LIMITS:
            return f"{name} belongs under the heading [limits]."
        case "extra_forbidden" if key[-1] in KEYS:
            return f"{key[-1]} belongs above the heading [{key[0]}]."
        case "extra_forbidden":
            return unknown("key", key[-1], LIMITS if len(key) > 1 else KEYS)
        case "expected":
            return f"{name} must be {details['msg']}."
    return f"{name} must be a table. Write its entries under the heading [{name}]."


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
