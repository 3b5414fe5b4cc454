"""The HTML of an outline's nodes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lassobook.text.blocks import render_block
from lassobook.text.code import code_block
from lassobook.text.formulas import display_formula
from lassobook.text.galley import Galley, take_label
from lassobook.text.links import publish_tag
from lassobook.text.outline import Node, tables
from lassobook.text.prose import prose
from lassobook.text.questions import adopt_solutions
from lassobook.text.tags import COMMENT, scroller
from lassobook.text.typography import keep_compounds

_ANCHOR = re.compile(r"\s\{:?\s*#([^\s{}]+)\s*\}$")
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


def render(galley: Galley, nodes: Sequence[Node]) -> str:
    return "\n".join(filter(None, (_render(galley, node) for node in adopt_solutions(nodes))))


def _render(galley: Galley, node: Node) -> str:
    match node.kind:
        case "paragraph":
            html = prose(galley, node.text, node.line)
            return f"<p>{html}</p>" if html and not node.tight else html
        case "heading":
            return _heading(galley, node)
        case "list":
            return _list(galley, node)
        case "table":
            return _table(galley, node)
        case "quote":
            return f"<blockquote>{render(galley, node.children)}</blockquote>"
        case "fence" | "code":
            return _code(galley, node)
        case "html":
            return prose(galley, node.text, node.line, markdown=False)
        case "verbatim":
            opening, bracket, rest = node.text.partition(">")
            if node.name == "</pre>":  # Backticks make no code here, and so shield no comment.
                rest = re.sub(COMMENT, "", rest)
            return publish_tag(galley, opening + bracket, node.line) + rest
        case "rule":
            return "<hr>"
        case "block":
            return render_block(galley, node, render)
    return ""  # Footnotes and link definitions show up where they are used.


def slug(heading: str) -> str:
    """GitHub's anchor for a heading. Values are left out, so that it outlives a change of facts."""
    heading = re.sub(r"\\(?:term|define)\{(?:[^{}]*?:\s)?", "", heading)
    text = re.sub(r"\\(?:val|claim)\{[^{}]*\}|\]\([^)]*\)|\[\^[^\]]*\]|</?\w+>", "", heading)
    return "-".join(re.sub(r"[^\w\s-]", "", text).lower().split()) or "section"


def heading(galley: Galley, node: Node, *, tags: bool = True) -> tuple[str, str]:
    """A heading's anchor and its HTML."""
    text, label = take_label(node.text)
    anchor = _ANCHOR.search(text)
    html = prose(galley, _ANCHOR.sub("", text), node.line, tags=tags)
    if not html:
        galley.report(node.line, "this heading is empty. Give it a text, or remove it.")
    if anchor and label is None:
        return galley.chosen_id(anchor[1], node.line), html
    if anchor:
        galley.report(node.line, f"a \\label is an anchor too. Remove {anchor[0].strip()}.")
    target = galley.target(label, node.line, anchor=slug(text))
    target.preview = html
    return target.id, html


def _heading(galley: Galley, node: Node) -> str:
    name, html = heading(galley, node)
    level = max(len(node.name), 2)  # The title is a page's only h1.
    if level <= 3:
        galley.headings.append((level, name, html))
    return f'<h{level} id="{name}">{keep_compounds(html)}</h{level}>'


def _list(galley: Galley, node: Node) -> str:
    html = "".join(f"<li>{_item(galley, item)}</li>\n" for item in node.children)
    if not node.argument:
        return f"<ul>\n{html}</ul>"
    start = f' start="{int(node.argument)}"' if int(node.argument) != 1 else ""
    return f"<ol{start}>\n{html}</ol>"


def _item(galley: Galley, item: Node) -> str:
    parts = list(item.children)
    if parts and parts[0].kind == "paragraph" and (box := _BOXES.get(parts[0].text[:4])):
        parts[0] = replace(parts[0], lines=[box + parts[0].text[4:]])
    return render(galley, parts)


def _table(galley: Galley, node: Node) -> str:
    ruler, *others = (offset for offset, text in enumerate(node.lines) if offset and text)
    columns = tables.alignments(node.lines[ruler])

    def row(offset: int) -> str:
        cells = tables.cells(node.lines[offset], len(columns))
        line, html = node.line + offset, ""
        if any(cells[len(columns) :]) or (offset == 0 and len(cells) != len(columns)):
            galley.report(
                line,
                f"this row has {len(cells)} cells, but the table has {len(columns)} columns. "
                "Write \\| for a pipe inside a cell.",
            )
        for cell, alignment in zip(cells + [""] * len(columns), columns, strict=False):
            tag, scope = ("th", ' scope="col"') if offset == 0 and cell else ("td", "")
            style = f' class="{alignment}"' if alignment else ""
            html += f"<{tag}{scope}{style}>{prose(galley, cell, line)}</{tag}>"
        return f"<tr>{html}</tr>\n"

    head, rows = row(0), "".join(map(row, others))
    body = f"<tbody>\n{rows}</tbody>" if rows else ""
    return scroller("div", "Table", f"<table><thead>\n{head}</thead>{body}</table>", "table")


def _code(galley: Galley, node: Node) -> str:
    language = re.match(r"[{.]*([\w+#-]*)", node.argument.lower())
    if language and language[1] == "math":
        with galley.at(node.line + 1):
            return display_formula(galley, node.text, node.line + 1)
        return ""
    return code_block(node.text.rstrip("\n"), language[1] if language else "")


def footnotes(galley: Galley) -> str:
    """The page's footnotes, in the order of their marks."""
    items = []
    for number, name in enumerate(galley.footnotes_used, 1):  # A footnote may add another.
        html = galley.previews[f"footnote-{number}"] = render(
            galley, galley.footnotes[name].children
        )
        back = f' <a href="#footnote-mark-{number}" aria-label="Back to mark {number}">↑</a>'
        html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
        items.append(f'<li id="footnote-{number}">{html}</li>')
    for name, node in galley.footnotes.items():
        if galley.whole and name not in galley.footnotes_used:
            galley.report(node.line, f"nothing refers to this footnote. Put [^{name}] in the text.")
    if not items:
        return ""
    return f'<section class="footnotes" aria-label="Footnotes"><ol>{"".join(items)}</ol></section>'
