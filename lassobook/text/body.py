"""The HTML of an outline's nodes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from lassobook.text.blocks.kinds import render_block
from lassobook.text.blocks.question_blocks import adopt_solutions
from lassobook.text.cells.block import cell_block
from lassobook.text.cells.options import is_cell
from lassobook.text.code import code_block
from lassobook.text.dialect.attributes import ATTRIBUTES
from lassobook.text.dialect.foreign import directive_advice
from lassobook.text.formulas import display_formula
from lassobook.text.galley import Galley
from lassobook.text.headings import section_heading
from lassobook.text.links import publish_tags
from lassobook.text.outline import Node, tables
from lassobook.text.prose import prose
from lassobook.text.tags import COMMENT, TAG, phrase, scroller

_MARKDOWN_INSIDE = re.compile(r"""<[^<>]*\smarkdown(?!=["']?0)[=\s>]""")
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


def render(galley: Galley, nodes: Sequence[Node]) -> str:
    return "\n".join(filter(None, (_render(galley, node) for node in adopt_solutions(nodes))))


def _render(galley: Galley, node: Node) -> str:
    match node.kind:
        case "paragraph":
            html = prose(galley, node.text, node.line)
            return f"<p>{html}</p>" if html and not node.tight else html
        case "heading":
            return section_heading(galley, node)
        case "list":
            return _list(galley, node)
        case "table":
            return _table(galley, node)
        case "quote":
            return f"<blockquote>{render(galley, node.children)}</blockquote>"
        case "fence" if is_cell(node):
            return cell_block(galley, node)
        case "fence" | "code":
            return _code(galley, node)
        case "html":
            return prose(galley, node.text, node.line, markdown=_holds_markdown(galley, node.text))
        case "verbatim":
            opening, bracket, rest = node.text.partition(">")
            if node.name == "</pre>":  # Backticks make no code here, and so shield no comment.
                rest = re.sub(COMMENT, "", rest)
            return publish_tags(galley, opening + bracket, node.line) + rest
        case "raw":
            return publish_tags(galley, node.text, node.line + 1)
        case "captioned":
            return _captioned(galley, node)
        case "terms":
            rows = (f"<{n.name}>{prose(galley, n.text, n.line)}</{n.name}>" for n in node.children)
            return f'<dl class="terms">{"".join(rows)}</dl>'
        case "division":
            name = node.name and f' id="{galley.anchors.chosen(node.name, node.line)}"'
            style = node.argument and f' style="{escape(node.argument)}"'
            return f"<div{name}{style}>{render(galley, node.children)}</div>"
        case "rule":
            return "<hr>"
        case "block":
            return render_block(galley, node, render)
    return ""  # Footnotes and link definitions show up where they are used.


def _holds_markdown(galley: Galley, html: str) -> bool:
    """kramdown reads it in raw HTML when asked. Pandoc always does, and we if we know each tag."""
    by_pandoc = galley.is_pandoc and not re.search(rf"(?!{TAG})</?[a-zA-Z]|<svg", html)
    return by_pandoc or bool(_MARKDOWN_INSIDE.match(html))


def _captioned(galley: Galley, node: Node) -> str:
    """A picture or a table that has a caption but no number."""
    content, text = node.children
    inner = "".join(
        f"<figcaption>{prose(galley, text.text, text.line)}</figcaption>"
        if part is text
        else _render(galley, part)
        for part in ((text, content) if node.name == "table" else (content, text))
    )
    return f'<figure class="unnumbered">{inner}</figure>'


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
    html = f"<table><thead>\n{head}</thead>{body}</table>"
    return scroller("div", phrase("table"), html, "table")


def _code(galley: Galley, node: Node) -> str:
    if shown := re.fullmatch(r"\{\{(\w+)\}\}", node.argument):  # Quarto's, for a cell not to run.
        return code_block(node.text.rstrip("\n"), shown[1].lower())
    if re.match(r"\{(?!\})", node.argument) and not re.fullmatch(ATTRIBUTES, node.argument):
        galley.report(node.line, directive_advice(node.argument))
        return ""
    language = re.match(r"(?:\{.*?(?<![^\s{])\.|\.)?([\w+#-]*)", node.argument.lower())
    if language and language[1] == "math":
        with galley.at(node.line + 1):
            return display_formula(galley, node.text, node.line + 1)
        return ""
    return code_block(node.text.rstrip("\n"), language[1] if language else "")
