"""Compiled loops that reduce tracks to a few small whole numbers.

The slider has finitely many positions, so a track need only be right at those. A series is its
first level, then its breakpoints: for each, a *gap* of positions since the one before and a
*change* of level. A gap of 0 ends it, and it stays level from there on.

The levels of a line are in units of 2 × 10^power. A gap of −1 is no breakpoint: its change is
added to the power, for the level before it and those after.

`streams` has a row for each stream of tracks, of which so many bytes are `used`.

A track's `x` may rise or fall. Each series is a column of `y`. The busiest loops count in
unsigned numbers, which numba need not test for counting from the end.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lassobook.codec.compiling import compiled, kernel
from lassobook.codec.corridor import (
    LARGEST,
    MARGIN,
    SMALLEST,
    TENS,
    Corridor,
    Floats,
    Integers,
    Units,
    power_for,
    set_walls,
)
from lassobook.codec.shards import Stream
from lassobook.codec.values import LARGEST_WHOLE

Bytes = NDArray[np.uint8]

LINE_GAPS, LINE_CHANGES, STEP_GAPS, STEP_CHANGES, _ = map(int, Stream)
VARINT_BYTES = 8
NO_POWER = 999
# So many slopes are found together, since a division is slow by itself.
AT_ONCE = 32


class Fan(NamedTuple):
    """What a line from the latest breakpoint finds at each place."""

    leasts: Floats  # The least and the most slope that pass every earlier place.
    mosts: Floats
    levels: Floats  # The nearest level, in the series' first units.


class OutOfOrder(Exception):
    """A track's breakpoints neither rise nor fall."""


class OutOfRoom(Exception):
    """The streams might be too short for a track, which has not been added."""


@compiled
def largest_size(values: Floats) -> float:
    """NaN if any value is. Sizes sort as their bits do, and a maximum of integers vectorises."""
    largest = np.int64(0)
    for j in range(len(values)):
        bits = np.float64(abs(values[j])).view(np.int64)
        largest = bits if bits > largest else largest
    return float(np.int64(largest).view(np.float64))


@compiled
def pack_column(values: Floats, scale: float) -> tuple[Floats, Bytes]:
    """The values times `scale`, rounded with ties away from zero, and their changes."""
    levels, changes = np.empty(len(values)), np.empty(VARINT_BYTES * len(values), np.uint8)
    used, before = 0, 0.0
    for j in range(len(values)):
        below = np.floor(abs(values[j]) * scale)
        levels[j] = math.copysign(below + (abs(values[j]) >= (below + 0.5) / scale), values[j])
        used, before = _put(changes, used, int(levels[j] - before)), levels[j]
    return levels, changes[:used]


@compiled
def pack_steps(streams: Bytes, used: Integers, points: Floats, x: Floats, y: Integers) -> None:
    """Add the gaps and changes. Raises OverflowError if a value is too large."""
    starts, rows = np.empty(len(y), np.int64), np.empty(len(y), np.int64)
    falls, count = _falls(x), 0
    for i in range(len(y)):  # Of rows that start together, the last counts.
        start = _count_below(points, x[-i if falls else i - 1]) if i else 0
        if start < len(points):
            count += count == 0 or start > starts[count - 1]
            starts[count - 1], rows[count - 1] = start, len(x) - i if falls else i
    gaps, in_gaps = streams[STEP_GAPS], used[STEP_GAPS]
    changes, in_changes = streams[STEP_CHANGES], used[STEP_CHANGES]
    for s in range(y.shape[1]):
        _check_room(streams, in_gaps, in_changes, count)
        at = before = 0
        for i in range(count):
            level = y[np.uint64(rows[i]), s]
            if level != before or i == 0:
                if not -LARGEST_WHOLE <= level <= LARGEST_WHOLE:
                    raise OverflowError
                in_gaps = _put(gaps, in_gaps, starts[i] - at) if i else in_gaps
                in_changes = _put(changes, in_changes, level - before)
                at, before = starts[i], level
        in_gaps = _put(gaps, in_gaps, 0)
    used[STEP_GAPS], used[STEP_CHANGES] = in_gaps, in_changes


@compiled
def pack_lines(
    streams: Bytes,
    used: Integers,
    points: Floats,
    doubt: float,
    x: Floats,
    y: Floats,
    largest: float,
    error: float,
    rules: Integers,
    finer: int,
) -> int:
    """Add polylines that stay in the corridor at each of `points`, and return their first power.

    Raises OverflowError if only the exact values will do.
    """
    size, knots, falls = len(points), len(x), _falls(x)
    if not (SMALLEST < error < LARGEST and largest < LARGEST):
        raise OverflowError
    rising, heights, firsts, j = np.empty(knots), np.empty(knots), np.empty(knots, np.int64), 0
    for i in range(knots):
        rising[i] = x[knots - 1 - i if falls else i]
        while j < size and points[j] < rising[i]:
            j += 1
        firsts[i] = j
    corridor = Corridor(points, np.empty(size), np.empty(size), np.empty(size), doubt)
    fan = Fan(np.empty(size), np.empty(size), np.empty(size))
    gaps, in_gaps = streams[LINE_GAPS], used[LINE_GAPS]
    changes, in_changes = streams[LINE_CHANGES], used[LINE_CHANGES]
    units = Units(math.floor(math.log10(0.45 * error)), rules, finer)
    power = power_for(largest, units)
    for s in range(y.shape[1]):
        _check_room(streams, in_gaps, in_changes, size)
        for i in range(knots):
            heights[i] = y[np.uint64(knots - 1 - i if falls else i), s]
        count = _evaluate(points, rising, heights, firsts, corridor.values)
        set_walls(corridor, count, error, rules)
        in_gaps, in_changes = _thread(
            corridor, count, units, power, fan, gaps, in_gaps, changes, in_changes
        )
    used[LINE_GAPS], used[LINE_CHANGES] = in_gaps, in_changes
    return power


@kernel
def _check_room(streams: Bytes, in_gaps: int, in_changes: int, places: int) -> None:
    """For a series with a breakpoint, and a change of power, at every place."""
    if (in_gaps if in_gaps > in_changes else in_changes) + (VARINT_BYTES + 2) * places > len(
        streams[0]
    ):
        raise OutOfRoom


@kernel
def _thread(
    corridor: Corridor,
    count: int,
    units: Units,
    power: int,
    fan: Fan,
    gaps: Bytes,
    in_gaps: int,
    changes: Bytes,
    in_changes: int,
) -> tuple[int, int]:
    """Add a series that runs through the first `count` places of the corridor."""
    at, before, height, farthest, listed = 0, 0.0, 0.0, 0, NO_POWER
    while True:
        end, level, wanted = _land(corridor, units, fan, listed, at, height, farthest)
        reached = level * 2 * TENS[wanted]
        if end == count - 1 > 0 and reached == height:
            break
        in_gaps = _put(gaps, in_gaps, end - at) if end else in_gaps
        in_changes = _put(changes, in_changes, int(level - before))
        if level and wanted != power:
            in_gaps = _put(gaps, in_gaps, -1)
            in_changes, power = _put(changes, in_changes, wanted - power), wanted
        if end == count - 1:
            break
        at, before, height = end, level, reached
        straight = at == 0 and _runs_straight(corridor, count, units, fan, height)
        if at == 0 and not straight:  # Together they are found far more quickly than one by one.
            listed, (_, values, low, high, _) = power, corridor
            for j in range(count):
                fan.levels[j] = _level(values[j], low[j], high[j], power)
        farthest = count - 1 if straight else _fan_out(corridor, count, fan, at, height)
    return _put(gaps, in_gaps, 0), in_changes


@kernel
def _falls(x: Floats) -> bool:
    falls = len(x) > 0 and x[0] > x[-1]
    for i in range(len(x)):
        before = x[i - 1 if i else 0]
        if not (x[i] <= before if falls else x[i] >= before):
            raise OutOfOrder
    return falls


@kernel
def _count_below(points: Floats, x: float) -> int:
    first, span = 0, len(points)
    while span > 1:
        first += span // 2 if points[first + span // 2] < x else 0
        span -= span // 2
    return first + int(points[first] < x)


@kernel
def _evaluate(points: Floats, x: Floats, y: Floats, firsts: Integers, values: Floats) -> int:
    """Set the `values` of a polyline as far as they change, and return how many those are.

    `firsts` has the first position at or above each knot.
    """
    last = len(x) - 1
    while last and y[last - 1] == y[last]:
        last -= 1
    count = firsts[last] if last else 0
    for j in range(firsts[0] if last else 0):
        values[j] = y[0]
    for i in range(last):
        slope, start, height = (y[i + 1] - y[i]) / (x[i + 1] - x[i]), x[i], y[i]
        for j in range(np.uint64(firsts[i]), np.uint64(firsts[i + 1])):
            values[j] = slope * (points[j] - start) + height
    if count == len(points):
        return len(points)
    values[count] = y[last]
    return int(count) + 1


@kernel
def _runs_straight(corridor: Corridor, count: int, units: Units, fan: Fan, height: float) -> bool:
    """Whether one line will do from end to end, which is far quicker to test than to find."""
    (x, values, low, high, doubt), last = corridor, count - 1
    power = power_for(abs(values[last]), units)
    rise = _level(values[last], low[last], high[last], power) * 2 * TENS[power] - height
    slope, margin, inside = rise / (x[last] - x[0]), doubt * abs(height), rise == rise
    for i in range(1, last):
        passing = height + slope * (x[i] - x[0])
        inside &= (low[i] + margin <= passing) & (passing <= high[i] - margin)
    fan.leasts[last], fan.mosts[last] = -np.inf, np.inf
    return bool(inside)


@kernel
def _fan_out(corridor: Corridor, count: int, fan: Fan, start: int, height: float) -> int:
    """How far a straight line gets. `fan` takes the slopes that lead to each place."""
    (x, _, low, high, doubt), (leasts, mosts, _) = corridor, fan
    least, most, origin = -np.inf, np.inf, x[start]
    under, over = height - doubt * abs(height), height + doubt * abs(height)
    for first in range(start + 1, count, AT_ONCE):
        last = first + AT_ONCE if first + AT_ONCE < count else count
        for i in range(np.uint64(first), np.uint64(last)):
            share = 1 / (x[i] - origin)
            leasts[i], mosts[i] = (low[i] - under) * share, (high[i] - over) * share
        for i in range(np.uint64(first), np.uint64(last)):
            bottom, top, leasts[i], mosts[i] = leasts[i], mosts[i], least, most
            least, most = least if least > bottom else bottom, most if most < top else top
            if not least <= most:
                return np.int64(i)  # type: ignore[return-value]
    return count - 1


@kernel
def _land(
    corridor: Corridor,
    units: Units,
    fan: Fan,
    listed: int,
    start: int,
    height: float,
    farthest: int,
) -> tuple[int, float, int]:
    """The place, level and power of the next breakpoint.

    It is the farthest at which a line can reach the level nearest to the value. A line could get
    farther by scraping the corridor's wall, but the next would then be short. `listed` is the
    power of the fan's levels.
    """
    (x, values, low, high, _), (leasts, mosts, levels) = corridor, fan
    end, power = farthest, power_for(abs(values[farthest]), units)
    while True:
        i = np.uint64(end)
        level = levels[i] if power == listed else np.nan
        if level != level:
            level = _level(values[i], low[i], high[i], power)
            if level != level:
                power = power_for(abs(values[i]), units)
                level = _level(values[i], low[i], high[i], power)
        run, rise = x[i] - x[start], level * 2 * TENS[power] - height
        if (end <= start + 1) | ((leasts[i] * run <= rise) & (rise <= mosts[i] * run)):
            break
        end -= 1
    if level != level:
        raise OverflowError
    return end, level, power


@kernel
def _level(value: float, low: float, high: float, power: int) -> float:
    """The whole number of units from `low` to `high` that is nearest to `value`, or NaN."""
    level, unit = np.rint(value * 0.5 * TENS[-power]), 2 * TENS[power]
    level += (1.0 if level * unit < low else 0.0) - (1.0 if level * unit > high else 0.0)
    fits = (low <= level * unit) & (level * unit <= high) & (abs(level) < 0.05 / MARGIN)
    return level if fits else np.nan


@kernel
def _put(stream: Bytes, used: int, number: int) -> int:
    """Add a varint: seven bits a byte, low bits first, with the sign folded into the lowest."""
    rest = (number << 1) ^ (number >> 63)
    while rest > 127:
        stream[np.uint64(used)] = rest & 127 | 128
        rest >>= 7
        used += 1
    stream[np.uint64(used)] = rest
    return used + 1
