"""Follow the Lasso's solution from λ_max down, one knot at a time.

Between knots each variable has one `value` that is linear in λ: its coefficient if it is active,
its correlation with the residual if not. It also has a *slack*, the room left before the
coefficient reaches 0 or the correlation reaches ±λ. The next knot is where a slack runs out.

At a tie, the direction is a small sign-constrained least-squares problem. Steps of length zero
that always switch the lowest-numbered offender solve it (Murty's rule), so ties need no code of
their own.
"""

import numpy as np

from .arrays import Matrix, Vector, compiled, kernel
from .basis import (
    SAFE_PIVOT,
    ZERO,
    ActiveSet,
    add_column,
    distance_from_span,
    empty_active_set,
    refine_slope,
    remove_column,
)
from .rows import BAND, add_fits, aligned

ROUNDING = 1e-12  # A slack below this, in units of y and of its own column, counts as zero.


@kernel
def set_noise(noise: Vector, sign: Vector, lengths: Vector, p: int) -> None:
    """The size below which each variable's value is only rounding error."""
    for j in range(p):
        noise[j] = ROUNDING * lengths[p] * (lengths[j] if sign[j] == 0 else 1 / lengths[j])


@kernel
def first_largest(values: Vector) -> int:
    """argmax of values ≥ 0. Their bits sort as they do, and a maximum of integers vectorises."""
    bits, largest = values.view(np.int64), 0
    for j in range(bits.size):
        largest = max(largest, bits[j])
    first = bits.size
    for j in range(bits.size):
        first = min(first, j if bits[j] == largest else bits.size)
    return first


@kernel
def next_event(active: ActiveSet, value: Vector, noise: Vector, lam: float) -> tuple[int, float]:
    """The next variable to enter or leave and its λ, which is 0 if the path runs straight there."""
    sign, slope, share = active.sign, active.slope, active.spare
    for j in range(value.size):
        s, now, change, floor = sign[j], value[j], lam * slope[j], noise[j]
        side = 1.0 if now > change else -1.0
        slack = lam - side * now if s == 0 else s * now
        overdraft = abs(now - change) if s == 0 else -s * (now + change)  # minus the slack at λ = 0
        slack = slack if slack > floor else 0.0
        share[j] = overdraft / (slack + overdraft) if overdraft > floor else 0.0
    first = first_largest(share)
    return first, lam * share[first]


@kernel
def advance(active: ActiveSet, value: Vector, step: float) -> None:
    sign, slope = active.sign, active.slope
    for j in range(value.size):
        value[j] += (-step if sign[j] == 0 else step) * slope[j]


@kernel
def record(coef: Vector, sign: Vector, value: Vector, noise: Vector) -> None:
    for j in range(coef.size):
        now = value[j]
        coef[j] = now if sign[j] * now > noise[j] else 0.0


@compiled
def follow_path(moments: Matrix, rank: int, until: float, room: int) -> tuple[Vector, Matrix]:
    """The knots from λ_max down to `until` and the coefficients at each.

    At most `rank` columns are active at once. If `room` steps do not reach `until`, the last knot
    returned lies above it.
    """
    p, width = len(moments) - 1, moments.shape[1]
    knots, coefs = np.empty(room + 1), np.empty((room + 1, p))
    active = empty_active_set(min(rank, p), width)
    sign, value, lengths, noise = active.sign, np.zeros(width), np.zeros(width), np.zeros(width)
    for j in range(p + 1):
        lengths[j] = np.sqrt(moments[j, j])
    noise[p:] = np.inf
    set_noise(noise, sign, lengths, p)
    lam = until
    for j in range(p):
        value[j] = moments[p, j]
        if abs(value[j]) > noise[j]:
            lam = max(lam, abs(value[j]))
    size, last = ZERO, 0
    knots[0], coefs[0] = lam, 0.0
    for _ in range(room):
        if lam <= until:
            break
        j, at = next_event(active, value, noise, lam)
        entering = at > until and sign[j] == 0
        distance = distance_from_span(active, size, moments, j) if entering else 0.0
        if entering and distance == 0:
            noise[j] = np.inf  # It adds nothing to the span, so pass over it until a column leaves.
            continue
        side = 1.0 if value[j] > lam * active.slope[j] else -1.0
        at = max(at, until)
        if at < lam:
            advance(active, value, lam - at)
            lam, last = at, last + 1
            knots[last] = lam
            record(coefs[last], sign, value, noise)
        if entering:
            add_column(active, size, moments, j, side, distance)
            size += 1
            value[j], noise[j] = 0.0, ROUNDING * lengths[p] / lengths[j]
        elif at > until:
            coefs[last, j], value[j] = 0.0, sign[j] * lam
            size = remove_column(active, size, moments, j)
            set_noise(noise, sign, lengths, p)
        if active.least_pivot[0] < SAFE_PIVOT:
            refine_slope(active, size, moments)
    return knots[: last + 1], coefs[: last + 1]


@compiled
def largest_violation(moments: Matrix, knots: Vector, coefs: Matrix) -> float:
    """How far the path is from the optimality (KKT) conditions, relative to ‖xⱼ‖‖y‖/n.

    Correlations are computed afresh at every knot. A variable that is nonzero at a neighbouring
    knot must sit on its bound too, which extends the proof to every λ in between.
    """
    p, width = len(moments) - 1, moments.shape[1]
    fitted = aligned(min(BAND, len(knots)), width)
    worst, used = np.zeros(p), np.empty(p, np.int64)
    for k, lam in enumerate(knots):
        if k % BAND == 0:
            fitted.fill(0.0)
            add_fits(fitted, coefs[k : k + BAND], moments, used)
        before, here, after = coefs[max(k - 1, 0)], coefs[k], coefs[min(k + 1, len(knots) - 1)]
        for j in range(p):
            correlation = moments[p, j] - fitted[k % BAND, j]
            positive = (before[j] > 0) | (here[j] > 0) | (after[j] > 0)
            negative = (before[j] < 0) | (here[j] < 0) | (after[j] < 0)
            low, high = lam if positive else -lam, -lam if negative else lam
            excess = max(low - correlation, correlation - high)
            worst[j] = max(worst[j], excess if excess == excess else np.inf)
    largest = 0.0
    for j in range(p):
        if worst[j] > 0:
            relative = worst[j] / (np.sqrt(moments[j, j]) * np.sqrt(moments[p, p]))
            largest = max(largest, relative if relative == relative else np.inf)
    return largest
