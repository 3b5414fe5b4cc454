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
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import orjson

from lassobook.codec.shards import Stream, join_state
from lassobook.codec.values import finite, plain
from lassobook.errors import BadState
from lassobook.formats import DEFAULT, Formats, Precision, precisions_of
from lassobook.lab import Cursor, Rounded, Track
from lassobook.lab.state import array

if TYPE_CHECKING:
    from lassobook.codec.packing import Packer

_AS_THEY_ARE = {str, bool, type(None)}


def encode(state: object, cursor: Cursor | None, formats: Formats | None = None) -> bytes:
    return Writer(cursor, formats or {}).write(state)


class Kept(NamedTuple):
    """The digits that were kept of a name that is not stored exactly."""

    name: str
    always: frozenset[Precision]
    precisions: frozenset[Precision]

    def suits(self, formats: Formats) -> bool:
        """Whether it would be stored in the same bytes for these formats."""
        return self.precisions == self.always | precisions_of(self.name, formats)


class Column(NamedTuple):
    """One that is no track, as it is written."""

    shape: object
    rows: int
    changes: bytes = b""


class Writer:
    """Writes the states of one lab. Each private method returns the shape of its part."""

    def __init__(self, cursor: Cursor | None, formats: Formats) -> None:
        self.cursor, self.formats = cursor, formats
        self.names: list[str] = []  # Of the latest state's fields, and columns as "table.column".
        self._kept: dict[tuple[str, bool, int | None], Kept] = {}
        self._latest: dict[str, tuple[object, Column]] = {}  # Each column's content and form.
        self._packer: Packer | None = None
        self._changes: list[bytes] = []  # Of the latest state's rounded columns.

    @property
    def kept(self) -> set[Kept]:
        """All that the bytes of the states so far owe to the formats."""
        return set(self._kept.values())

    def write(self, state: object) -> bytes:
        if not isinstance(state, dict):
            raise BadState(f"compute must return a State, not {type(state).__name__}")
        shape, self.names, self._changes = {}, [*state], []
        try:
            for name, field in state.items():
                shape[name] = self._field(_name(name), field)
        except BadState as error:
            raise BadState(f'"{name}" {error}') from None
        finally:
            tracks = self._packer.take() if self._packer else [b""] * Stream.ROUNDED
        return join_state(orjson.dumps(shape), [*tracks, b"".join(self._changes)])

    def _start_packer(self) -> "Packer":
        from lassobook.codec.packing import Packer  # A lab of plain values need not load numba.

        self._packer = Packer(self.cursor)
        return self._packer

    def _printed(self, name: str, default: bool, decimals: int | None) -> frozenset[Precision]:
        """The formats of a name: the lab's, its own decimals, and perhaps the default."""
        if (key := (name, default, decimals)) not in self._kept:
            own = [DEFAULT] * default + ([] if decimals is None else [Precision(decimals)])
            always = frozenset(own)
            self._kept[key] = Kept(name, always, always | precisions_of(name, self.formats))
        return self._kept[key].precisions

    def _field(self, name: str, field: Any) -> object:
        if type(field) in _AS_THEY_ARE or (type(field) is float and math.isfinite(field)):
            return field
        if isinstance(field, Track):
            shape = self._track(name, field)
            if field.y.ndim > 1:
                raise BadState("has several series, so it belongs in a Table with a row for each")
            return shape
        return self._table(name, field) if _is_table(field) else plain(field)

    def _table(self, name: str, table: Mapping[str, Any]) -> dict[str, Any]:
        columns, lengths = {}, {}
        for key, column in table.items():
            try:
                self.names.append(f"{name}.{_name(key)}")
                columns[key], lengths[key] = self._column(self.names[-1], column)
            except BadState as error:
                raise BadState(f'has a column "{key}" that {error}') from None
        if len(rows := set(lengths.values())) > 1:
            raise BadState(f"has columns of different lengths: {lengths}")
        return {"rows": rows.pop() if rows else 0, "columns": columns}

    def _column(self, name: str, column: Any) -> tuple[object, int]:
        if isinstance(column, Track):
            return self._track(name, column), column.y.size // len(column.y)
        # Names, axes and the like are the same in state after state.
        content, (known, written) = _content(column), self._latest.get(name, (None, None))
        if content is None or content != known or written is None:
            written = (
                self._rounded(name, column) if isinstance(column, Rounded) else _listed(column)
            )
            self._latest[name] = content, written
        self._changes.append(written.changes)
        return written.shape, written.rows

    def _rounded(self, name: str, column: Rounded) -> Column:
        values = array(column.values, numbers=True)
        if values.ndim != 1:
            raise BadState(_not_flat(values.shape))
        printed = self._printed(name, True, column.decimals)
        try:
            decimals, changes = (self._packer or self._start_packer()).rounded(
                values, column.decimals, printed
            )
        except OverflowError:
            return _listed(values)
        return Column({"decimals": decimals}, len(values), changes)

    def _track(self, name: str, track: Track) -> dict[str, Any]:
        printed = None
        if track.y.dtype.kind == "f":
            unbounded = track.decimals is None and track.error is None
            printed = self._printed(name, unbounded, track.decimals)
        return (self._packer or self._start_packer()).track(name, track, printed)


def _content(column: object) -> object:
    """A copy that is equal only for columns that are written alike, or None if none is cheap."""
    if type(column) is np.ndarray and column.dtype.kind in "bif":
        return column.dtype, column.shape, column.tobytes()
    if type(column) is Rounded and (values := _content(column.values)):
        return column.decimals, values
    return None


def _listed(column: Any) -> Column:
    if type(column) in (list, tuple) and _AS_THEY_ARE.issuperset(map(type, column)):
        return Column(column, len(column))
    if isinstance(column, str) or not hasattr(column, "__len__"):
        raise BadState("is a single value, not a list")
    if isinstance(dtype := getattr(column, "dtype", None), np.dtype) and dtype.kind == "f":
        column = np.asanyarray(column)  # A Series of floats, which can hold no None.
    if isinstance(column, np.ndarray):
        if column.ndim != 1:
            raise BadState(_not_flat(column.shape))
        if column.dtype.kind in "bf" and type(column) is np.ndarray:
            if np.count_nonzero(np.isfinite(column)) < len(column):
                finite(abs(column).max())
            return Column(orjson.Fragment(orjson.dumps(column.tolist())), len(column))
    elif isinstance(column, set) or _is_table(column):
        raise BadState(f"is a {type(column).__name__}, not a list")
    return Column([v if type(v) is str else plain(v) for v in column], len(column))


def _is_table(thing: object) -> bool:
    """A Table, a plain dict or a pandas DataFrame."""
    return isinstance(thing, dict) or (hasattr(thing, "columns") and hasattr(thing, "items"))


def _not_flat(shape: tuple[int, ...]) -> str:
    advice = "Give each series a column of its own or, if it follows the cursor, use a Track"
    if len(shape) == 2 and 1 in shape:
        advice = "It is transposed or has an axis to spare: add .ravel()"
    return f"must be a flat list, but has the shape {shape}. {advice}"


@cache
def _name(name: object) -> str:
    if not (isinstance(name, str) and name.isidentifier()):
        raise BadState("needs a name made of letters, digits and underscores")
    return name
