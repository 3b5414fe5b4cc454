"""What a page defines in one place and uses in another: footnotes, and the addresses of links."""

import re
from collections.abc import Iterable
from dataclasses import field
from functools import cached_property

from lassobook.compute.calls import digest_of
from lassobook.errors import unknown
from lassobook.frozen import mutable
from lassobook.text.outline.node import Node, Report
from lassobook.text.tags import phrase


@mutable
class Notes:
    addresses: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By name, from each line such as `[name]: address "title"`."""
    defined: dict[str, Node] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    used: list[Node | str] = field(default_factory=list)
    """In the order of their marks. One that was written in its sentence is HTML already."""

    @cached_property
    def digest_of_addresses(self) -> bytes:
        return digest_of(self.addresses)

    def named_in(self, text: str) -> tuple[tuple[str, str, str], ...]:
        """The name, address and title of each link that `text` may use."""
        names = map(link_name, re.findall(r"\[([^\[\]]+)\]", text))
        return tuple((name, *self.addresses[name]) for name in names if name in self.addresses)

    def mark(self, name: str) -> str:
        if name not in self.defined:
            hint = unknown("footnote", name, self.defined)
            raise ValueError(f'{hint} Define it on a line that starts with "[^{name}]:".')
        if name in self.numbers:
            return mark(self.numbers[name], is_first=False)
        self.numbers[name] = len(self.used) + 1
        return self.add(self.defined[name])

    def add(self, note: Node | str) -> str:
        self.used.append(note)
        return mark(len(self.used))


def mark(number: int, *, is_first: bool = True) -> str:
    name = phrase("footnote", number=number)
    anchor = f' id="footnote-mark-{number}"' * is_first
    return (
        f'<sup><a class="footnote-mark"{anchor} href="#footnote-{number}" '
        f'data-preview="footnote-{number}" aria-label="{name}">{number}</a></sup>'
    )


def link_name(written: str) -> str:
    return " ".join(written.lower().split())


def gather_notes(nodes: Iterable[Node], report: Report) -> Notes:
    notes = Notes()
    for node in nodes:
        if node.kind == "definition":
            notes.addresses.setdefault(link_name(node.name), (node.argument, node.text))
        elif node.kind == "footnote" and notes.defined.setdefault(node.name, node) is not node:
            report(node.line, f"the footnote [^{node.name}] is defined twice. Rename one.")
    return notes
