"""What may stand for a value: the numbers that are close enough to draw, and that print as it does.

Being within half a digit is not enough: 1.6353 stored as 1.632 would print as 1.63. So a corridor
ends where any of the value's formats would round the other way. A row of `rules` is a `Precision`.

The loops choose between numbers rather than branch, so the processor takes several at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lassobook.codec.compiling import kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# A share of a value that covers the rounding error of writing and reading it.
MARGIN = 1e-14
SMALLEST, LARGEST = 1e-200, 1e200
# Indexed by the power, negative or not. A double holds those from 0 to 22 exactly.
TENS = np.array([float(f"1e{power}") for power in (*range(309), *range(-309, 0))])


class Corridor(NamedTuple):
    """For each of the cursor's points, a value with the least and most that may stand for it."""

    points: Floats
    values: Floats
    low: Floats
    high: Floats
    doubt: float  # A share of a height, by which the reader's arithmetic may be off.


class Units(NamedTuple):
    coarsest: int  # The power that the error alone would allow.
    rules: Integers
    finer: int  # Digits to spare.


def doubt_at(points: Floats) -> float:
    """The reader's arithmetic rounds, and its exp() may put a point elsewhere in the last bit."""
    return MARGIN + 1e-15 * float(np.max(abs(points[1:]) / np.diff(points)))


@kernel
def set_walls(corridor: Corridor, count: int, error: float, rules: Integers) -> None:
    """Of the first `count` values. They cross where only the exact value will do."""
    _, values, low, high, doubt = corridor
    values = values[:count]
    for j in range(len(values)):  # Until the last loop, the walls are those of the sizes.
        low[j], high[j] = abs(values[j]) - error, abs(values[j]) + error
    for r in range(len(rules)):
        first = 0
        while first < len(values):
            place, floor, bottom, top = _last_digit(abs(values[first]), rules, r)
            last = first + 1 if rules[r, 1] else len(values)
            while last < len(values) and bottom <= abs(values[last]) < top:
                last += 1
            _narrow(values[first:last], low[first:last], high[first:last], place, floor)
            first = last
    for j in range(len(values)):
        least, most = low[j] + doubt * abs(low[j]), high[j] - doubt * high[j]
        low[j] = least if values[j] > 0 else -most if values[j] != 0 else 0.0
        high[j] = most if values[j] > 0 else -least if values[j] != 0 else 0.0


@kernel
def power_for(size: float, units: Units) -> int:
    """A power such that a multiple of 2 × 10^power lies in this size's corridor."""
    power, rules, finer = units
    for r in range(len(rules)):
        place = _last_digit(size, rules, r)[0]
        power = place - 1 if place <= power else power
    return power - finer if size * MARGIN < 0.01 * TENS[power - finer] else power


@kernel
def decade_of(size: float) -> int:
    """The largest power of ten that is not above a size, from its power of two."""
    twos = (np.float64(size).view(np.int64) >> 52) - 1023
    decade = twos * 30103 // 100_000
    return int(decade + (size >= TENS[decade + 1]))


@kernel
def _last_digit(size: float, rules: Integers, r: int) -> tuple[int, float, float, float]:
    """Its place, a floor for what stands in, and the span of the sizes that have the same."""
    digits, significant, whole, nonzero = rules[r, 0], rules[r, 1], rules[r, 2], rules[r, 3]
    if not significant:
        return -digits, SMALLEST if nonzero else -np.inf, 0.0, np.inf
    if not SMALLEST <= size < LARGEST:
        return 0, np.inf, 0.0, SMALLEST
    decade = decade_of(size)
    place = decade + 1 - digits
    # Below a power of ten, significant digits are ten times as fine.
    floor = (TENS[digits - 1] - 0.05) * TENS[place]
    if whole and size < 1e15:
        place = 0 if place > 0 else place
    elif whole and floor < 1e15:
        floor = 1e15
    return place, floor + MARGIN * floor, TENS[decade], TENS[decade + 1]


@kernel
def _narrow(values: Floats, low: Floats, high: Floats, place: int, floor: float) -> None:
    """Keep what rounds at this place as each value does."""
    unit, scale, inexact = TENS[place], TENS[-place], MARGIN if abs(place) > 22 else 0.0
    times, over = (unit, 1.0) if place > 0 else (1.0, scale)
    for j in range(len(values)):
        size = abs(values[j])
        tie = (np.floor(size * scale) + 0.5) * times / over
        # Only the tie is exact, so the other end keeps its distance.
        width = 0.0 if abs(size - tie) < inexact * size else unit - MARGIN * size
        least, most = (tie, tie + width) if size >= tie else (tie - width, tie)
        least = floor if floor > least else least
        low[j], high[j] = least if least > low[j] else low[j], most if most < high[j] else high[j]
