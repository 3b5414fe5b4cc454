"""A `:::` block taken apart: its title, label, options and body."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from lassobook.errors import unknown
from lassobook.frozen import frozen
from lassobook.text.anchors import Target, take_label
from lassobook.text.galley import MENTION_SLOT, Galley
from lassobook.text.outline import Node
from lassobook.text.prose import prose
from lassobook.text.tags import phrase

Render = Callable[[Galley, Sequence[Node]], str]
_OPTION = re.compile(r"([A-Za-z]+):\s*(.*)")


@frozen
class Option:
    value: str
    line: int


@frozen
class Block:
    galley: Galley
    kind: str
    line: int
    argument: str
    label: str | None
    options: dict[str, Option]
    children: list[Node]
    render: Render

    @classmethod
    def read(
        cls, galley: Galley, node: Node, render: Render, keys: Collection[str] = ()
    ) -> "Block":
        argument, label = take_label(node.argument)
        options, children = _take_options(galley, node, {*keys, "facts"})
        return cls(galley, node.name, node.line, argument, label, options, children, render)

    def option(self, key: str) -> Option:
        return self.options.get(key, Option("", self.line))

    def body(self) -> str:
        return self.render(self.galley, self.children)

    def title(self) -> str:
        return prose(self.galley, self.argument, self.line, tags=False)

    def target(self, word: str = "") -> Target:
        return self.galley.target(self.label, self.line, word, "" if word else f"{self.kind}-block")

    def title_with_kind(self, links: str) -> str:
        """Such as "Proof of Lemma 2.1", from a title that starts with one of the words `links`."""
        title, kind = self.title().removesuffix("."), phrase(self.kind)
        subject = re.sub(rf"^(?:{links}) ", "", title)
        if kind.lower() in title.lower() or not title:
            return title or kind
        if subject != title or MENTION_SLOT.fullmatch(title):
            return phrase("proof_of" if self.kind == "proof" else "solution_of", subject=subject)
        return f"{kind} ({title})"

    def heading(self, name: str, title: str = "") -> str:
        title = f' <span class="block-title">{title}</span>' if title else ""
        return f'<p class="block-heading"><span class="block-name">{name}</span>{title}</p>'


def _meant_as_option(key: str, node: Node, keys: set[str], earlier: Collection[str]) -> bool:
    if node.name == "lab":  # Its caption may start with "left: ...".
        return bool(earlier or get_close_matches(key, keys))
    return len(keys) > 1


def _take_options(
    galley: Galley, node: Node, keys: set[str]
) -> tuple[dict[str, Option], list[Node]]:
    if not node.children or node.children[0].kind != "paragraph":
        return {}, node.children
    first, options, taken = node.children[0], dict[str, Option](), 0
    for line, text in enumerate(first.lines, first.line):
        if not text:  # A comment stood here.
            taken += 1
            continue
        if not (found := _OPTION.fullmatch(text)):
            break
        key = found[1]
        if key in options:
            galley.report(line, f'"{key}" is given twice. Keep one.')
        elif key in keys:
            options[key] = Option(found[2], line)
        elif key.islower() and not first.after_blank and _meant_as_option(key, node, keys, options):
            galley.report(line, unknown("option", key, keys))
        else:
            break  # Prose, such as "Recall: ...".
        taken += 1
    rest = replace(first, line=first.line + taken, lines=first.lines[taken:])
    return options, [rest, *node.children[1:]] if rest.lines else node.children[1:]
