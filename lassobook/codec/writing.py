"""Turn a state into bytes. `reading.py` and `static/js/state.js` read them back.

A state is a line of JSON with the size of each stream, a line of JSON that gives its shape, and
the streams. These hold the numbers of its tracks and rounded columns as varints, in the order in
which the shape mentions them. Like numbers share a stream, since they then compress better.

    value    itself, or {"whole": its digits} if it is too large an integer for a double
    table    {"rows": n, "columns": {name: a list of values, a rounded column or a track}}
    rounded  {"decimals": d}; its numbers are the changes from row to row, times 10^d
    track    {"power": p} if linear; if it steps, {"labels": its values, or null}. A track of floats
             also has its "error". Its numbers are a series for each row, as in polyline.py

Whatever is not stored exactly is stored so that each of its formats prints it as if it were.
"""

import math
from collections.abc import Iterator, Mapping, Sized
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from lassobook.codec import polyline
from lassobook.codec.corridor import Floats, corridors
from lassobook.codec.decimals import round_column
from lassobook.codec.shards import Stream, join_state
from lassobook.codec.tracks import rising
from lassobook.errors import BadState
from lassobook.formats import DEFAULT, Formats, Precision, date_in_words, precisions_of
from lassobook.lab import Cursor, Rounded, Track
from lassobook.lab.state import array

# A sampled track with `decimals` is drawn this many times finer than its last digit.
STEPS_IN_A_DIGIT = 25
# Few enough that their corridors stay in the processor's cache.
CELLS_AT_ONCE = 4000
# Small enough that JavaScript holds the difference of any two, doubled, exactly.
LARGEST_WHOLE = 10**15 - 1


def encode(state: object, cursor: Cursor | None, formats: Formats | None = None) -> bytes:
    if not isinstance(state, dict):
        raise BadState(f"compute must return a State, not {type(state).__name__}")
    writer = _Writer(cursor, formats or {})
    shape = {}
    for name, field in state.items():
        try:
            shape[name] = writer.field(_name(name), field)
        except BadState as error:
            raise BadState(f'"{name}" {error}') from None
    streams = [
        polyline.varints(np.concatenate(numbers)).tobytes() if numbers else b""
        for numbers in writer.streams
    ]
    return join_state(orjson.dumps(shape), streams)


def names_in(state: Mapping[str, Any]) -> tuple[str, ...]:
    """The names of an encodable state's fields, and of its columns as "table.column"."""
    return tuple(name for name, _ in _parts(state))


class Kept(NamedTuple):
    """The digits that were kept of a name that is not stored exactly."""

    name: str
    always: frozenset[Precision]
    precisions: frozenset[Precision]

    def suits(self, formats: Formats) -> bool:
        """Whether it would be stored in the same bytes for these formats."""
        return self.precisions == self.always | precisions_of(self.name, formats)


def kept_in(state: Mapping[str, Any], formats: Formats) -> set[Kept]:
    """All that the bytes of an encodable state owe to `formats`."""
    return {
        Kept(name, _always_kept(part), _always_kept(part) | precisions_of(name, formats))
        for name, part in _parts(state)
        if isinstance(part, Rounded) or (isinstance(part, Track) and part.y.dtype.kind == "f")
    }


def _always_kept(part: Track | Rounded) -> frozenset[Precision]:
    if isinstance(part, Rounded):
        return frozenset({DEFAULT, Precision(part.decimals)})
    if part.decimals is not None:
        return frozenset({Precision(part.decimals)})
    return frozenset({DEFAULT} if part.error is None else ())


def _parts(state: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, field in state.items():
        yield name, field
        if _is_table(field):
            yield from ((f"{name}.{key}", column) for key, column in field.items())


def _is_table(thing: object) -> bool:
    """A Table, a plain dict or a pandas DataFrame."""
    return isinstance(thing, dict) or (hasattr(thing, "columns") and hasattr(thing, "items"))


class _Writer:
    """Each method returns the shape of its part, and adds the part's numbers to `streams`."""

    def __init__(self, cursor: Cursor | None, formats: Formats) -> None:
        self.cursor, self.formats = cursor, formats
        self.streams: list[list[NDArray[np.int64]]] = [[] for _ in Stream]

    def printed(self, name: str, part: Track | Rounded) -> frozenset[Precision]:
        return _always_kept(part) | precisions_of(name, self.formats)

    def field(self, name: str, field: Any) -> object:
        if _is_table(field):
            return self.table(name, field)
        if not isinstance(field, Track):
            return _value(field)
        shape = self.track(name, field)
        if field.y.ndim > 1:
            raise BadState("has several series, so it belongs in a Table with a row for each")
        return shape

    def table(self, name: str, table: Mapping[str, Any]) -> dict[str, Any]:
        columns, lengths = {}, {}
        for key, column in table.items():
            try:
                columns[key], lengths[key] = self.column(f"{name}.{_name(key)}", column)
            except BadState as error:
                raise BadState(f'has a column "{key}" that {error}') from None
        if len(set(lengths.values())) > 1:
            raise BadState(f"has columns of different lengths: {lengths}")
        return {"rows": max(lengths.values(), default=0), "columns": columns}

    def column(self, name: str, column: Any) -> tuple[object, int]:
        if isinstance(column, Track):
            return self.track(name, column), column.y.size // len(column.y)
        if isinstance(column, Rounded):
            return self.rounded(name, column)
        if isinstance(column, str) or not hasattr(column, "__len__"):
            raise BadState("is a single value, not a list")
        if isinstance(column, np.ndarray):
            if column.ndim != 1:
                raise BadState(_not_flat(column.shape))
            if column.dtype.kind in "bf" and type(column) is np.ndarray:
                _largest(column)
                return column.tolist(), len(column)
        elif isinstance(column, set) or _is_table(column):
            raise BadState(f"is a {type(column).__name__}, not a list")
        return [v if type(v) is str else _value(v) for v in column], len(column)

    def rounded(self, name: str, column: Rounded) -> tuple[object, int]:
        values, printed = array(column.values, numbers=True), self.printed(name, column)
        if values.ndim != 1:
            raise BadState(_not_flat(values.shape))
        try:
            _largest(floats := np.asarray(values, float))
            decimals, levels = round_column(floats, column.decimals, printed)
        except OverflowError:
            return self.column(name, values)
        levels[1:] = levels[1:] - levels[:-1]
        self.streams[Stream.ROUNDED].append(levels)
        return {"decimals": decimals}, len(levels)

    def track(self, name: str, track: Track) -> dict[str, Any]:
        if self.cursor is None:
            raise BadState("is a track, but the lab has no cursor")
        points, (x, y) = self.cursor.points, rising(track, self.cursor)
        if track.kind == "sampled":
            if y.dtype.kind != "f":
                return self.steps(np.arange(len(points)), y, len(points))
            rows, bends = np.ascontiguousarray(y.T, float), np.ones(len(points), bool)
            return self.lines(name, track, points, rows, bends)
        if track.kind == "linear":
            x, y = np.ascontiguousarray(x), np.ascontiguousarray(y)
            return self.lines(name, track, points, *polyline.at_points(points, x, y))
        starts = np.zeros(len(y), np.int64)
        starts[1:] = points.searchsorted(x)
        return self.steps(starts, y, len(points))

    def steps(self, starts: NDArray[np.int64], y: NDArray[Any], size: int) -> dict[str, Any]:
        labels: list[Any] | None = None
        if y.dtype.kind == "b":
            labels = [False, True]
        elif (
            y.dtype.kind not in "iu"
            or max(-int(y.min(initial=0)), y.max(initial=0)) > LARGEST_WHOLE
        ):
            codes: dict[object, int] = {}
            places = [codes.setdefault(value, len(codes)) for value in y.flat]
            labels, y = [_value(value) for value in codes], np.reshape(places, y.shape)
            if any(isinstance(label, float) for label in labels):
                raise BadState("must step between booleans, words or integers")
        gaps, changes = polyline.pack_steps(starts, np.ascontiguousarray(y, np.int64), size)
        self.streams[Stream.STEP_GAPS].append(gaps)
        self.streams[Stream.STEP_CHANGES].append(changes)
        return {"labels": labels}

    def lines(
        self, name: str, track: Track, points: Floats, y: Floats, bends: NDArray[np.bool_]
    ) -> dict[str, Any]:
        """`y` has a row for each series, with its exact value at each of `points`."""
        largest, printed = _largest(track.y), self.printed(name, track)
        if track.decimals is not None:
            error = 10.0**-track.decimals / STEPS_IN_A_DIGIT
        elif track.error is not None:
            if not (error := float(track.error)) >= 0:
                raise BadState(f"has the error {error}, which must not be negative")
        else:
            error = 1e-6 * (largest or 1)
        # Between few knots, a line that is set more finely passes many more digits unbroken.
        knots = len(track.y if track.kind == "linear" else points)
        straight = printed and (track.error is None or knots <= 8)
        finer = max(0, round(math.log10(len(points) / knots))) if straight else 0
        rules = np.array(list(printed), np.int64).reshape(-1, len(DEFAULT))
        packed, power, rows = [], None, math.ceil(CELLS_AT_ONCE / len(points))
        try:
            for first in range(0, len(y), rows):
                positions, walls, powers = corridors(
                    y[first : first + rows], bends, error, rules, finer
                )
                power = int(powers[abs(walls[:, 0]).argmax()]) if power is None else power
                packed.append(polyline.pack_lines(points, positions, walls, powers, power))
        except OverflowError:
            return self.exactly(y)
        self.streams[Stream.LINE_GAPS] += [gaps for gaps, _ in packed]
        self.streams[Stream.LINE_CHANGES] += [changes for _, changes in packed]
        return {"power": power or 0, "error": error}

    def exactly(self, y: Floats) -> dict[str, Any]:
        """A track that steps to a label of its own at every position."""
        self.steps(np.arange(y.shape[1]), np.arange(y.size).reshape(y.shape).T, y.shape[1])
        return {"labels": y.ravel().tolist(), "error": 0}


def _not_flat(shape: tuple[int, ...]) -> str:
    advice = "Give each series a column of its own or, if it follows the cursor, use a Track"
    if len(shape) == 2 and 1 in shape:
        advice = "It is transposed or has an axis to spare: add .ravel()"
    return f"must be a flat list, but has the shape {shape}. {advice}"


def _name(name: object) -> str:
    if not (isinstance(name, str) and name.isidentifier()):
        raise BadState("needs a name made of letters, digits and underscores")
    return name


def _value(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:  # As np.where gives.
        if isinstance(value, np.ma.MaskedArray) and value.mask:
            return None
        value = date_in_words(value) if value.dtype.kind == "M" else array(value).item()
    if isinstance(value, float):
        if not math.isfinite(value):
            raise BadState(f"is {value}; use None to say that a value is not available")
    elif isinstance(value, int) and abs(value) > LARGEST_WHOLE:
        return {"whole": str(Decimal(value))}
    elif isinstance(value, date):
        return date_in_words(value)
    elif not (value is None or isinstance(value, int | str)):
        advice = "a value is a number, a boolean, words, a date or None"
        advice = "a list or array belongs in a Table" if isinstance(value, Sized) else advice
        raise BadState(f"is a {type(value).__name__}; {advice}")
    return value


def _largest(values: NDArray[Any]) -> float:
    largest = float(abs(values).max(initial=0))
    if not math.isfinite(largest):
        raise BadState(f"holds {largest}; use None, in a list, to say that it is not available")
    return largest
