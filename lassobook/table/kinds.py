"""Tell the columns that are no predictors: identifiers, dates, constants and copies."""

import re
from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from lassobook.table.header import Column

Floats = NDArray[np.float64]


class Reason(StrEnum):
    """Why a column was left out, as the author is told. The book's first page has its own words."""

    ASKED = "as you asked"
    SPARSE = "as missing in most rows"
    IDENTIFIERS = "as identifiers"
    DATES = "as dates or times"
    TEXT = "as words too many or too rare to be categories"
    CONSTANT = "as constant, or nearly"
    COPIES = "as copies of earlier columns"
    DISGUISED = "as the response in another form"


_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid|ssn)|^(id[\W_].*|rownames|(first|last|full|sur)?.?name|e-?mail))$"
    r"|[a-z](ID|Id)$"
)
_SERIAL = re.compile(
    r"(?i)(^|[\W_])(no|nr|num|number|code|key|index|row|obs|case|subject|patient|phone)\.?$|#$"
)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|(19|20)\d\d-[01]\d"
    rf"|(\d\d?\.?[ -])?{_MONTH}[ -](\d\d?,? )?\d{{2,4}}|\d{{8}}(?=T))([ T].*)?|\d\d?:\d\d.*",
    re.IGNORECASE,
)
_DAY = re.compile(r"(?i:(^|[\W_])(date|dob|fecha|timestamp)($|[\W_\d])|datum|birthday)|[a-z]Date")
# A spreadsheet's count of days, from 1908 to 2064, and dates written as 20240301.
_DAY_NUMBERS = [(3_000, 60_000), (1900_01_01, 2099_12_31)]
ALIKE = 1 - 1e-9  # Columns that correlate so closely differ by rounding alone.


def named_as_identifier(column: Column) -> bool:
    return bool(_ID.search(column.name))


def are_dates(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_DATE.fullmatch(cell)) for cell in cells[:200]) > len(cells[:200])


def counts_days(column: Column, values: Floats) -> bool:
    """Dates that have lost their format. Only the heading tells them from, say, salaries."""
    low, high = np.nanmin(values), np.nanmax(values)
    return bool(_DAY.search(column.name)) and any(a <= low <= high <= b for a, b in _DAY_NUMBERS)


def numbers_the_rows(column: Column, values: Floats) -> bool:
    """Whole numbers, no two alike, that either count upwards or are headed as a serial number."""
    n, low = len(values), values.min()
    if (values % 1 != 0).any() or len(np.unique(values)) < n:
        return False
    is_run = values.max() - low == n - 1
    counts = is_run and (low in (0, 1) or (n >= 30 and not 1500 <= low <= 2100))
    return counts or not column.named or bool(_SERIAL.search(column.name))


def is_constant(values: Floats) -> bool:
    """The coefficient of a column that differs in one row would publish that row's response."""
    return bool(np.count_nonzero(values != np.sort(values)[len(values) // 2]) < 2)


def disguises(values: Floats, y: Floats) -> bool:
    """Whether a column is y in other units, or puts thirty or more values in exactly y's order."""
    if abs(_unit_length(values) @ _unit_length(y)) > ALIKE:
        return True
    ours, theirs = (np.unique(v, return_inverse=True)[1] for v in (values, y))
    in_order = (ours == theirs).all() or (ours == theirs.max() - theirs).all()
    return bool(in_order and theirs.max() + 1 >= 30)


def copies(X: Floats) -> NDArray[np.bool_]:
    """The columns that are an earlier one in other units."""
    unit = _unit_length(X)
    return np.asarray(np.triu(abs(unit.T @ unit) > ALIKE, 1).any(axis=0))


def _unit_length(values: Floats) -> Floats:
    centred = values - values.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=0))
