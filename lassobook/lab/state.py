"""What a lab computes for one setting and seed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lassobook.errors import BadState
from lassobook.lab.controls import Cursor


@dataclass(slots=True)
class Track:
    """A function of the cursor. Make one with `linear`, `steps`, `sampled` or `sample`.

    `y` has one dimension for a single value, or one column for each row of a `Table`.
    It prints as its exact value does: `error` and `decimals` bound only what is drawn.
    """

    kind: Literal["linear", "steps", "sampled"]
    x: NDArray[np.float64] | None  # None for the cursor's own points.
    y: NDArray[Any]
    error: float | None = None
    decimals: int | None = None

    @staticmethod
    def linear(x: ArrayLike, y: ArrayLike, *, error: float | None = None) -> "Track":
        """Straight between the points (x[i], y[i]), and level beyond them.

        `x` may rise or fall. What is drawn stays within `error` of this, by default a
        millionth of the largest value, and is exactly zero wherever this is.
        """
        return Track("linear", _floats(x), _floats(y), error=error)

    @staticmethod
    def steps(x: ArrayLike, y: ArrayLike) -> "Track":
        """y[0] until x[0], then y[1] until x[1], and so on, so `y` is one longer than `x`.

        `x` may rise or fall, and at a breakpoint the track takes the value from above it. A
        lone breakpoint counts as rising. The values are integers, booleans or words.
        """
        return Track("steps", _floats(x), array(y))

    @staticmethod
    def sampled(
        y: ArrayLike, *, at: ArrayLike | None = None, decimals: int | None = None
    ) -> "Track":
        """One value, or one row of values, for each of `at`: by default the rising `cursor.points`.

        `at` may have any order and spacing. Between its values floats run straight and the rest
        take the nearest; beyond them the track is level.

        Integers, booleans and words are published exactly. Other numbers are drawn right to
        `decimals`; by default they are within a millionth of the largest.
        """
        return Track("sampled", None if at is None else _floats(at), array(y), decimals=decimals)

    @staticmethod
    def sample(
        function: Callable[[float], Any], cursor: Cursor, *, decimals: int | None = None
    ) -> "Track":
        """`sampled`, from a function that is called at each of `cursor.points`."""
        return Track.sampled([function(x) for x in cursor.points.tolist()], decimals=decimals)


@dataclass(slots=True)
class Rounded:
    """A column of numbers that is drawn to so many decimals, which makes the site smaller.

    It keeps more if a format needs them. With no format, it prints those that it keeps.
    """

    values: ArrayLike
    decimals: int


class Table(dict[str, Any]):
    """Named columns of one length. Each is a list, an array, `Rounded` or a `Track`."""


class State(dict[str, Any]):
    """Named values, tracks and tables. A value is a number, a boolean, words or None."""


def array(values: ArrayLike, *, numbers: bool = False) -> NDArray[Any]:
    """`np.asarray`, which by itself drops masks, counts dates and rounds large integers."""
    if type(values) is np.ndarray and values.dtype.kind in "bif":
        return values
    parts = values if isinstance(values, list | tuple) else [values]
    if parts is values and {*map(type, parts)} in ({float}, {bool}, {str}):
        return np.array(values)
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise BadState("masked values fit only in a plain column, where they are not available")
    made = np.asarray(values)
    if made.dtype.kind == "m" or (numbers and made.dtype.kind in "Mc"):
        raise BadState(f"{made.dtype} is no plain number; convert it, in a unit of your choice")
    if made.dtype.kind == "f" and parts is values and abs(made).max(initial=0) >= 2**63:
        whole = np.array(values, object)
        return whole if all(isinstance(value, int) for value in whole.flat) else made
    return made


def _floats(values: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(array(values, numbers=True), float)
