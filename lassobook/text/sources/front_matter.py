"""A page's file, cut into its front matter and its lines."""

import re
from collections.abc import Iterator
from dataclasses import field
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from lassobook.compute.calls import reused
from lassobook.compute.steps import file_digest, look
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems, unknown
from lassobook.files import read_text
from lassobook.frozen import mutable
from lassobook.text.galley import NONCHARACTERS

if TYPE_CHECKING:
    import yaml

_WORDED_KEYS = ("title", "subtitle", "description", "author")
_FLAG_KEYS = ("numbered", "listed", "draft", "published")
_KEYS = (*_WORDED_KEYS, *_FLAG_KEYS, "facts", "minutes")
_SYNONYMS = {"authors": "author", "abstract": "description"}
FLAGS = {"true": True, "yes": True, "false": False, "no": False}
# To ignore one of these would show what its writer meant to hide.
_HIDING_KEYS = ("hidden", "private", "password", "unlisted")
# YAML takes these for comments: "Problem #3", "Problem # 3" and "The # of rows".
_NUMBER_SIGN = re.compile(r"\s*#(?:[^\s#]| \d| of\b).*")


@mutable
class Source:
    """A page's lines after its front matter, and that front matter's values with their lines."""

    lines: list[str]
    first_line: int = 1
    settings: dict[str, tuple[str, int]] = field(default_factory=dict)
    """A key inside another has a dotted name, such as "execute.echo"."""

    def setting(self, key: str) -> tuple[str, int]:
        return self.settings.get(key, ("", 1))

    def flag(self, key: str, default: bool = True) -> bool:
        return FLAGS.get(self.setting(key)[0].lower(), default)

    @property
    def authors(self) -> list[str]:
        return self.setting("author")[0].splitlines()

    @property
    def is_draft(self) -> bool:
        return self.flag("draft", default=False) or not self.flag("published")


def read_source(file: Path, book: Book, problems: Problems) -> Source:
    look(file_digest, file)
    text, limit = read_text(file), book.limits.page_kilobytes
    if (size := len(text.encode())) > limit * 1000:
        message = (
            f"this page has {size / 1000:,.0f} kB, and the limit is {limit:,}. "
            "Split it, or raise page_kilobytes under [limits] in book.toml."
        )
        raise ContentError(Problem(file, None, message))
    lines = [line.rstrip(" \t") for line in NONCHARACTERS.sub("", text).split("\n")]
    start = next((index for index, line in enumerate(lines) if line), 0)
    if lines[start] != "---":
        return Source(lines)
    end = next((i for i in range(start + 1, len(lines)) if lines[i] in ("---", "...")), None)
    content = [line for line in lines[start + 1 : end] if line and not line.startswith("#")]
    if content and not re.match(r"[\w-]+\s*[:=]", content[0]):
        return Source(lines)  # A page may open with a rule.
    if end is None:
        raise ContentError(Problem(file, start + 1, 'the front matter needs a closing "---".'))
    source = Source(lines[end + 1 :], end + 2)
    with problems.gathering():
        for key, value, line in _front_matter(file, "\n".join(lines[start:end]), start + 1):
            if fault := _fault(key, value):
                problems.add(file, line, fault)
            elif key in _SYNONYMS:
                source.settings.setdefault(_SYNONYMS[key], (value or "", line))
            else:
                source.settings[key] = (value or "", line)
    return source


@reused
def _front_matter(file: Path, text: str, first_line: int) -> list[tuple[str, str | None, int]]:
    """Values stay as typed, so that the title "1.10" or "No" is not taken for something else."""
    import yaml

    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = (
            f"the front matter is not YAML: {getattr(error, 'problem', error)}. "
            "Put 'single quotes' around a value that holds a colon or a backslash."
        )
        raise ContentError(
            Problem(file, first_line + (mark.line if mark else 0), message)
        ) from None
    if not isinstance(root, yaml.MappingNode):
        if not (root and root.value):
            return []
        raise ContentError(Problem(file, first_line + 1, 'write front matter as "key: value".'))
    return [(key, value, first_line + line) for key, value, line in _entries(root, text)]


def _entries(root: "yaml.MappingNode", text: str) -> Iterator[tuple[str, str | None, int]]:
    """Each key, with its text or else None, and how many lines come before it."""
    for key, node in root.value:
        name, value = str(key.value), _text(node)
        if _SYNONYMS.get(name, name) == "author" and value is None:
            names = [_name(one) for one in (node.value if node.id == "sequence" else [node])]
            value = "\n".join(names) if all(names) else None
        elif name in _WORDED_KEYS and value is not None and not node.style:
            rest = _NUMBER_SIGN.match(text[node.end_mark.index :].partition("\n")[0])
            value = (value + rest[0]).strip() if rest else value
        yield name, value, key.start_mark.line
        yield from _inner_entries(name, node)


def _inner_entries(name: str, node: "yaml.Node") -> Iterator[tuple[str, str | None, int]]:
    for key, held in (
        node.value if isinstance(node.value, list) and node.tag.endswith("map") else ()
    ):
        yield (inner := f"{name}.{key.value}"), _text(held), key.start_mark.line
        if inner == "format.html":  # Quarto takes the defaults of cells from there too.
            yield from _inner_entries(inner, held)


def _text(node: "yaml.Node") -> str | None:
    return node.value.strip() if isinstance(node.value, str) else None


def _name(author: "yaml.Node") -> str:
    """Quarto and MyST give an author as a name, or as a table that has one."""
    if author.id != "mapping":  # type: ignore[attr-defined]
        return _text(author) or ""
    fields = {str(key.value): value for key, value in author.value}
    parts = [_text(fields[key]) for key in ("given", "family") if key in fields]
    return _name(fields["name"]) if "name" in fields else " ".join(filter(None, parts))


def _fault(key: str, value: str | None) -> str | None:
    if key in _HIDING_KEYS and FLAGS.get((value or "").lower(), True):
        return (
            f'{key} would not hide this page. Write "draft: true" to leave it out of the site, '
            'or "listed: false" to leave it out of the contents and the search.'
        )
    if _SYNONYMS.get(key, key) not in _KEYS:
        meant = _meant(key)
        return meant and unknown("front matter key", key, [meant])
    if value is None:
        return f"{key} must be one value. Put 'single quotes' around it."
    if re.search("[\0-\t\v-\x1f]", value):
        return f"double quotes turn backslashes into control codes. Give {key} 'single quotes'."
    if key in _FLAG_KEYS and value.lower() not in FLAGS:
        return f'{key} must be true or false, not "{value}".'
    if key == "minutes" and not (value.isdecimal() and int(value) > 0):
        return f'minutes must be a whole number above 0, not "{value}".'
    return None


def _meant(key: str) -> str | None:
    """The key of ours that `key` misspells. Any other belongs to another tool."""
    if key in ("publisher", *_HIDING_KEYS):
        return None
    alike = [ours for ours in _KEYS if abs(len(ours) - len(key)) <= 2]
    return next(iter(get_close_matches(key.lower(), alike, n=1, cutoff=0.8)), None)
