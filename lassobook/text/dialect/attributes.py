"""Pandoc's `{#id .class key="value"}`, which kramdown opens with `{:`."""

import re
from collections.abc import Collection

from lassobook.errors import unknown
from lassobook.frozen import frozen

_ONE = re.compile(
    r"""#([^\s{}]++)|\.([^\W\d][\w-]*+)|(-)"""
    r"""|([a-zA-Z][\w.-]*+)\s?=\s?(?:"((?:[^"\\]|\\.)*+)"|'([^']*+)'|([^\s{}"']++))"""
)
ATTRIBUTES = rf"\{{:?\s*+(?:(?:{_ONE.pattern})[\s,]*+)++\}}"

_IN_BRACKETS = r"\\.|`[^`]*+`|\$(?![\s\d])[^$]{1,300}+\$|[^\[\]]"
BRACKETED = rf"(?:{_IN_BRACKETS}|\[(?:{_IN_BRACKETS}|\[[^\[\]]*+\])*+\])*+"
"""What may stand between two square brackets: code, maths, and other brackets in pairs."""

# These place things for print, or serve the menus and scripts of a theme that is not here.
_IGNORED = re.compile(
    r"data-.*|group|layout.*|tbl-colwidths|(?:fig|tbl)-(?:align|pos|env|scap|cap-location)"
)


@frozen
class Attributes:
    id: str | None
    classes: tuple[str, ...]
    values: dict[str, str]

    def check(self, known: Collection[str]) -> None:
        """Raises ValueError for a key that would be without effect."""
        for key in self.values:
            if key not in known and not _IGNORED.fullmatch(key):
                raise ValueError(f"{unknown('attribute', key, known)} Otherwise remove it.")


def read_attributes(written: str) -> Attributes:
    name, classes, values = None, [], {}
    for anchor, class_name, dash, key, *value in _ONE.findall(written):
        name = anchor or name
        if class_name or dash:
            classes.append(class_name or "unnumbered")
        elif key:
            values[key] = "".join(value).replace('\\"', '"')
    return Attributes(name, tuple(classes), values)


def take_attributes(text: str) -> tuple[str, Attributes]:
    """`text` without the attributes that end it. A set such as `{n=3}` is only text."""
    found = re.search(rf"(?:^|(?<=\s)|(?=\{{[#.])){ATTRIBUTES}\Z", text[-1000:])
    if found and ((taken := read_attributes(found[0])).id or taken.classes or "-" in found[0]):
        return text.removesuffix(found[0]).rstrip(), taken
    return text, read_attributes("")
