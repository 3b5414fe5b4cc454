"""markdown-it-py, with a rule for each piece of our syntax that CommonMark lacks.

A rule is asked whether something starts on the line `start`. Unless `silent`, it then takes it.
"""

import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.token import Token

from lassobook.text.outline.comments import GAP
from lassobook.text.outline.displays import awaited
from lassobook.text.outline.tables import starts_table
from lassobook.text.outline.verbatim import Verbatim, split_margin
from lassobook.text.tags import BLOCK_START, VERBATIM_START

_LAZY_LINES = 30
_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]:\s*")


class _Parser(MarkdownIt):
    """Leaves addresses as typed, for links.py to check and publish."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@lru_cache(maxsize=4096)
def tokens(text: str, nesting: int, in_block: bool) -> list[Token]:
    """Kept, so that a preview reads again only what was edited."""
    return _parser(nesting).parse(text, {"in_block": in_block})


@cache
def _parser(nesting: int) -> MarkdownIt:
    # Past maxNesting it drops text without a word. A list takes two of its levels.
    markdown = _Parser("commonmark", {"maxNesting": 2 * nesting + 4, "inline_definitions": True})
    markdown.core.ruler.enableOnly(["normalize", "block"])
    rules, interrupts = markdown.block.ruler, ["paragraph", "reference", "blockquote"]
    rules.before("code", "colons", _colons, {"alt": interrupts})
    rules.before("reference", "footnote", _footnote, {"alt": interrupts})
    rules.at("blockquote", _quotation, {"alt": [*interrupts, "list"]})
    rules.at("html_block", _html, {"alt": interrupts})
    rules.before("lheading", "pipes", _table, {"alt": ["paragraph", "reference"]})
    rules.before("lheading", "displays", _displays)
    return markdown


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _take(state: StateBlock, kind: str, start: int, end: int, markup: str = "") -> bool:
    token = state.push(kind, "", 0)
    token.content = state.getLines(start, end, state.blkIndent, False)
    token.map, token.markup, state.line = [start, end], markup, end
    return True


def _starts(state: StateBlock, interrupting: str, line: int, end: int) -> bool:
    """Whether something starts on `line` that ends a paragraph, or a quotation."""
    outer, state.parentType = state.parentType, interrupting
    rules = state.md.block.ruler.getRules(interrupting)
    starts = any(rule(state, line, end, True) for rule in rules)
    state.parentType = outer
    return starts


def _is_colons(state: StateBlock, line: int) -> bool:
    """Directly inside a block, another may be indented by any amount."""
    is_free = state.env["in_block"] and not state.level
    return _text(state, line).startswith(":::") and (is_free or not state.is_code_block(line))


def _colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`::: kind` down to its `:::`. The body is kept unindented, to be read as a page is."""
    if not _is_colons(state, start):
        return False
    if silent:
        return True
    opening = _text(state, start).lstrip(":").strip()
    closing = _closing_line(state, start, end) if opening else start
    body = (n for n in range(start + 1, closing) if _text(state, n) not in ("", GAP))
    indent = next((state.sCount[line] for line in body), 0)
    state.line = min(closing + 1, end)
    token = state.push("colons", "", 0)
    token.map, token.info, token.meta = [start, state.line], opening, {"closed": closing < end}
    token.content = state.getLines(start + 1, closing, indent, True)
    return True


def _closing_line(state: StateBlock, start: int, end: int) -> int:
    depth, verbatim = 0, Verbatim()
    for line in range(start, end):
        source = " " * state.sCount[line] + _text(state, line)
        margin, text = split_margin(source)
        if text.startswith(":::") and ">" not in margin and not verbatim.is_open:
            depth += 1 if text.strip(": ") else -1
            if not depth:
                return line
        verbatim.feed(source)
    return end


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[^name]: text` holds what is indented below it, as an item of a list does."""
    found = _FOOTNOTE.match(_text(state, start))
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    token = state.push("footnote_open", "", 1)
    token.map, token.markup = [start, start + 1], found[1]
    outer = state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent
    state.blkIndent += 2
    state.bMarks[start] += state.tShift[start] + found.end()
    state.tShift[start], state.sCount[start] = 0, state.blkIndent
    state.md.block.tokenize(state, start, end)
    state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent = outer
    state.push("footnote_close", "", -1)
    return True


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The stock rule, kept from looking to the end of the page once for every quotation."""
    if silent or not _text(state, start).startswith(">"):
        return blockquote(state, start, end, silent)
    line, unmarked = start, 0
    while line < end and not state.isEmpty(line) and unmarked < _LAZY_LINES:
        unmarked += not _text(state, line).startswith(">")
        line += 1
    outer, state.lineMax = state.lineMax, line
    found = blockquote(state, start, line, silent)
    state.lineMax = outer
    return found


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only a real tag of a whole block opens raw HTML, and a `:::` ends it."""
    text = _text(state, start)
    verbatim = VERBATIM_START.match(text)
    if state.is_code_block(start) or not (verbatim or text == GAP or BLOCK_START.match(text)):
        return False
    if silent:
        return True
    if text == GAP:
        return _take(state, "gap", start, start + 1)
    end_tag, line = f"</{verbatim[1].lower()}>" if verbatim else "", start + 1
    while line < end and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent):
        if end_tag and end_tag in _text(state, line - 1).lower():
            break
        if not end_tag and (state.isEmpty(line) or _text(state, line).startswith(":::")):
            break
        line += 1
    return _take(state, "verbatim" if end_tag else "html", start, line, end_tag)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The stock rule would cut `$|x|$` in three, and drop the cells of a row that is too long."""

    def is_row(line: int) -> bool:
        inside = line < end and 0 <= state.sCount[line] - state.blkIndent < 4
        return inside and not state.isEmpty(line)

    if not (is_row(start + 1) and starts_table(_text(state, start), _text(state, start + 1))):
        return False
    if silent:
        return True
    line = start + 2
    while is_row(line) and not _starts(state, "blockquote", line, end):
        if re.fullmatch(r": [^|]*", _text(state, line)):
            break  # A caption.
        line += 1
    return _take(state, "table", start, line)


def _displays(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Takes nothing, but marks the rows of each display as the paragraph's own, even `- x`."""
    closer = ""
    for line in range(start + 1, state.lineMax):
        closer = awaited(_text(state, line - 1), closer)
        if state.isEmpty(line):
            break
        if _is_colons(state, line):
            state.sCount[line] = min(state.sCount[line], state.blkIndent + 3)
            break
        if closer:
            state.sCount[line] = -1
        elif 0 <= state.sCount[line] < state.blkIndent + 4:
            underlines = re.fullmatch("=+|-+", _text(state, line))
            if underlines or _starts(state, "paragraph", line, state.lineMax):
                break
    return False
