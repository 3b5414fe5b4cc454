"""One part of a page."""

from collections.abc import Callable, Iterator
from dataclasses import field

from lassobook.frozen import mutable

Report = Callable[[int, str], None]


@mutable
class Node:
    """A container, with children, or a leaf, with lines.

    `name` is a block's kind, a list's marker, a heading's #s or what ends a fence or raw HTML.
    `argument` is the rest of the opening line, or a list's first number.
    """

    kind: str
    line: int
    name: str = ""
    argument: str = ""
    lines: list[str] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    after_blank: bool = False
    tight: bool = False
    """Of a paragraph: it is in a list whose items have no room between them."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()
