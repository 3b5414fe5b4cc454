"""What the rewriter does with each token that math-core cannot simply be given."""

from functools import cache

from math_core import LatexError, LatexToMathML

from lassobook.text.maths import boxes, environments, words
from lassobook.text.maths.formula import Number
from lassobook.text.maths.macros import DEFINERS, Macro, read_definition
from lassobook.text.maths.rewriter import ENDS, Rewriter, Rule
from lassobook.text.maths.synonyms import SYNONYMS
from lassobook.text.maths.tex import TexError, Token, source, tokenise

FIRST_PRIVATE = 0xF0000
_ONE_ARGUMENT = """
    hat widehat check widecheck tilde widetilde utilde bar vec dot ddot dddot ddddot acute grave
    breve mathring overline underline underbar overrightarrow overleftarrow overleftrightarrow
    underrightarrow underleftarrow underleftrightarrow overparen underparen boxed cancel bcancel
    xcancel phantom hphantom vphantom mathrm mathit mathsf mathtt mathcal mathscr mathbb
    mathrel mathbin mathord mathpunct mathopen mathclose mathinner pmod pod
"""
_TWO_ARGUMENTS = "frac dfrac tfrac binom dbinom tbinom"
_ARROWS = "xrightarrow xleftarrow xRightarrow xLeftarrow xleftrightarrow xLeftrightarrow xmapsto"
_SIZED = " ".join(
    f"{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")
)
_ANGLES = {"<": r"\langle", r"\lt": r"\langle", ">": r"\rangle", r"\gt": r"\rangle"}
_NAMED_OPERATORS = frozenset(
    f"\\{name}"
    for name in ["operatorname", "arg", "min", "max", "inf", "sup", "lim", "liminf", "limsup"]
)


def _group(rewriter: Rewriter, _: str) -> None:
    line = rewriter.stream.line
    rewriter.write("{")
    environments.rows_if_any(rewriter)
    if rewriter.peek() == r"\right":
        raise environments.stray(rewriter)
    if not rewriter.stream.skip("}"):
        raise TexError('a "{" is never closed. Add a "}", or write \\{ for a brace.', line)
    rewriter.write("}")


def _one(rewriter: Rewriter, command: str) -> None:
    rewriter.write(command)
    rewriter.argument(command)


def _script(rewriter: Rewriter, command: str) -> None:
    r"""MathJax takes j^\rm{th} for j^{\rm th}."""
    if rewriter.stream.peek().text in (r"\rm", r"\bf", r"\it", r"\sf", r"\tt", r"\cal"):
        font = rewriter.stream.take()
        rewriter.write(command)
        rewriter.group([font, *rewriter.stream.argument(font.text)])
    else:
        _one(rewriter, command)


def _two(rewriter: Rewriter, command: str) -> None:
    _one(rewriter, command)
    rewriter.argument(command)


def _optional_and_one(rewriter: Rewriter, command: str) -> None:
    rewriter.write(command)
    if optional := rewriter.stream.optional():
        rewriter.write("[")
        rewriter.group(optional)
        rewriter.write("]")
    rewriter.argument(command)


def _continued_fraction(rewriter: Rewriter, command: str) -> None:
    rewriter.stream.optional()  # Which side the numerator leans to.
    _two(rewriter, command)


def _brace(rewriter: Rewriter, command: str) -> None:
    _one(rewriter, command)
    rewriter.stream.skip(r"\limits")


def _delimiter(rewriter: Rewriter, command: str) -> None:
    if rewriter.peek() == "{":
        rewriter.stream.push(rewriter.stream.argument(command))
    if rewriter.peek() in ENDS:
        raise rewriter.stream.error(f'{command} needs a bracket after it, or "." for none.')
    sign = rewriter.stream.take().text
    if sign != "." or command in (r"\left", r"\right"):
        rewriter.write(command, _ANGLES.get(sign, sign))


def _left(rewriter: Rewriter, command: str) -> None:
    line = rewriter.stream.line
    _delimiter(rewriter, command)
    if rewriter.run() != r"\right":
        message = 'a \\left has no \\right in its own row, column and group. Add "\\right." there.'
        raise TexError(message, line)
    _delimiter(rewriter, rewriter.stream.take().text)


def _paired(rewriter: Rewriter, _: str) -> None:
    r"""What \DeclarePairedDelimiter defines: \abs{x}, \abs*{x} or \abs[\big]{x}."""
    stream, name = rewriter.stream, "a paired delimiter"
    left, right = stream.argument(name), stream.argument(name)
    sizes = [Token(r"\left")], [Token(r"\right")]
    if not stream.skip("*"):
        sizes = (stream.optional() or [],) * 2
    rewriter.group([*sizes[0], *left, *stream.argument(name), *sizes[1], *right])


def _not(rewriter: Rewriter, command: str) -> None:
    while rewriter.peek() == r"\!":  # It moved TeX's stroke onto the sign.
        rewriter.stream.take()
    if rewriter.peek() == "{":
        negated = rewriter.stream.argument(command)
        rewriter.write(command if len(negated) == 1 else r"\cancel")
        rewriter.stream.push(negated if len(negated) == 1 else [Token("{"), *negated, Token("}")])
    else:
        rewriter.write(command)


def _operator(rewriter: Rewriter, command: str) -> None:
    r"""math-core's \operatorname takes only letters, and its \mathop takes no limits."""
    starred = rewriter.stream.skip("*") or command != r"\operatorname"
    with rewriter.aside() as name:
        rewriter.write(*[r"\mathrm"] * (command != r"\mathop"))
        rewriter.argument(command)
    _write_operator(rewriter, name, starred)


def _write_operator(rewriter: Rewriter, name: list[Token], limits: bool) -> None:
    letters = [token.text for token in name[2:-1]]
    if name[0].text != r"\mathrm" or not letters or not all(map(str.isalpha, letters)):
        letters = [chr(FIRST_PRIVATE + len(rewriter.operators))]
        rewriter.operators.append(name)
    rewriter.write(f"\\operatorname{'*' * limits}{{{''.join(letters)}}}")


def _stacked(rewriter: Rewriter, command: str) -> None:
    r"""\underset{x}{\min} is still an operator, with an operator's space after it."""
    with rewriter.aside() as stacked:
        _one(rewriter, command)
        start = len(stacked)
        rewriter.argument(command)
    base = next((token.text for token in stacked[start:] if token.text != "{"), "")
    if base.partition("{")[0].rstrip("*") in _NAMED_OPERATORS:
        _write_operator(rewriter, stacked, limits=False)
    else:
        rewriter.written += stacked


def _define(rewriter: Rewriter, command: str) -> None:
    name, macro = read_definition(command, rewriter.stream)
    if command != r"\providecommand" or not (rewriter.macro(Token(name)) or is_standard(name)):
        rewriter.defined[name] = macro


def _let(rewriter: Rewriter, command: str) -> None:
    name = rewriter.stream.word(command)
    rewriter.stream.skip("=")
    meaning = rewriter.stream.argument(command)
    if name[:1] != "\\" or len(meaning) != 1:
        raise rewriter.stream.error(r"write \let\new\old.")
    rewriter.defined[name] = rewriter.authors(meaning[0]) or Macro(tokenise(source(meaning), True))


@cache
def is_standard(name: str) -> bool:
    try:
        LatexToMathML(fancy_error=False).convert_with_local_state(name, displaystyle=False)
    except LatexError as error:
        return name in RULES or name in SYNONYMS or "Unknown command" not in str(error)
    return True


def _number(rewriter: Rewriter, command: str) -> None:
    stream, line = rewriter.stream, rewriter.stream.line
    command += "*" * stream.skip("*")
    text = stream.word(command) if command == r"\label" else source(stream.argument(command))
    rewriter.numbers.append(Number(command, text, line, rewriter.row))


def _misplaced(rewriter: Rewriter, command: str) -> None:
    advice = {
        "$": 'a "$" cannot stand inside a formula, except in \\text. Write \\$ for a dollar.',
        "#": 'write \\# for a "#".',
        r"\multicolumn": r"\multicolumn must come first in its cell.",
    }
    raise rewriter.stream.error(advice.get(command, f"{command} belongs at the start of a row."))


def _each(names: str, rule: Rule) -> dict[str, Rule]:
    return {f"\\{name}": rule for name in names.split()}


RULES: dict[str, Rule] = {
    "{": _group,
    "^": _script,
    "_": _script,
    **_each(_ONE_ARGUMENT, _one),
    **_each(_TWO_ARGUMENTS, _two),
    **_each(f"sqrt {_ARROWS}", _optional_and_one),
    r"\cfrac": _continued_fraction,
    **_each("overbrace underbrace overbracket underbracket", _brace),
    **_each("overset underset stackrel", _stacked),
    **_each("operatorname operatornamewithlimits mathop", _operator),
    r"\not": _not,
    r"\left": _left,
    **_each(f"middle {_SIZED}", _delimiter),
    "paired": _paired,
    r"\begin": environments.environment,
    **dict.fromkeys(words.FONTS, words.text),
    r"\boldsymbol": boxes.bold,
    r"\mathbf": boxes.upright_bold,
    r"\mathfrak": boxes.fraktur,
    r"\boldmath": boxes.bold_from_here,
    r"\color": boxes.colour,
    **_each("textcolor mathcolor", boxes.coloured),
    r"\colorbox": boxes.highlighted,
    **dict.fromkeys(boxes.SIZES, boxes.size),
    **_each("hspace mspace", boxes.space),
    **_each("mathllap mathclap mathrlap", boxes.lap),
    r"\smash": boxes.smash,
    r"\raisebox": boxes.raised,
    r"\rule": boxes.rule,
    **dict.fromkeys(DEFINERS, _define),
    r"\let": _let,
    **_each("label tag", _number),
    **dict.fromkeys(["$", "#", r"\hline", r"\hdashline", r"\multicolumn"], _misplaced),
}
