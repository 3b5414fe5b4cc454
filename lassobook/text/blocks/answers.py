"""What counts as the right answer to a question, read from its options."""

import re
import sys
from collections.abc import Iterable
from fractions import Fraction
from string import ascii_lowercase

from lassobook.formats import MINUS, local_number
from lassobook.frozen import frozen
from lassobook.languages import say
from lassobook.text.formulas import fact_and_format
from lassobook.text.galley import Galley
from lassobook.text.values import machine_value

_VALUE = re.compile(r"\\val\{([^{}]*)\}")
_YES_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}


@frozen
class Answer:
    """A number, "yes", "no", or letters such as "b" or "a,c"; and its text in English.

    That text goes into the question's key, which must not change with the language.
    """

    value: float | str
    text: str
    tolerance: float = 0

    @property
    def printed(self) -> str:
        return say(self.text) if self.text in ("yes", "no") else local_number(self.text)

    def overlaps(self, other: "Answer") -> bool:
        if isinstance(self.value, str) or isinstance(other.value, str):
            return self.value == other.value
        return abs(self.value - other.value) <= self.tolerance


def choose(letters: Iterable[str]) -> Answer:
    joined = ",".join(sorted(set(letters)))
    return Answer(joined, joined)


def read_answer(galley: Galley, written: str, tolerance: str = "", choices: int = 0) -> Answer:
    value: object = written
    text = written = written.strip("$ ")
    if found := _VALUE.fullmatch(written):
        value, spec = fact_and_format(galley, found[1])
        text = machine_value(value, spec)
    if choices:
        letters = ascii_lowercase[:choices]
        named = [word for word in re.split(r"[,\s]+", text.lower()) if word != "and"]
        if not named or not set(named) <= set(letters):
            raise ValueError(f'"{text}" is no choice. Give a letter from a to {letters[-1]}.')
        return choose(named)
    if word := ({say(w).lower(): w for w in ("yes", "no")} | _YES_NO).get(text.lower()):
        return Answer(word, word)
    if not found and say("decimal_mark") == ",":
        text = re.sub(r"^([^.,]*\d)(?:,|\{,\})(?=\d[^.,]*$)", r"\1.", text)
    if isinstance(value, int | float) and abs(value) <= sys.float_info.max:
        number, printed = float(value), read_number(text.replace(",", "").replace("_", ""))
    else:
        number = printed = read_number(text)
    allowed = max(_tolerance(galley, tolerance, number), abs(printed - number))
    return Answer(number, text.replace("-", MINUS), allowed)


def read_number(text: str) -> float:
    digits = text.replace(MINUS, "-").replace(" ", "")
    try:
        return float(Fraction(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1))
    except (ValueError, ZeroDivisionError, OverflowError):
        raise ValueError(
            f'"{text}" is not a number. Write one such as 0.21 or 3/14, or a \\val{{name}}.'
        ) from None


def _tolerance(galley: Galley, written: str, answer: float) -> float:
    if not written:
        return 0 if answer.is_integer() else abs(answer) / 100
    allowed = read_quantity(galley, written)
    if allowed < 0:
        raise ValueError("a tolerance cannot be negative.")
    return allowed * abs(answer) if written.endswith("%") else allowed


def read_quantity(galley: Galley, written: str) -> float:
    """An option that must be a number."""
    value = read_answer(galley, written).value
    return read_number(value) if isinstance(value, str) else value
