"""Pandoc's and GitHub's blocks, figures and captions, rewritten as the nodes that we have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lassobook.errors import unknown
from lassobook.text.dialect.attributes import (
    ATTRIBUTES,
    BRACKETED,
    Attributes,
    read_attributes,
    take_attributes,
)
from lassobook.text.dialect.foreign import TABLE, directive_advice
from lassobook.text.galley import Galley
from lassobook.text.outline import Node

BODY, HIDDEN = "its body alone", "nothing"
# A block of ours, and its spellings: ".class", or "#prefix" of a label. `> [!TIP]` is ".tip".
SPELLINGS = {
    "callout": ".callout .callout-note",
    "tip": ".callout-tip .tip",
    "important": ".callout-important .important",
    "warning": ".callout-warning .warning .callout-caution .caution",
    "note": ".note .column-margin .aside .margin",
    "theorem": "#thm .theorem",
    "lemma": "#lem .lemma",
    "proposition": "#prp .proposition",
    "corollary": "#cor .corollary",
    "conjecture": "#cnj .conjecture",
    "definition": "#def .definition",
    "example": "#exm .example",
    "algorithm": "#alg .algorithm",
    "exercise": "#exr .exercise .problem",
    "solution": "#sol .solution",
    "remark": "#rem .remark",
    "proof": ".proof",
    "hint": ".hint",
    "figure": "#fig",
    "table": "#tbl",
    "references": "#refs",
    HIDDEN: ".hidden .content-hidden",
    BODY: ".content-visible .panel-tabset .columns .column .grid .center .text-center "
    ".incremental .nonincremental .fragment",
}
_OURS = {spelling: ours for ours, all_ in SPELLINGS.items() for spelling in all_.split()}
_LAYOUTS = ("column-", "g-col-")
_KEYS = ("title", "name", "collapse", "icon", "appearance", "width", "style", "fig-alt")
_FORMAT_KEYS = ("when-format", "unless-format")

_ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\](?:[-+]?\s+(.*))?", re.I)
_IMAGE = re.compile(
    rf"!\[(?P<caption>{BRACKETED})\](?P<address>\((?:[^()]|\([^()]*\))*+\))"
    rf"(?P<attributes>{ATTRIBUTES})?\s*",
    re.S,
)
_NOTE = re.compile(rf"\^\[{BRACKETED}\]|\[\^[^\[\]]*\]")
_MACROS = re.compile(r"\\(?:(?:re)?newcommand|providecommand|def|DeclareMathOperator)\b")
_MEANING = re.compile(r":[ \t]+\S")
_LETTERED = re.compile(r"(?:\(?(?:[a-z]|[ivx]+)[.)]|\((?:\d+|[A-Z])\)|[A-Z]\))\s")


def respell(galley: Galley, parent: Node) -> None:
    """Rewrite everything inside `parent`."""
    written, parent.children = parent.children, []
    if "#fig-" in parent.argument and [node.argument for node in written[:-1]] == ["{=latex}"]:
        galley.report(
            written[0].line, "LaTeX is not drawn. Save it as SVG, and write ![](file.svg)."
        )
    for node in _with_captions(galley, written):
        respell(galley, node)
        parts = node.children  # After a mistake, the labels inside must still be known.
        with galley.at(node.line):
            parts = _respelt(galley, node, parent)
        parent.children += parts


def _respelt(galley: Galley, node: Node, parent: Node) -> list[Node]:
    match node.kind:
        case "block" if not node.name:
            return _div(node)
        case "block" if _OURS.get(f".{node.name}", node.name) != node.name and not node.argument:
            return _div(replace(node, argument=f"{{.{node.name}}}"))
        case "rule" if galley.is_pandoc and re.search("-- +--", node.argument):
            raise ValueError(f"this table is laid out with spaces. {TABLE}")
        case "quote":
            return [_alert(node)]
        case "fence" if raw := re.fullmatch(r"\{=(\w+)\}", node.argument):
            return [replace(node, kind="raw")] if raw[1] == "html" else []
        case "paragraph" if parent.children and _continues_heading(parent.children[-1], node):
            parent.children[-1].lines[-1] += f" {node.lines[0]}"
            return [replace(node, line=node.line + 1, lines=node.lines[1:])]
        case "paragraph" if parent.name != "glossary" and _gives_meaning(node, parent):
            return [_terms(node, parent)]
        case "paragraph" if node.text.startswith("!["):
            return _figures(galley, node, in_figure=parent.name == "figure")
        case "paragraph" if galley.is_pandoc and _LETTERED.match(node.text):
            return _lettered_items(node)
    return [node]


def _div(node: Node) -> list[Node]:
    """`::: {.class #label key=value}`."""
    if not re.fullmatch(rf"{ATTRIBUTES}|\{{\}}", node.argument):
        raise ValueError(directive_advice(node.argument))
    given = read_attributes(node.argument)
    spellings = [f".{name}" for name in given.classes]
    spellings += [f"#{given.id.partition('-')[0]}"] if given.id else []
    ours = [_OURS[spelling] for spelling in spellings if spelling in _OURS]
    if given.classes and not ours and not given.classes[0].startswith(_LAYOUTS):
        raise ValueError(
            f"{unknown('block', spellings[0], _OURS)} For a style of your own, write "
            f'<div class="{given.classes[0]}"> and </div>, each with a blank line after it.'
        )
    given.check([*_KEYS, *_FORMAT_KEYS])
    if _is_hidden(given):
        return [part for part in node.children if _is_macros(part)]
    if kind := next((kind for kind in ours if kind not in (BODY, HIDDEN)), None):
        return [_block(node, kind, given)]
    style = given.values.get("style", "")
    return (
        [replace(node, kind="division", name=given.id or "", argument=style)]
        if style or given.id
        else node.children
    )


def _is_hidden(given: Attributes) -> bool:
    when, unless = (given.values.get(key) for key in _FORMAT_KEYS)
    applies = (when or "html").startswith("html") and not (unless or "").startswith("html")
    if "content-visible" in given.classes:
        return not applies
    return applies and any(_OURS.get(f".{name}") == HIDDEN for name in given.classes)


def _is_macros(node: Node) -> bool:
    """Quarto's authors hide the display that defines them."""
    return (
        node.kind == "paragraph"
        and node.text.startswith(("$", "\\"))
        and bool(_MACROS.search(node.text))
    )


def _block(node: Node, kind: str, given: Attributes) -> Node:
    title, body = given.values.get("title") or given.values.get("name"), node.children
    if not title and body and body[0].kind == "heading" and kind not in ("figure", "references"):
        title, body = take_attributes(body[0].text)[0], body[1:]
    if given.values.get("collapse") == "true" and kind not in ("solution", "hint"):
        kind = "details"
    label = f" \\label{{{given.id}}}" if given.id and kind != "references" else ""
    return replace(node, kind="block", name=kind, argument=(title or "") + label, children=body)


def _alert(quote: Node) -> Node:
    """`> [!NOTE]`."""
    first, *rest = quote.children or [quote]
    if first.kind != "paragraph" or not (found := _ALERT.fullmatch(first.lines[0])):
        return quote
    text = replace(first, line=first.line + 1, lines=first.lines[1:])
    given = Attributes(None, (), {"title": found[2] or ""})
    body = [text, *rest] if text.lines else rest
    return _block(replace(quote, children=body), _OURS[f".callout-{found[1].lower()}"], given)


def _continues_heading(before: Node, node: Node) -> bool:
    """kramdown puts a heading's attributes on the line below it."""
    is_next = before.kind == "heading" and not node.after_blank
    return is_next and bool(re.fullmatch(rf"(?=\{{:){ATTRIBUTES}", node.lines[0]))


def _figures(galley: Galley, node: Node, in_figure: bool) -> list[Node]:
    """A paragraph of nothing but images is a figure for each that is labelled `#fig-...`."""
    text, position, line, parts = node.text, 0, node.line, []
    while image := _IMAGE.match(text, position):
        alone = galley.is_pandoc and image[0] == text and not (in_figure or node.tight)
        parts.append(_figure(image, line, alone))
        position, line = image.end(), line + image[0].count("\n")
    is_changed = any(part.kind != "paragraph" for part in parts)
    return parts if is_changed and position == len(text) else [node]


def _figure(image: re.Match[str], line: int, alone: bool) -> Node:
    written = image["attributes"] or ""
    label = read_attributes(written).id or ""
    if not label.startswith("fig-") and not (alone and image["caption"]):
        return Node("paragraph", line, lines=image[0].split("\n"))
    if label.startswith("fig-"):
        written = re.sub(r"^\{\s*\}$", "", written.replace(f"#{label}", "", 1))
    source = f"![{_NOTE.sub('', image['caption'])}]{image['address']}{written}"
    picture, caption = (
        Node("paragraph", line, lines=text.split("\n")) for text in (source, image["caption"])
    )
    return _captioned("figure", picture, caption, label if label.startswith("fig-") else None)


def _captioned(kind: str, content: Node, caption: Node, label: str | None) -> Node:
    """Like an equation, it has a number only if it has a label."""
    if not label:
        return Node("captioned", content.line, kind, children=[content, caption])
    return Node("block", content.line, kind, f"\\label{{{label}}}", children=[content, caption])


def _with_captions(galley: Galley, nodes: Sequence[Node]) -> Iterator[Node]:
    """`nodes`, with each table joined to the `: Caption` below or above it."""
    index = 0
    while index < len(nodes):
        pair = sorted(nodes[index : index + 2], key=lambda node: node.kind != "table")
        is_pair = [node.kind for node in pair] == ["table", "paragraph"]
        table = _table(galley, *pair) if is_pair else None
        yield table or nodes[index]
        index += 2 if table else 1


def _table(galley: Galley, table: Node, paragraph: Node) -> Node | None:
    if not (mark := re.match(r"([Tt]able)?:\s", paragraph.text)):
        return None
    text, given = take_attributes(paragraph.text[mark.end() :])
    if mark[1] and not (given.id or galley.is_pandoc):
        return None
    with galley.at(paragraph.line):
        given.check(())
    caption = replace(paragraph, lines=text.split("\n"))
    return _captioned("table", table, caption, given.id) if text or given.id else table


def _gives_meaning(node: Node, parent: Node) -> bool:
    """A term on one line, and `: its meaning` below it, perhaps after a blank line."""
    if not _MEANING.match(node.text):
        return len(node.lines) > 1 and bool(_MEANING.match(node.lines[1]))
    last = parent.children[-1] if parent.children else node
    return last.kind == "terms" or (
        last is not node and last.kind == "paragraph" and len(last.lines) == 1
    )


def _terms(node: Node, parent: Node) -> Node:
    rows = []
    if _MEANING.match(node.text) and parent.children[-1].kind == "paragraph":
        rows.append(replace(parent.children.pop(), name="dt"))
    for index, (text, below) in enumerate(zip(node.lines, [*node.lines[1:], ""], strict=True)):
        if _MEANING.match(text):
            rows.append(Node("paragraph", node.line + index, "dd", lines=[text[1:].strip()]))
        elif _MEANING.match(below):
            rows.append(Node("paragraph", node.line + index, "dt", lines=[text]))
        else:
            rows[-1].lines.append(text)
    return Node("terms", rows[0].line, children=rows)


def _lettered_items(node: Node) -> list[Node]:
    """Pandoc's lists with `(a)` or `i.` keep their marks, and each item starts a paragraph."""
    starts = [index for index, text in enumerate(node.lines) if _LETTERED.match(text)] or [0]
    return [
        replace(node, line=node.line + start, lines=node.lines[start:end], tight=False)
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
