"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, and $12 or 12 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lassobook.table.header import Column
from lassobook.table.source import Source

NO_WORD = {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", "#n/a", "#na", "#nv", "\\n"}
NO_WORD |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
# Among words, these may be categories.
NO_NUMBER = NO_WORD | {"none", "missing", ".", "..", "...", "-", "--", "–", "—", "k.a."}

MARKS = ".,"
LARGEST = 1e50  # Beyond this, or its inverse, sums of squares of squares leave the doubles.
_CURRENCY = "[$€£¥₹₩₽₺₪]"
_WITH_UNIT = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+]?)(?P<before>[A-Z]{{0,2}}{_CURRENCY}|CHF|EUR|USD|GBP|) ?"
    r"(?P<digits>-?[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(?P<minus>-?)"
    rf"(?P<after> ?(?:%|{_CURRENCY}|°[CF]?)| [^\W\d][^\s]{{0,9}}|[a-z]{{1,3}}[23]?|)(?(open)\))"
)


def _pattern(decimal: str) -> str:
    group = f"[{MARKS.replace(decimal, '')}' ]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d+)"
    return rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"


_ONE = {mark: re.compile(_pattern(mark), re.ASCII) for mark in MARKS}
_ALL = {mark: re.compile(f"(?:{_pattern(mark)}\0)*+", re.ASCII) for mark in MARKS}


@dataclass(frozen=True)
class Numerals:
    """The cells of a column that hold a number, before the decimal mark is settled."""

    column: Column
    places: list[int]
    texts: Sequence[str]  # Without the unit.
    marks: str  # The decimal marks under which every one of them is a number.
    unit: str = ""
    stray: int | None = None  # The place of the first cell that is unlike the rest.


def is_missing(cells: Sequence[str], spellings: set[str], source: Source) -> list[bool]:
    spellings = spellings | {word.casefold() for word in source.missing}
    return [cell.casefold() in spellings for cell in cells]


def read_numerals(column: Column, source: Source) -> Numerals | None:
    """None if most of the column is words."""
    if not source.missing and (marks := _marks_of(column.cells)):  # The usual case, in one pass.
        return Numerals(column, [*range(len(column.cells))], column.cells, marks)
    gaps = is_missing(column.cells, NO_NUMBER, source)
    places = [i for i, gap in enumerate(gaps) if not gap]
    texts, unit = [column.cells[i] for i in places], ""
    if marks := _marks_of(texts):
        return Numerals(column, places, texts, marks) if texts else None
    split = {text: _without_unit(text) for text in set(texts)}
    units = Counter(parts[1] for text in texts if (parts := split[text]))
    unit, count = max(units.items(), key=lambda item: item[1], default=("", 0))
    if 2 * count < len(texts) or (unit and count < len(texts) and len(split) <= 10):
        return None  # A few labels such as "1st" and "2nd" are categories.
    texts = [parts[0] if (parts := split[text]) and parts[1] == unit else "?" for text in texts]
    if marks := _marks_of(texts):
        return Numerals(column, places, texts, marks, unit)
    misfits = (
        [i for i, text in zip(places, texts, strict=True) if not _ONE[mark].fullmatch(text)]
        for mark in MARKS
    )
    return Numerals(column, places, texts, "", unit, stray=min(misfits, key=len)[0])


def _marks_of(texts: Sequence[str]) -> str:
    joined = "\0".join([*texts, ""])
    return "".join(mark for mark in MARKS if _ALL[mark].fullmatch(joined))


def _without_unit(text: str) -> tuple[str, str] | None:
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–’", "--'"))
    parts = _WITH_UNIT.fullmatch(text)
    if not parts or not _marks_of([parts["digits"]]):
        return None
    sign = "-" if parts["open"] or parts["minus"] else parts["sign"]
    return sign + parts["digits"], parts["before"] + parts["after"].strip()


def usual_mark(columns: Sequence[Numerals], separator: str | None) -> str | None:
    """The decimal mark of the columns that leave no doubt, if they agree.

    A workbook's own numbers say nothing of how the text beside them was typed.
    """
    shown = {numerals.marks for numerals in columns if len(numerals.marks) == 1}
    return shown.pop() if len(shown) == 1 and separator else None


def values_of(
    numerals: Numerals, usual: str | None, separator: str | None, source: Source
) -> NDArray[np.float64]:
    """NaN where a cell is missing."""
    column, mark = numerals.column, _mark_of(numerals, usual, separator, source)
    plain = str.maketrans(mark, ".", MARKS.replace(mark, "") + "' ")
    values = np.full(len(column.cells), np.nan)
    values[numerals.places] = [*map(float, "\0".join(numerals.texts).translate(plain).split("\0"))]
    if (largest := np.nanmax(abs(values))) and not 1 / LARGEST < largest < LARGEST:
        raise source.refusal(
            f'"{column.name}" reaches {largest:g}. Change its unit, so that its largest value '
            f"lies between {1 / LARGEST:g} and {LARGEST:g}.",
            column.lines[int(np.nanargmax(abs(values)))],
        )
    return values


def _mark_of(numerals: Numerals, usual: str | None, separator: str | None, source: Source) -> str:
    if len(numerals.marks) == 1:
        return numerals.marks
    if mark := source.decimal or usual:
        return mark
    # Where commas separate the cells, a point is a decimal point.
    doubtful = re.compile("," if separator == "," else "[.,]")
    for place, text in zip(numerals.places, numerals.texts, strict=True):
        if doubtful.search(text):
            raise source.refusal(
                f'"{text}" in "{numerals.column.name}" is ambiguous: its mark could separate '
                f"decimals or thousands. Name the decimal mark: {source.option('decimal', '.')} "
                f"or {source.option('decimal', ',')}.",
                numerals.column.lines[place],
            )
    return "."
