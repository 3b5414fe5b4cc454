"""One formula, from TeX to MathML."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from html import escape
from itertools import accumulate
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from lassobook.text.maths.environments import rows_if_any, stray
from lassobook.text.maths.formula import Cell, Formula, Number, Row
from lassobook.text.maths.macros import Macros
from lassobook.text.maths.mends import mend
from lassobook.text.maths.rewriter import Rewriter
from lassobook.text.maths.synonyms import ADVICE
from lassobook.text.maths.tex import Stream, TexError, Token, spelt, tokenise
from lassobook.text.maths.tex_rules import FIRST_PRIVATE, RULES, is_standard

_MOST_COMMANDS = 2000  # Each may open a level, and math-core does not guard its stack.
_CONVERTER = LatexToMathML(
    fancy_error=False, max_expansions=10 * _MOST_COMMANDS, allow_unreliable_rendering=True
)
_UNKNOWN = re.compile(r'Unknown command "\\(.*)"')
_UNPRINTABLE = re.compile(
    f"[\x00-\x08\x0b-\x0c\x0e-\x1f\ufffe\uffff{chr(FIRST_PRIVATE)}-\U0010ffff]"
)


def formula_of(tex: str, macros: Macros, display: bool) -> Formula:
    if not display and re.search(r"(?<![\\\d])%", tex):
        raise TexError(f'"%" would hide the rest of ${tex}$. Write \\% for a percent sign.')
    if found := _UNPRINTABLE.search(tex):
        message = f"a formula holds the invisible character U+{ord(found[0]):04X}. Remove it."
        raise TexError(message, tex.count("\n", 0, found.start()))
    try:
        return _formula(tex, macros, display)
    except RecursionError:
        raise TexError(f"${tex.strip()[:70]}$ nests too deep. Split it.") from None
    except TexError as error:
        excerpt = "".join(tex.split("\n")[error.lines : error.lines + 1]).strip() or tex.strip()
        raise TexError(f"bad TeX in ${excerpt[:70]}$: {error}", error.lines) from None


def _formula(tex: str, macros: Macros, display: bool) -> Formula:
    rewriter = Rewriter(
        Stream(tokenise(tex if display else _undoubled(tex, macros))), macros.by_name, RULES
    )
    math = _mathml(rewriter, display)
    if rewriter.defined:
        macros = Macros({**macros.by_name, **rewriter.defined})
    numbers = tuple(rewriter.numbers)
    if not rewriter.written:
        return Formula("", macros, numbers)
    if (table := _table_to_number(math, numbers)) is None:
        return Formula(_markup(math), macros, numbers)
    kind = table.attrib["class"].split()[0]
    rows = tuple(_row(row, kind == "multline") for row in table)
    return Formula(_markup(math), macros, numbers, rows, kind)


def _undoubled(tex: str, macros: Macros) -> str:
    r"""Where Markdown would eat one backslash, authors learn to write `f \\circ g`."""
    names = re.findall(r"\\(\\(?:[a-zA-Z]{2,}|[{}]))", tex)
    if not names or "\\" in tex.replace("\\\\", ""):
        return tex
    is_doubled = all(name in macros.by_name or is_standard(name) for name in names)
    return tex.replace("\\\\", "\\") if is_doubled else tex


def check_macros(macros: Macros) -> None:
    """Raise for the first that could be used in no formula. One may well be half of a pair."""
    for name, macro in macros.by_name.items():
        try:
            if not re.fullmatch(r"\\(?:[a-zA-Z]+|.)", name):
                raise TexError("a name can hold only the letters a to z and A to Z.")
            Stream([*macro.body, Token("}")]).until("}")
            _mathml(Rewriter(Stream(tokenise(name + "{x}" * 9)), macros.by_name, RULES), True)
        except TexError as error:
            if re.search("Unknown command|a name can|is missing|without end", str(error)):
                raise TexError(f'bad TeX in the macro "{name[1:]}": {error}') from None


def _mathml(rewriter: Rewriter, display: bool) -> Element:
    rows_if_any(rewriter)
    if rewriter.peek():
        raise stray(rewriter)
    math = _convert(rewriter, rewriter.written, display)
    if rewriter.marks:
        for element in reversed(list(math.iter("mrow"))):  # The innermost first.
            if (style := element.get("style", "")).startswith("color:#"):
                del element.attrib["style"]
                rewriter.marks[int(style[7:13], 16)](element)
    mend(math, display)
    return math


def _convert(rewriter: Rewriter, tokens: Sequence[Token], display: bool) -> Element:
    pieces = [spelt(token.text) for token in tokens]
    if sum(piece[0] == "\\" for piece in pieces) > _MOST_COMMANDS:
        raise TexError(f"it comes to more than {_MOST_COMMANDS:,} commands. Split it.")
    try:
        mathml = _CONVERTER.convert_with_local_state("".join(pieces), displaystyle=display)
    except LatexError as error:
        position, _, reason = str(error).partition(": ")
        index = bisect_right(list(accumulate(map(len, pieces))), int(position))
        token = tokens[min(index, len(tokens) - 1)]
        raise TexError(_explained(reason, token.text), token.line) from None
    math = fromstring(mathml.replace("&ApplyFunction;", "\u2061"))
    for element in list(math.iter()) if rewriter.operators else ():
        if (index := ord((element.text or " ")[0]) - FIRST_PRIVATE) >= 0:
            left, right = element.get("lspace", "0"), element.get("rspace", "0")
            element.clear()
            element.tag = "mrow"
            element.attrib = (
                {"style": f"padding:0 {right} 0 {left}"} if {left, right} != {"0"} else {}
            )
            element.extend(_convert(rewriter, rewriter.operators[index], display))
    return math


def _explained(reason: str, token: str) -> str:
    if found := _UNKNOWN.match(reason):
        if found[1] in ADVICE:
            return f"\\{found[1]} is not supported. {ADVICE[found[1]]}"
        return (
            f"{reason} Correct it, or define it with \\newcommand or under [macros] in book.toml."
        )
    if reason.startswith("Not valid in text mode"):
        return f"{token} is maths, but stands in \\text. Put it between dollars there."
    if reason.startswith("Not valid in math mode"):
        return f"{token} works only in words. Put it inside \\text{{...}}."
    return reason


def _table_to_number(math: Element, numbers: Sequence[Number]) -> Element | None:
    """The table that is all of the formula, if it is an `align` or has two numbered rows."""
    table, rows = math, {number.row for number in numbers}
    while table.tag in ("math", "mrow") and len(table) == 1 and "class" not in table.attrib:
        table = table[0]
    if table.tag != "mtable" or len(table) == 1 or not rows or None in rows:
        return None
    kind = table.attrib["class"].split()
    by_row = "by-row" in kind or (len(rows) > 1 and kind[0] in ("aligned", "alignat", "gathered"))
    return table if by_row else None


def _row(row: Element, multline: bool) -> Row:
    cells = []
    for cell in row:
        inside = "".join(map(_markup, cell))
        mathml = inside and f'<math displaystyle="true">{inside}</math>'
        cells.append(Cell(cell.attrib["columnalign"], mathml))
    continues = multline or not "".join(row[0].itertext()).strip()
    return Row(tuple(cells), row[0].get("style", ""), continues)


def _markup(element: Element) -> str:
    tag, text = element.tag, element.text
    attributes = "".join([f' {name}="{escape(value)}"' for name, value in element.items()])
    if tag == "mspace":
        return f"<mspace{attributes}/>"
    inside = (escape(text, quote=False) if text else "") + "".join(map(_markup, element))
    return f"<{tag}{attributes}>{inside}</{tag}>{escape(element.tail or '', quote=False)}"
