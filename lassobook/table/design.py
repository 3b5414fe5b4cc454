"""From a table to X and y, with a record of everything that was left out or filled in."""

import re
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from lassobook.errors import counted
from lassobook.table import kinds
from lassobook.table.cells import check_size, read_sheet
from lassobook.table.header import Column, cut_columns, distinct, find
from lassobook.table.kinds import Floats, Reason
from lassobook.table.numbers import (
    MARKS,
    NO_NUMBER,
    NO_WORD,
    Numerals,
    is_missing,
    read_numerals,
    usual_mark,
    values_of,
)
from lassobook.table.source import Source
from lassobook.table.words import MISSING, indicators

FEWEST_ROWS = 10
MOST_INCOMPLETE = 0.2  # The share of the rows that may be left out for their gaps.
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|mean|average):?")


@dataclass
class Changes:
    """What was done to the table. Names are those of its columns."""

    left_out: dict[Reason, list[str]] = field(default_factory=lambda: {r: [] for r in Reason})
    without_response: int = 0  # Rows that were left out, as are the next.
    incomplete: int = 0
    gaps: list[str] = field(default_factory=list)
    filled: int = 0  # Cells. Gaps are filled only where too many rows are incomplete.
    baselines: dict[str, str] = field(default_factory=dict)  # Of each column of words.
    pooled: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)  # What was typed beside the numbers.


@dataclass(frozen=True, eq=False)
class Design:
    X: Floats  # In the table's units.
    y: Floats
    names: list[str]
    response: str
    changes: Changes


def read_design(data: bytes, source: Source) -> Design:
    """Raises ContentError, with the line and the remedy, for a table that cannot be used."""
    if source.decimal not in (None, *MARKS):
        raise source.refusal(f'the decimal mark must be "." or ",", not "{source.decimal}".')
    sheet, changes = read_sheet(data, source), Changes()
    columns = cut_columns(sheet.rows, source)
    response = find(source.response, columns, source)
    columns = _with_a_response(columns, response, source, changes)
    read = _read_columns(columns, response, sheet.separator, source, changes)
    y = np.asarray(read.pop(response))
    _check_for_totals(columns, y, source)
    kept = _complete_rows(read, len(y), changes)
    y = y[kept]
    _check_response(response, y, source)
    names, X = _predictors({name: v[kept] for name, v in read.items()}, y, source, changes)
    return Design(X, y, distinct(names), response, changes)


def _with_a_response(
    columns: list[Column], response: str, source: Source, changes: Changes
) -> list[Column]:
    (cells,) = (column.cells for column in columns if column.name == response)
    has = [not gap for gap in is_missing(cells, NO_NUMBER, source)]
    changes.without_response = has.count(False)
    if not any(has):
        raise source.refusal(f'the response "{response}" has no values.')
    if all(has):
        return columns
    lines = [*compress(columns[0].lines, has)]
    return [c._replace(cells=[*compress(c.cells, has)], lines=lines) for c in columns]


def _read_columns(
    columns: list[Column], response: str, separator: str | None, source: Source, changes: Changes
) -> dict[str, np.ndarray]:
    """The response and each possible predictor: floats with NaN, or words with MISSING."""
    unwanted, words, numbers = (
        {find(name, columns, source) for name in names} - {response}
        for names in (source.leave_out, source.words, source.numbers)
    )
    found: dict[str, Numerals | np.ndarray] = {}
    for column in columns:
        name = column.name
        if name == response:
            found[name] = _response(column, source)
        elif name in unwanted:
            changes.left_out[Reason.ASKED].append(name)
        elif isinstance(read := _predictor(column, name in words, name in numbers, source), Reason):
            changes.left_out[read].append(name)
        else:
            found[name] = read
    usual = usual_mark([each for each in found.values() if isinstance(each, Numerals)], separator)
    arrays = {}
    for name, each in found.items():
        if not isinstance(each, Numerals):
            arrays[name] = each
            continue
        values = values_of(each, usual, separator, source)
        measured = name in {response, *numbers}
        if not measured and kinds.counts_days(each.column, values):
            changes.left_out[Reason.DATES].append(name)
        elif not measured and kinds.numbers_the_rows(each.column, values):
            changes.left_out[Reason.IDENTIFIERS].append(name)
        else:
            arrays[name] = values
            changes.units |= {name: each.unit} if each.unit else {}
    return arrays


def _response(column: Column, source: Source) -> Numerals:
    numerals = read_numerals(column, source)
    if numerals is None:
        two = " It has two values, which calls for logistic regression."
        raise source.refusal(
            f'the response "{column.name}" is not a number: it holds "{column.cells[0][:40]}".'
            f"{two * (len(set(column.cells)) == 2)} Choose a column of measurements.",
            column.lines[0],
        )
    _check_for_strays(numerals, source)
    return numerals


def _predictor(
    column: Column, as_words: bool, as_numbers: bool, source: Source
) -> Numerals | np.ndarray | Reason:
    if kinds.named_as_identifier(column) and not (as_words or as_numbers):
        return Reason.IDENTIFIERS
    if not as_words and (numerals := read_numerals(column, source)):
        if 2 * len(numerals.places) < len(column.cells):
            return Reason.SPARSE
        others = source.option("words", column.name), source.option("leave_out", column.name)
        advice = " If the column holds categories, give {}. To do without it, give {}."
        _check_for_strays(numerals, source, advice.format(*others))
        return numerals
    gaps = is_missing(column.cells, NO_WORD, source)
    present = [cell for cell, gap in zip(column.cells, gaps, strict=True) if not gap]
    if 2 * len(present) < len(gaps):
        return Reason.SPARSE
    if not as_words and kinds.are_dates(present):
        return Reason.DATES
    if indicators(present) is None:
        return Reason.IDENTIFIERS if len(set(present)) == len(present) else Reason.TEXT
    return np.where(gaps, MISSING, np.array(column.cells, object))


def _check_for_strays(numerals: Numerals, source: Source, advice: str = "") -> None:
    if (place := numerals.stray) is not None:
        column, cell = numerals.column, numerals.column.cells[place]
        raise source.refusal(
            f'"{column.name}" holds numbers, but "{cell[:40]}" is not written like the others. '
            f"Correct it or, if it stands for no value, give {source.option('missing', cell)}."
            + advice,
            column.lines[place],
        )


def _check_for_totals(columns: list[Column], y: Floats, source: Source) -> None:
    labelled = any(
        _TOTAL.fullmatch(c.cells[-1]) and c.cells[-1] not in c.cells[:-1] for c in columns
    )
    adds_up = len(y) > FEWEST_ROWS and y[-1] and np.isclose(y[:-1].sum(), y[-1], 1e-6, 0)
    if labelled or adds_up:
        message = "this last row seems to sum up the others. Delete it from the table."
        raise source.refusal(message, columns[0].lines[-1])


def _complete_rows(read: dict[str, np.ndarray], n: int, changes: Changes) -> np.ndarray:
    """The rows to keep: those with no gap or, if that would lose too many, all of them."""
    gaps = {name: v == MISSING if v.dtype == object else np.isnan(v) for name, v in read.items()}
    changes.gaps = [name for name, column in gaps.items() if column.any()]
    incomplete = np.any([np.zeros(n, bool), *gaps.values()], axis=0)
    if incomplete.mean() <= MOST_INCOMPLETE and n - incomplete.sum() >= FEWEST_ROWS:
        changes.incomplete = int(incomplete.sum())
        return np.asarray(~incomplete)
    changes.filled = int(sum(column.sum() for column in gaps.values()))
    return np.ones(n, bool)


def _check_response(name: str, y: Floats, source: Source) -> None:
    if len(y) < FEWEST_ROWS:
        message = f"this table has {counted(len(y), 'row')} with a response, and cross-validation "
        raise source.refusal(f"{message}on half of them needs at least {FEWEST_ROWS} in all.")
    if (values := len(np.unique(y))) == 1:
        raise source.refusal(f'the response "{name}" is constant, so there is nothing to predict.')
    if values == 2:
        raise source.refusal(
            f'the response "{name}" has only two values, which calls for logistic regression. '
            "This book fits least squares, so choose a column of measurements."
        )


def _predictors(
    read: dict[str, np.ndarray], y: Floats, source: Source, changes: Changes
) -> tuple[list[str], Floats]:
    made: list[tuple[str, Floats]] = []
    for name, values in read.items():
        if values.dtype != object:
            present = ~np.isnan(values)
            if not present.any() or kinds.is_constant(values[present]):
                changes.left_out[Reason.CONSTANT].append(name)
            elif np.ptp(y[present]) and kinds.disguises(values[present], y[present]):
                changes.left_out[Reason.DISGUISED].append(name)
            else:
                made.append((name, np.where(present, values, values[present].mean())))
        elif (coded := indicators(values.tolist())) and coded.columns:
            made += [(f"{name}: {word}", column) for word, column in coded.columns.items()]
            changes.baselines[name] = coded.baseline
            changes.pooled += [name] * coded.pooled
        else:
            changes.left_out[Reason.CONSTANT if coded else Reason.TEXT].append(name)
        check_size(len(y), len(made), source, why=", counting an indicator for each word")
    if not made:
        why = "".join(f" Left out, {reason}: {names}." for reason, names in left_out(changes))
        raise source.refusal(f"no column is left to predict the response from.{why}")
    names, X = [name for name, _ in made], np.column_stack([values for _, values in made])
    copied = kinds.copies(X)
    changes.left_out[Reason.COPIES] += compress(names, copied)
    return [*compress(names, ~copied)], np.ascontiguousarray(X[:, ~copied])


def left_out(changes: Changes) -> list[tuple[Reason, str]]:
    """For the author: each reason that applies, with its columns."""
    return [(reason, listed(names)) for reason, names in changes.left_out.items() if names]


def listed(names: list[str], most: int = 10) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f'"{name}"' for name in names[:most]) + rest
