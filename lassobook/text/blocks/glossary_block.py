"""The `::: glossary` block: its entries, listed alphabetically."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from lassobook.errors import unknown
from lassobook.text.blocks.fenced import Block
from lassobook.text.galley import MENTION_SLOT, Entry, Mention
from lassobook.text.maths import plain_html
from lassobook.text.outline import Node
from lassobook.text.prose import prose

OPTIONS = ("manual",)
_NAME = re.compile(r"(?:\$[^$]*\$|[^,])+")
_FORM = 'write a term and its other names on one line, and ": its meaning" on the next.'


def glossary(block: Block) -> str:
    if block.argument:
        raise ValueError('nothing follows "::: glossary". Put a heading above it instead.')
    if not block.children:
        raise ValueError(f"this glossary is empty: {_FORM}")
    manual = block.option("manual")
    unmarked = {name.casefold() for name in _names(block, manual.value, manual.line)}
    rows: list[tuple[str, str]] = []
    known: set[str] = set()
    for line, written, meaning in (row for node in _paragraphs(block) for row in _rows(node)):
        names = _names(block, written, line)
        if not names or not meaning.strip():
            block.galley.report(line, _FORM)
            continue
        known |= {name.casefold() for name in names}
        rows.append(
            _add_entry(block, line, names, prose(block.galley, meaning, line + 1), unmarked)
        )
    for name in unmarked - known:
        block.galley.report(manual.line, unknown("term", name, known))
    return f'<dl class="glossary">\n{"".join(html for _, html in sorted(rows))}</dl>'


def _names(block: Block, written: str, line: int) -> list[str]:
    names = (prose(block.galley, name, line, tags=False) for name in _NAME.findall(written))
    return [name for name in names if plain_html(MENTION_SLOT.sub("", name))]


def _paragraphs(block: Block) -> list[Node]:
    """Pandoc allows a blank line between a term and its meaning, so such a pair is joined."""
    nodes: list[Node] = []
    for node in block.children:
        if node.kind != "paragraph":
            block.galley.report(node.line, f"a glossary holds only entries: {_FORM}")
        elif nodes and len(nodes[-1].lines) == 1 and node.text.startswith(":"):
            gap = "\n" * (node.line - nodes[-1].line - 1)  # Keeps the numbers of the lines.
            lines = [*nodes[-1].lines, f":{gap}{node.lines[0][1:]}", *node.lines[1:]]
            nodes[-1] = replace(nodes[-1], lines=lines)
        else:
            nodes.append(node)
    return nodes


def _rows(node: Node) -> Iterator[tuple[int, str, str]]:
    """The line, names and meaning of each entry in a paragraph."""
    marks = "".join(":" if line.startswith(":") else "-" for line in node.lines)
    starts = [0, *(found.start() for found in re.finditer("(?<=.)-:", marks))]
    for start, end in zip_longest(starts, starts[1:]):
        written, *rest = node.lines[start:end]
        well_formed = re.fullmatch("-:-*", marks[start:end])
        yield node.line + start, written, "\n".join(rest)[1:] if well_formed else ""


def _add_entry(
    block: Block, line: int, names: list[str], meaning: str, unmarked: set[str]
) -> tuple[str, str]:
    """Returns the entry's place in the alphabet, and its HTML."""
    galley, plain = block.galley, plain_html(names[0])
    also = f' <span class="other-names">({", ".join(names[1:])})</span>' * (len(names) > 1)
    entry = Entry(
        id=galley.anchors.for_term("term", plain),
        line=line,
        names=tuple(map(plain_html, names)),
        automatic=tuple(plain_html(name) for name in names if name.casefold() not in unmarked),
        preview=f"<p><strong>{names[0]}</strong>{also}</p><p>{meaning}</p>",
    )
    galley.terms.entries.append(entry)
    link = galley.mention(Mention("defined", plain, line))
    html = f"<dt>{names[0]}{also}</dt><dd>{meaning}{link}</dd>"
    letters = re.sub(r"[^\w ]", "", unicodedata.normalize("NFKD", plain.replace("-", " ")))
    return letters.casefold(), f'<div class="glossary-entry" id="{entry.id}">{html}</div>\n'
