"""Find the header among a sheet's rows, and cut what lies under it into named columns."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import product, zip_longest
from statistics import median_high
from typing import NamedTuple

from lassobook.errors import unknown
from lassobook.table.cells import HEADER_WITHIN, SEPARATORS, Row
from lassobook.table.source import Source

# Controls, the marks that reorder text, and what is no character at all.
_INVISIBLE = re.compile(
    "[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_UNNAMED = re.compile(r"|Unnamed: \d+|\.\.\.\d+")


class Column(NamedTuple):
    name: str  # No two are alike.
    named: bool
    cells: Sequence[str]
    lines: Sequence[int]


def tidy(text: str) -> str:
    """On one line, and with each accent stored in one way."""
    return " ".join(_INVISIBLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def distinct(names: Sequence[str]) -> list[str]:
    """The second "age" becomes "age (2)"."""
    taken, made = set(names), dict[str, None]()
    for name in names:
        unique, number = name, 1
        while unique in made or (number > 1 and unique in taken):
            number += 1
            unique = f"{name} ({number})"
        made[unique] = None
    return list(made)


def spelt(wanted: str, names: Sequence[str]) -> list[int]:
    """Where a name stands. Its case and the width of its letters count only to settle a choice."""

    def loose(name: str) -> str:
        return unicodedata.normalize("NFKC", name).casefold()

    exact = [j for j, name in enumerate(names) if name == tidy(wanted)]
    return exact or [j for j, name in enumerate(names) if loose(name) == loose(tidy(wanted))]


def find(wanted: str, columns: Sequence[Column], source: Source) -> str:
    names = [column.name for column in columns]
    if not (places := spelt(wanted, names)):
        raise source.refusal(unknown("column", wanted, names))
    return names[places[0]]


def cut_columns(rows: list[Row], source: Source) -> list[Column]:
    header, *body = rows[_header_place(rows, source) :]
    while body and _is_footnote(body[-1]):
        body.pop()
    if not body:
        raise source.refusal("there are no rows under this header.", header.line)
    names = [tidy(cell) for cell in header.cells]
    if all(len(row.cells) == len(names) + 1 and row.cells[-1] for row in body):
        names.insert(0, "")  # R's write.table gives the rows' names no heading.
    _check_lengths(body, names, source)
    lines, columns = [row.line for row in body], zip_longest(*(r.cells for r in body), fillvalue="")
    blank = ("",) * len(body)
    filled = [
        (f"column {j}", False, cells) if _UNNAMED.fullmatch(name) else (name, True, cells)
        for j, (name, cells) in enumerate(zip_longest(names, columns, fillvalue=""), 1)
        if name or any(cells)
    ]
    unique = distinct([name for name, _, _ in filled])
    return [
        Column(name, named, cells or blank, lines)
        for name, (_, named, cells) in zip(unique, filled, strict=True)
    ]


def _header_place(rows: list[Row], source: Source) -> int:
    """The first row that names the response, and is too full to be a title."""
    top = [[tidy(cell) for cell in row.cells] for row in rows[:HEADER_WITHIN]]
    filled = [sum(map(bool, cells)) for cells in top]
    usual = median_high(filled)
    candidates = [i for i, count in enumerate(filled) if 2 * count > usual or filled[i] == usual]
    for i in candidates:
        if len(places := spelt(source.response, top[i])) > 1:
            message = f'{len(places)} columns are named "{source.response}". Rename all but one.'
            raise source.refusal(message, rows[i].line)
        if places:
            return i
    _check_separator(rows[:HEADER_WITHIN], source)
    first = candidates[0]
    names, wanted = [name for name in top[first] if name], tidy(source.response)
    likely = [name for name in names if wanted.casefold() in name.casefold()]
    likely += get_close_matches(wanted, [name for i in candidates[:3] for name in top[i]], n=1)
    listed = ", ".join(f'"{name}"' for name in names[:20]) + " and more" * (len(names) > 20)
    advice = f'Did you mean "{likely[0]}"?' if likely else f"This line names {listed}."
    raise source.refusal(f'no column is named "{source.response}". {advice}', rows[first].line)


def _check_separator(rows: list[Row], source: Source) -> None:
    """The response's name may lie in a cell that should have been cut into three or more."""
    for (line, cells), mark in product(rows, SEPARATORS):
        if len(parts := cells[0].split(mark)) > 2 and spelt(source.response, [*map(tidy, parts)]):
            advice = source.again("separator", mark.replace("\t", "tab"))
            raise source.refusal(f"this header was not cut into columns. Use\n    {advice}", line)


def _is_footnote(row: Row) -> bool:
    first, *rest = row.cells
    return not any(rest) and not re.fullmatch(r"[-+\d.,e ]+", first)


def _check_lengths(body: list[Row], names: list[str], source: Source) -> None:
    """A separator too many or too few would move values into the wrong columns."""
    width = max(j for j, name in enumerate(names, 1) if name)
    for line, cells in body:
        if any(cells[len(names) :]) or (len(cells) < width and any(cells[1:])):
            raise source.refusal(
                f"this row has {len(cells)} cells, and the header {len(names)}. Give it one for "
                "each column, and put quotation marks around a cell that holds the separator.",
                line,
            )
