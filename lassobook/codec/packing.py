"""Add the numbers of tracks and rounded columns to a state's streams."""

import math
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lassobook.codec import polyline
from lassobook.codec.corridor import Floats, Integers, doubt_at
from lassobook.codec.placing import placed
from lassobook.codec.shards import Stream
from lassobook.codec.values import finite, plain
from lassobook.errors import BadState
from lassobook.formats import DEFAULT, Precision, rounded
from lassobook.lab import Cursor, Track

Printed = frozenset[Precision]

# A sampled track with `decimals` is drawn this many times finer than its last digit.
STEPS_IN_A_DIGIT = 25


class Packer:
    """Gathers the streams of a state's tracks, which come before the rounded columns'."""

    def __init__(self, cursor: Cursor | None) -> None:
        self.cursor, self._doubt = cursor, doubt_at(cursor.points) if cursor else 0.0
        self._streams = np.empty((Stream.ROUNDED, 2**14), np.uint8)
        self._used = np.zeros(Stream.ROUNDED, np.int64)

    def take(self) -> list[bytes]:
        taken = [self._streams[i, :size].tobytes() for i, size in enumerate(self._used.tolist())]
        self._used.fill(0)
        return taken

    def rounded(self, values: NDArray[Any], least: int, printed: Printed) -> tuple[int, bytes]:
        """The fewest decimals, from `least` up, that keep each value's print; and the changes.

        Raises OverflowError if that takes more digits than a double holds.
        """
        values = _usual(values, float)
        largest = finite(polyline.largest_size(values))
        for decimals in range(least, 23):
            if largest * (scale := 10.0**decimals) > 1e15:
                break
            levels, changes = polyline.pack_column(values, scale)
            others = _others(printed, decimals, largest * scale >= 999_999)
            if not others or all(_print_alike(to, values, levels, scale) for to in others):
                return decimals, changes.tobytes()
        raise OverflowError

    def track(self, name: str, track: Track, printed: Printed | None) -> dict[str, Any]:
        """Its shape. `printed` is None unless it holds floats."""
        if self.cursor is None:
            raise BadState("is a track, but the lab has no cursor")
        points, (x, y) = self.cursor.points, placed(name, track, self.cursor)
        try:
            if printed is None or track.kind == "steps":
                return self._steps(points, _usual(x, float), y)
            return self._lines(points, _usual(x, float), _usual(y, float), track, printed)
        except polyline.OutOfOrder:
            raise BadState("has breakpoints that are out of order or not numbers") from None
        except polyline.OutOfRoom:
            self._streams = np.hstack([self._streams, np.empty_like(self._streams)])
            return self.track(name, track, printed)

    def _steps(self, points: Floats, x: Floats, y: NDArray[Any]) -> dict[str, Any]:
        if y.dtype.kind in "bi" or (y.dtype.kind == "u" and y.max(initial=0) < 2**63):
            try:
                self._add_steps(points, x, y)
            except OverflowError:
                pass
            else:
                return {"labels": [False, True] if y.dtype.kind == "b" else None}
        codes: dict[object, int] = {}
        places = [codes.setdefault(value, len(codes)) for value in y.flat]
        labels = [*map(plain, codes)]
        if any(isinstance(label, float) for label in labels):
            raise BadState("must step between booleans, words or integers")
        self._add_steps(points, x, np.array(places).reshape(y.shape))
        return {"labels": labels}

    def _add_steps(self, points: Floats, x: Floats, y: NDArray[Any]) -> None:
        polyline.pack_steps(self._streams, self._used, points, x, _usual(y, np.int64))

    def _lines(
        self, points: Floats, x: Floats, y: Floats, track: Track, printed: Printed
    ) -> dict[str, Any]:
        largest = finite(polyline.largest_size(y.ravel()))
        if track.decimals is not None:
            error = 10.0**-track.decimals / STEPS_IN_A_DIGIT
        elif track.error is not None:
            if not (error := float(track.error)) >= 0:
                raise BadState(f"has the error {error}, which must not be negative")
        else:
            error = 1e-6 * (largest or 1)
        # Between few knots, a line that is set more finely passes many more digits unbroken.
        straight = printed and (track.error is None or len(x) <= 8)
        finer = max(0, round(math.log10(len(points) / len(x)))) if straight else 0
        try:
            power = polyline.pack_lines(
                self._streams,
                self._used,
                points,
                self._doubt,
                x,
                y,
                largest,
                error,
                _rules(printed),
                finer,
            )
        except OverflowError:
            return self._exactly(points, *((x[::-1], y[::-1]) if x[0] > x[-1] else (x, y)))
        return {"power": power, "error": error}

    def _exactly(self, points: Floats, x: Floats, y: Floats) -> dict[str, Any]:
        """A track that steps to a label of its own at every position."""
        labels = np.ravel([np.interp(points, x, series) for series in y.T])
        self._add_steps(points, points[1:], np.arange(labels.size).reshape(-1, len(points)).T)
        return {"labels": labels.tolist(), "error": 0}


def _usual(values: NDArray[Any], kind: type) -> NDArray[Any]:
    """Contiguous and writable, since numba would compile a loop again for any other array."""
    values = np.ascontiguousarray(values, kind)
    return values if values.flags.writeable else values.copy()


@cache
def _rules(printed: Printed) -> Integers:
    return np.array(list(printed), np.int64).reshape(-1, len(DEFAULT))


@cache
def _others(printed: Printed, decimals: int, is_long: bool) -> Printed:
    """The formats that may print a value otherwise, once it is rounded to these decimals."""
    return printed - {Precision(decimals), *([] if is_long else [DEFAULT])}


def _print_alike(to: Precision, values: Floats, levels: Floats, scale: float) -> bool:
    # With no format, a value shows the decimals that it has, if that makes six digits or fewer.
    these = np.floor(abs(values) * scale) >= 999_999 if to == DEFAULT else values != 0
    return all(map(partial(_alike, to), values[these], levels[these] / scale))


def _alike(to: Precision, exact: float, kept: float) -> bool:
    if exact == kept:
        return True
    return rounded(exact, to) == rounded(kept, to) and not (to.nonzero and kept == 0)
