"""Quarto's `{python} x` in a sentence. It is worked out from the facts, and so runs no cell."""

from html import escape

from lassobook.formats import MINUS
from lassobook.text.galley import NONCHARACTERS
from lassobook.text.prose.lifting import Piece, Rule, Spot
from lassobook.text.values import format_value

_ADVICE = "Give the result a name in a {python} cell, and write \\val{name}."


def _value(spot: Spot) -> Piece:
    expression = spot.found["expression"].replace("\n", " ")
    if spot.found["language"] != "python":
        raise ValueError(f"only Python is run. {_ADVICE}")
    try:
        value, _ = spot.galley.facts.work_out(expression)
    except ValueError as error:
        raise ValueError(error if "In a cell" in str(error) else f"{error} {_ADVICE}") from None
    if not isinstance(value, str | int | float | list | tuple) or value != value:
        raise ValueError(f"{expression} is {value}, so there is nothing to print.")
    text = NONCHARACTERS.sub("", format_value(value, ".12g" if isinstance(value, float) else ""))
    return Piece(escape(text), text.replace(MINUS, "-"), "text")


VALUE = Rule(
    "`",
    r"(?<!`)`\{(?P<language>python|r|julia)\}\s+(?P<expression>[^`\s][^`]*)`(?!`)",
    _value,
    in_raw_html=False,
)
