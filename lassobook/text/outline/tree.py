"""markdown-it-py's tokens, gathered into nodes."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from lassobook.frozen import frozen
from lassobook.text.outline.comments import Line, without_comments
from lassobook.text.outline.displays import close_up_displays
from lassobook.text.outline.node import Node, Report

if TYPE_CHECKING:
    from markdown_it.token import Token

_KINDS = {
    "blockquote": "quote",
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "code_block": "code",
    "hr": "rule",
    "colons": "block",
}
_NESTING = ("block", "list", "quote", "footnote")
_QUESTION_PARTS = ("hint", "wrong", "solution", "answer", "version")


class TooDeepError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def outline(lines: list[str], first_line: int, nesting: int, report: Report) -> Node:
    kept = close_up_displays(without_comments(lines, first_line, report))
    text = "".join(f"{line.text}\n" for line in kept)
    return Node("page", 1, children=_Reader(kept, nesting, 0, report).read(text))


@frozen
class _Reader:
    """Reads a page, or the body of a block that lies `depth` deep."""

    lines: list[Line]
    nesting: int
    depth: int
    report: Report

    def read(self, text: str) -> list[Node]:
        from lassobook.text.outline.block_rules import tokens

        parents = [Node("page", 1)]
        for token in tokens(text, self.nesting, self.depth > 0):
            if token.nesting < 0:
                parents.pop()
            elif token.type == "inline":
                parents[-1].lines = self.running_text(token)
            elif token.type != "gap":
                node = self.node(token)
                depth = self.depth + sum(n.kind in _NESTING for n in (*parents, node))
                if depth > self.nesting:
                    raise TooDeepError(node.line)
                if node.kind == "block":
                    self.fill_block(node, token, depth)
                parents[-1].children += [node] * (node.kind != "block" or bool(token.info))
                parents += [node] * token.nesting
        return parents[0].children

    def node(self, token: "Token") -> Node:
        start, end = token.map or (0, 0)
        kind = token.type.removesuffix("_open")
        node = Node(_KINDS.get(kind, kind), self.lines[start].number, token.markup)
        node.after_blank = start > 0 and not self.lines[start - 1].text.strip()
        match kind:
            case "paragraph":
                node.tight = token.hidden
            case "heading":
                node.name = "#" * int(token.tag[1])
            case "hr":
                node.argument = self.lines[start].text.strip()
            case "ordered_list":
                node.argument = str(token.attrs.get("start", 1))
            case "definition":
                node.name, node.argument = token.meta["label"], token.meta["url"]
                node.lines = [token.meta["title"]]
            case "table":
                node.lines = [row.strip() for row in self.numbered(token)]
            case "html":
                node.lines = self.numbered(token)
            case "fence" | "code_block" | "verbatim":
                node.argument, node.lines = token.info.strip(), token.content.split("\n")
                node.lines = node.lines if kind == "verbatim" else node.lines[:-1]
        if (kind == "fence" and end - start < len(node.lines) + 2) or (
            kind == "verbatim" and node.name not in node.lines[-1].lower()
        ):
            self.report(node.line, f'this is never closed. End it with "{node.name}".')
        return node

    def fill_block(self, node: Node, token: "Token", depth: int) -> None:
        start, end = token.map or (0, 0)
        opening = re.sub(r"\s:{3,}+$", "", token.info)
        name = re.split(r"[\s:\\{]", opening, maxsplit=1)[0]
        node.name, node.argument = name.lower(), opening.removeprefix(name).strip()
        if not opening:
            self.report(node.line, 'this ":::" closes no block. Remove it, or open one above.')
        elif not token.meta["closed"]:
            shown = node.name or node.argument
            self.report(node.line, f'"::: {shown}" is never closed. End it with ":::".')
        body = replace(self, lines=self.lines[start + 1 : end], depth=depth).read(token.content)
        node.children = [part for child in body for part in (child, *_take_parts(child))]

    def numbered(self, token: "Token") -> list[str]:
        """A token's lines, and an empty one for each that a comment took, to keep their numbers."""
        start, texts = (token.map or [0])[0], list[str]()
        for index, text in enumerate(token.content.split("\n"), start):
            texts += [
                *[""] * (self.lines[index].number - self.lines[start].number - len(texts)),
                text,
            ]
        return texts

    def running_text(self, token: "Token") -> list[str]:
        """Words that follow a long comment go back to their line, for their mistakes' sake."""
        start, end = token.map or (0, 0)
        texts, first = (
            [text.lstrip(" \t") for text in self.numbered(token)],
            self.lines[start].number,
        )
        for line in self.lines[start:end]:
            if line.rest and texts[line.number - first].endswith(f" {line.rest}"):
                texts += [""] * (line.last - first + 1 - len(texts))
                texts[line.number - first] = texts[line.number - first][: -len(line.rest)].rstrip()
                texts[line.last - first] = line.rest
        return texts


def _take_parts(node: Node) -> list[Node]:
    """A question's hints may be indented under its choices, yet are no part of them."""
    parts: list[Node] = []
    for holder in node.children if node.kind == "list" else ():
        starts = (
            index
            for index, child in enumerate(holder.children)
            if child.kind == "block" and child.name in _QUESTION_PARTS
        )
        start = next(starts, len(holder.children))
        parts += [part for child in holder.children[:start] for part in _take_parts(child)]
        parts += holder.children[start:]
        del holder.children[start:]
    return parts
