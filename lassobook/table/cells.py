"""From a file to rows of text."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from typing import NamedTuple

from lassobook.errors import unknown
from lassobook.table.source import Source

MOST_MEGABYTES = 50
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100_000, 500, 2_000_000
# A path has about as many knots as the lesser of rows and columns, so a short table may be wider.
FEW_ROWS, WIDEST = 250, 2_000
HEADER_WITHIN = 50  # Rows, which leaves room for a title and notes above it.
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = "\t;,"  # If two fit, the first is meant: 1,5;2,5 is two numbers.


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    rows: list[Row]  # Without the empty ones.
    separator: str | None  # None in a workbook.


def read_file(source: Source) -> bytes:
    try:
        with source.file.open("rb") as file:
            data = file.read(MOST_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise source.refusal(f"cannot read this table: {error.strerror}.") from None
    if len(data) > MOST_MEGABYTES * 10**6:
        raise source.refusal(f"this file is over the limit of {MOST_MEGABYTES} MB. {_FEWER}")
    return data


def read_sheet(data: bytes, source: Source) -> Sheet:
    if source.file.suffix.lower() in WORKBOOKS:
        return Sheet(_filled(_workbook_rows(data, source), source), None)
    if source.sheet:
        raise source.refusal("only a workbook has sheets, and this is read as CSV.")
    if not (text := _decoded(data, source)).strip():
        raise source.refusal("this table is empty.")
    separator = source.separator or _separator(text, source)
    return Sheet(_filled(_csv_rows(text, separator, source), source), separator)


_FEWER = "Keep fewer columns, or a random sample of the rows."


def check_size(rows: int, columns: int, source: Source, spare: int = 0, why: str = "") -> None:
    """`spare` rows and columns are allowed for what will prove to be no data."""
    rows, columns = rows - spare, columns - spare
    widest = WIDEST if rows <= FEW_ROWS else MOST_COLUMNS
    if rows > MOST_ROWS or columns > widest or max(rows, 0) * columns > MOST_CELLS:
        raise source.refusal(
            f"this table is too large{why}. The limit is {MOST_ROWS:,} rows, {MOST_CELLS:,} "
            f"cells and {MOST_COLUMNS} predictors, or {WIDEST:,} predictors in up to {FEW_ROWS} "
            f"rows. {_FEWER}"
        )


def _filled(rows: Iterable[Row], source: Source) -> list[Row]:
    kept = []
    for row in rows:
        if any(row.cells):
            kept.append(row)
            check_size(len(kept), len(row.cells), source, spare=HEADER_WITHIN)
    if not kept:
        raise source.refusal("this table is empty.")
    return kept


def _decoded(data: bytes, source: Source) -> str:
    try:
        text = data.decode(source.encoding or json.detect_encoding(data))
    except LookupError:
        raise source.refusal(f'"{source.encoding}" is no encoding. Try windows-1252.') from None
    except UnicodeDecodeError as error:
        raise source.refusal(
            f"this is not {error.encoding.upper()} text, and its encoding cannot be told from its "
            'bytes. Save it as "CSV UTF-8" or .xlsx, or name the encoding. For Excel in western '
            f"Europe and the Americas, use\n    {source.again('encoding', 'windows-1252')}",
            data.count(b"\n", 0, error.start) + 1,
        ) from None
    return text.removeprefix("\ufeff").replace("\0", "")


def _separator(text: str, source: Source) -> str:
    """The sniffer is shown the middle of the table, since titles and notes would mislead it."""
    lines = [line for line in text.splitlines() if line.strip(f"{SEPARATORS} ")]
    middle = lines[len(lines) // 2 :][: min(10, 1 + len(lines) // 4)]
    sniffer = csv.Sniffer()
    sniffer.preferred = [*SEPARATORS]
    try:
        return sniffer.sniff("\n".join(middle), SEPARATORS).delimiter
    except csv.Error:
        raise source.refusal(
            "its rows do not have equally many commas, semicolons or tabs. Name the one that "
            f"separates the columns, as in {source.option('separator', ',')}."
        ) from None


def _csv_rows(text: str, separator: str, source: Source) -> Iterator[Row]:
    if len(separator := "\t" if separator == "tab" else separator) != 1:
        raise source.refusal(f'the separator must be one character or "tab", not "{separator}".')
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [*map(str.strip, cells)])
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.refusal(f"{error}. Is a quotation mark left open?", line) from None


def _workbook_rows(data: bytes, source: Source) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if source.sheet is not None and source.sheet not in book.sheet_names:
            raise source.refusal(unknown("sheet", source.sheet, book.sheet_names))
        wanted = [source.sheet] if source.sheet else book.sheet_names
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        used = [sheet for sheet in sheets if sheet.height]
    except CalamineError as error:
        raise source.refusal(f"cannot read this workbook: {error}. Save it again.") from None
    if len(used) > 1:
        used = [s for s in used if _mentions(s.to_python(nrows=HEADER_WITHIN), source)] or used
    if len(used) > 1:
        names = ", ".join(f'"{sheet.name}"' for sheet in used)
        advice = source.option("sheet", used[0].name)
        raise source.refusal(f"the table could be on the sheets {names}. Choose one: {advice}.")
    for sheet in used:
        check_size(sheet.height, sheet.width, source, spare=HEADER_WITHIN)
        for line, cells in enumerate(sheet.to_python(skip_empty_area=False), 1):
            yield Row(line, [_as_text(cell) for cell in cells])


def _mentions(rows: Iterable[Iterable[object]], source: Source) -> bool:
    wanted = source.response.casefold().split()
    return any(str(cell).casefold().split() == wanted for row in rows for cell in row)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # With a fourth decimal, 1.234 cannot be taken for a thousand and more.
        return f"{text}0" if text[-4:-3] == "." else text
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return f"{cell.total_seconds() / 3600:.12f} h"
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()
