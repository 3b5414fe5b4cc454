"""The rows and cells of a pipe table, as GitHub reads them."""

import re

from lassobook.text.maths import INLINE_MATHS
from lassobook.text.tags import CODE_SPAN

_RULER_CELL = re.compile(r":?-+:?")
_DIVIDER_WITHOUT_MATHS = re.compile(rf"(?P<pipe>\|)|{CODE_SPAN}|\\.")
_DIVIDER = re.compile(f"{INLINE_MATHS}|{_DIVIDER_WITHOUT_MATHS.pattern}")


def cells(row: str, columns: int = 0) -> list[str]:
    """A pipe divides cells unless it is escaped, or inside code or a formula."""
    found = _split(row.strip(), _DIVIDER)
    if len(found) < columns:  # In "| 3$ | 4$ |", what looks like a formula is two prices.
        priced = _split(row.strip(), _DIVIDER_WITHOUT_MATHS)
        return priced if len(priced) == columns else found
    return found


def _split(row: str, divider: re.Pattern[str]) -> list[str]:
    found, start = [], 0
    for match in divider.finditer(row):
        if match["pipe"]:
            found.append(row[start : match.start()])
            start = match.end()
    found.append(row[start:])
    first, last = int(row.startswith("|")), len(found) - (start == len(row))
    return [_DIVIDER.sub(_unescape_code, cell).strip() for cell in found[first:last]]


def _unescape_code(match: re.Match[str]) -> str:
    return match[0].replace("\\|", "|") if match["code"] else match[0]


def starts_table(header: str, ruler: str) -> bool:
    if not re.fullmatch(r"(?!- )(?=.*\|)[-:| \t]+", ruler) or "|" not in header:
        return False
    marks = cells(ruler)
    return bool(marks and cells(header)) and all(map(_RULER_CELL.fullmatch, marks))


def alignments(ruler: str) -> list[str]:
    """The class of each column's cells."""
    names = {(True, True): "align-center", (False, True): "align-right"}
    return [names.get((mark.startswith(":"), mark.endswith(":")), "") for mark in cells(ruler)]
