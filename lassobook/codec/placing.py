"""Find where on the cursor each row of a track belongs, or say why that cannot be right."""

import re
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lassobook.codec.corridor import Floats
from lassobook.errors import BadState
from lassobook.lab import Cursor, Track

# np.exp and math.exp may differ in the last bits, and still mean the same step of the cursor.
SAME_POINT = 1e-12
_PENALTY = re.compile("(?i)lam|alpha|penalt")
_COEFFICIENTS = re.compile(r"(?i).*\.(coef|coefficient|beta|weight|path)s?")


def placed(name: str, track: Track, cursor: Cursor) -> tuple[Floats, NDArray[Any]]:
    """Its breakpoints, and its values with a column for each series."""
    x, y = track.x, track.y
    if x is None:
        y = _rows(y, len(cursor.points), "one for each step of the cursor")
        _check_direction(name, y, cursor)
    elif x.ndim != 1:
        raise BadState(f"needs a flat list of places, but that has the shape {x.shape}")
    elif track.kind == "steps":
        return x, _rows(y, len(x) + 1, "one more than it has breakpoints")
    elif track.kind == "linear":
        return x, _rows(y, len(x), "one for each breakpoint")
    else:
        y = _resampled(x, _rows(y, len(x), "one for each of at="), cursor)
    return cursor.points if y.dtype.kind == "f" else cursor.points[1:], y


def _rows(y: NDArray[Any], needed: int, each: str) -> NDArray[Any]:
    if y.ndim in (1, 2) and len(y) == needed > 0:
        return y[:, None] if y.ndim == 1 else y
    if y.ndim == 2 and y.shape[1] == needed > 0:
        raise BadState(
            f"is transposed: it has the shape {y.shape}, and needs {needed} rows, {each}. Add .T"
        )
    raise BadState(f"needs {max(needed, 1)} values or rows, {each}, but has the shape {y.shape}")


def _resampled(at: Floats, y: NDArray[Any], cursor: Cursor) -> NDArray[Any]:
    """A row for each step of the cursor, from rows that belong to `at`."""
    points, (at, first) = cursor.points, np.unique(at, return_index=True)
    if not np.isfinite(at).all():
        raise BadState("has values in at= that are not numbers")
    if cursor.exp and at[0] < 0:
        raise BadState(f'needs values of "{cursor.exp}" in at=, not their logarithms')
    if at[-1] < points[0] or at[0] > points[-1]:
        raise BadState(
            f"has at= from {at[0]:g} to {at[-1]:g}, which the cursor never reaches: "
            f"it runs from {points[0]:g} to {points[-1]:g}"
        )
    y, nearest = y[first], ((at[:-1] + at[1:]) / 2).searchsorted(points, "right")
    rows = y[nearest]
    if y.dtype.kind == "f":
        between = ~np.isclose(at[nearest], points, rtol=SAME_POINT, atol=0)
        for column, series in zip(rows.T, y.T, strict=True):
            column[between] = np.interp(points[between], at, series)
    return rows


def _check_direction(name: str, y: NDArray[Any], cursor: Cursor) -> None:
    """Solvers return a path from the largest penalty down, whatever order they were asked in.

    A right track may fill up as the penalty grows, as the bias of thresholding does. So only
    coefficients that are all zero under the least penalty are refused, and a doubt is a warning.
    """
    if y.dtype.kind != "f" or y.shape[1] < 2 or not _PENALTY.search(f"{cursor.name} {cursor.exp}"):
        return
    fills = np.count_nonzero(y[0]) < np.count_nonzero(y[-1]) and abs(y[0]).sum() < abs(y[-1]).sum()
    # A penalised fit moves even while its list stands still, and shares stay within 0 and 1.
    moves = (np.diff(y, axis=0).any(axis=1) & ~np.diff(y != 0, axis=0).any(axis=1)).any()
    if not (fills and moves) or (y.min() >= 0 and y.max() <= 1):
        return
    doubt = (
        "looks mirrored: it has more zeros at the smallest penalty than at the largest, and "
        "scikit-learn returns a path from the largest down. Say where its rows belong, as in "
        "Track.sampled(coefs.T, at=alphas), or at=cursor.points if they are in rising order"
    )
    if cursor.exp and _COEFFICIENTS.fullmatch(name) and not y[0].any():
        raise BadState(doubt)
    warnings.warn(f'"{name}" {doubt}.', stacklevel=1)
