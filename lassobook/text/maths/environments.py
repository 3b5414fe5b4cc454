"""Rows and columns: `align`, `cases`, matrices, arrays, and any group that holds a `\\\\`."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from xml.etree.ElementTree import Element

from lassobook.errors import unknown
from lassobook.frozen import frozen
from lassobook.text.maths.boxes import css_length
from lassobook.text.maths.rewriter import Rewriter
from lassobook.text.maths.synonyms import ADVICE
from lassobook.text.maths.tex import TexError, Token

_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_LINES = {"|": "1px solid", "||": "3px double", ":": "1px dashed"}


@frozen
class Layout:
    kind: str
    """The table's class in maths.css."""
    columns: str
    """A letter for each, repeated as often as need be."""
    carrier: str = "darray"
    """math-core's environment that sets the cells at the right size."""
    left: str = "."
    right: str = "."


_ALIGNED, _GATHERED = Layout("aligned", "rl"), Layout("gathered", "c")
_FENCES = {
    "": (".", "."),
    "p": "()",
    "b": "[]",
    "B": (r"\{", r"\}"),
    "v": "||",
    "V": (r"\|", r"\|"),
}
_LAYOUTS = {
    **dict.fromkeys(["align", "flalign", "aligned", "split"], _ALIGNED),
    **dict.fromkeys(["alignat", "alignedat"], Layout("alignat", "rl")),
    **dict.fromkeys(["gather", "gathered"], _GATHERED),
    **dict.fromkeys(["multline", "multlined"], Layout("multline", "c")),
    "eqnarray": Layout("eqnarray", "rcl"),
    "array": Layout("array", "c", "array"),
    "darray": Layout("array", "c"),
    "subarray": Layout("stack", "c", "subarray"),
    "cases": Layout("cases", "l", "array", left=r"\{"),
    "dcases": Layout("cases", "l", left=r"\{"),
    "rcases": Layout("cases", "l", "array", right=r"\}"),
    "drcases": Layout("cases", "l", right=r"\}"),
    **{f"{k}matrix": Layout("matrix", "c", "array", *pair) for k, pair in _FENCES.items()},
    **{f"{k}smallmatrix": Layout("small", "c", "subarray", *pair) for k, pair in _FENCES.items()},
}
_STRAY = {
    "}": 'a "}" closes nothing. Remove it, or write \\} for a brace.',
    "&": 'a "&" divides the columns of an environment such as aligned. Write \\& for the sign.',
    r"\right": 'a \\right has no \\left in its own row, column and group. Add "\\left." there.',
    r"\end": "an \\end has no \\begin. Add one, or remove it.",
}
_WRAPPERS = ("equation", "displaymath", "math", "subequations")
_NUMBERED_BY_ROW = ("align", "flalign", "alignat", "gather", "eqnarray", "multline")


@dataclass
class _Cell:
    tokens: list[Token]
    span: int = 1
    columns: str = ""
    r"""From a \multicolumn, which overrules the table's."""


@dataclass
class _Row:
    line_above: str
    cells: list[_Cell] = field(default_factory=list)
    gap_below: str = ""


def environment(rewriter: Rewriter, command: str) -> None:
    stream, line = rewriter.stream, rewriter.stream.line
    written = stream.word(command)
    name = written.removesuffix("*")
    if name in _WRAPPERS:
        rows_if_any(rewriter)
    elif name in _LAYOUTS:
        layout = _with_arguments(rewriter, written, _LAYOUTS[name])
        _write(rewriter, layout, _read_rows(rewriter, counted=rewriter.row is None), name)
    elif name in ADVICE:
        raise stream.error(f"the environment {name} is not supported. {ADVICE[name]}")
    else:
        raise stream.error(unknown("environment", written, [*_LAYOUTS, *_WRAPPERS]))
    if rewriter.peek() in ("}", r"\right"):
        raise stray(rewriter)
    if not stream.skip(r"\end"):
        raise TexError(f"\\begin{{{written}}} is never closed. Add \\end{{{written}}}.", line)
    if (closed := stream.word(r"\end")) != written:
        raise stream.error(f"\\begin{{{written}}} is closed by \\end{{{closed}}}. Make them agree.")


def rows_if_any(rewriter: Rewriter) -> None:
    r"""Rewrite a formula or a group. With a `\\` it has rows, and only then may it have a `&`."""
    start, numbers = len(rewriter.written), len(rewriter.numbers)
    if rewriter.run() not in ("&", "\\\\"):
        return
    first, line, counted = (
        rewriter.written[start:],
        rewriter.stream.peek().line,
        rewriter.row is None,
    )
    del rewriter.written[start:]
    if counted:
        rewriter.numbers[numbers:] = [replace(n, row=0) for n in rewriter.numbers[numbers:]]
    rows = _read_rows(rewriter, counted, first)
    columns = max(len(row.cells) for row in rows)
    if len(rows) == 1 and columns > 1:
        raise TexError(_STRAY["&"], line)
    if len(rows) == 1:
        rewriter.written += first
    else:
        _write(rewriter, _ALIGNED if columns > 1 else _GATHERED, rows, "")


def stray(rewriter: Rewriter) -> TexError:
    """The error for a token that closes what was never opened."""
    closer = rewriter.stream.take().text
    return rewriter.stream.error(_STRAY[closer])


def _with_arguments(rewriter: Rewriter, name: str, layout: Layout) -> Layout:
    stream = rewriter.stream
    rewriter.peek()
    following = "".join(token.text for token in stream.stack[:-4:-1])
    if name.endswith("matrix*") and following in ("[l]", "[c]", "[r]"):
        stream.optional()
        return replace(layout, columns=following[1])
    if name.endswith(("ed", "edat", "array")) and following in ("[t]", "[c]", "[b]"):
        stream.optional()
        layout = replace(layout, kind=f"{layout.kind} at-{following[1]}")
    if layout.kind.startswith("alignat") and not stream.word(name).isdigit():
        raise stream.error(f"{name} needs the number of its pairs of columns: {{{name}}}{{2}}.")
    if name in ("array", "darray", "subarray"):
        return replace(layout, columns=_columns(rewriter, name))
    return layout


def _columns(rewriter: Rewriter, name: str) -> str:
    """Such as "l|cc". The room that "@{...}" asks for between two columns is left as usual."""
    given = written = rewriter.stream.word(name).replace(" ", "") or "c"
    written = re.sub(r"@\{(?:\\(?:[,;:!]|q?quad|hspace\{[^{}]*\}))*\}", "", written)
    written = re.sub(
        r"\*\{?(\d\d?)\}?(?:\{([^{}]*)\}|(\w))", lambda m: int(m[1]) * (m[2] or m[3] or ""), written
    )
    if not re.fullmatch(r"[|:]*+(?:[lcr][|:]*+)++", written):
        message = f'{name} needs its columns, as in {{l|cr}}, but has "{given[:20]}".'
        raise rewriter.stream.error(f"{message} Use l, c, r, | and :.")
    return written


def _read_rows(rewriter: Rewriter, counted: bool, first: list[Token] | None = None) -> list[_Row]:
    """`first` is the first cell, if it has been read already."""
    stream, rows = rewriter.stream, list[_Row]()
    while True:
        if counted:
            rewriter.row = len(rows)
        rows.append(row := _Row(_line(rewriter)))
        row.cells.append(_read_cell(rewriter) if first is None else _Cell(first))
        first = None
        while stream.skip("&"):
            row.cells.append(_read_cell(rewriter))
        if not stream.skip("\\\\"):
            break
        row.gap_below = _gap(rewriter)
    if counted:
        rewriter.row = None
    last = rows[-1]
    if len(rows) > 1 and not (last.line_above or last.cells[0].tokens or last.cells[1:]):
        rows.pop()
    return rows


def _line(rewriter: Rewriter) -> str:
    lines = ""
    while rewriter.peek() in (r"\hline", r"\hdashline"):
        lines += "|" if rewriter.stream.take().text == r"\hline" else ":"
    return _LINES.get(lines[:2], _LINES["||"] if lines else "")


def _gap(rewriter: Rewriter) -> str:
    r"""The room that "\\[2pt]" asks for. Any other bracket begins the next row."""
    stream = rewriter.stream
    if stream.stack and stream.stack[-1].text == "*":
        stream.take()
    if stream.peek().text == "[":
        inside = "".join(token.text for token in stream.stack[-2:-20:-1]).partition("]")[0]
        if length := css_length(inside):
            stream.optional()
            return length
    return ""


def _read_cell(rewriter: Rewriter) -> _Cell:
    with rewriter.aside() as tokens:
        cell = _Cell(tokens)
        if rewriter.peek() == r"\multicolumn":
            span = rewriter.stream.word(command := rewriter.stream.take().text)
            if not re.fullmatch(r"[1-9]\d?", span):
                raise rewriter.stream.error(r"write \multicolumn{2}{c}{...} to span 2 columns.")
            cell.span, cell.columns = int(span), _columns(rewriter, command)
        rewriter.run()
    return cell


def _write(rewriter: Rewriter, layout: Layout, rows: list[_Row], name: str) -> None:
    line_below = ""
    if rows[1:] and not (rows[-1].cells[0].tokens or rows[-1].cells[1:]):
        line_below = rows.pop().line_above
    width = max(sum(cell.span for cell in row.cells) for row in rows)
    if line_below or re.search("[|:]", layout.columns) or any(row.line_above for row in rows):
        for row in rows:  # The lines run on past the end of a short row.
            row.cells += [_Cell([])] * (width - sum(cell.span for cell in row.cells))
    fenced = layout.left + layout.right != ".."
    rewriter.write(*[r"\left", layout.left] * fenced)
    with rewriter.marked(partial(_finish, layout, rows, width, line_below, name)):
        rewriter.write(f"\\begin{{{layout.carrier}}}{{{'c' * width}}}")
        for index, row in enumerate(rows):
            rewriter.write(*["\\\\"] * (index > 0))
            for column, cell in enumerate(row.cells):
                rewriter.write(*["&"] * (column > 0))
                before, after = _joins(layout, index, column, len(row.cells))
                rewriter.write(*["{}"] * (before and bool(cell.tokens)))
                rewriter.written += cell.tokens
                rewriter.write(*["{}"] * (after and bool(cell.tokens)))
        rewriter.write(f"\\end{{{layout.carrier}}}")
    rewriter.write(*[r"\right", layout.right] * fenced)


def _joins(layout: Layout, row: int, column: int, columns: int) -> tuple[bool, bool]:
    """Whether a cell carries on from, and into, another. A sign there keeps its usual space."""
    if layout.kind.startswith("align"):
        return column % 2 == 1, column % 2 == 0 and column + 1 < columns
    if layout.kind == "eqnarray":
        return column == 1, column == 1
    return layout.kind.startswith("multline") and row > 0, False


def _finish(
    layout: Layout, rows: list[_Row], width: int, line_below: str, name: str, marked: Element
) -> None:
    table = next(marked.iter("mtable"))
    table.set("class", layout.kind + " by-row" * (name in _NUMBERED_BY_ROW))
    columns = list(islice(cycle(_split(layout.columns)), width))
    for index, (row, element) in enumerate(zip(rows, table, strict=True)):
        position, last = 0, index == len(rows) - 1
        for cell, box in zip(row.cells, element, strict=True):
            left, letter, right = _split(cell.columns)[0] if cell.columns else columns[position]
            if layout.kind == "multline" and rows[1:]:
                letter = "r" if last else "c" if index else "l"
            lines = {"top": row.line_above, "bottom": line_below * last}
            lines |= {"left": _LINES.get(left, ""), "right": _LINES.get(right, "")}
            styles = [f"border-{side}:{line}" for side, line in lines.items() if line]
            styles += [f"--gap:{row.gap_below}"] * bool(row.gap_below)
            box.attrib = {"columnalign": _ALIGNMENTS[letter]}
            box.attrib |= {"style": ";".join(styles)} if styles else {}
            box.attrib |= {"columnspan": str(cell.span)} if cell.span > 1 else {}
            position += cell.span


def _split(columns: str) -> list[tuple[str, str, str]]:
    """Each column's letter, with the lines to its left and right."""
    return re.findall(r"(^[|:]*|)([lcr])([|:]*)", columns)
