"""Stability selection (Meinshausen and Bühlmann 2010): keep what most half-samples pick early."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor, sqrt

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Mask, Matrix, Vector, as_data, as_penalties, as_positive, compiled
from .homotopy import follow_path, largest_violation
from .moments import Moments, Wide, centre
from .path import LARGEST_VIOLATION, interpolate, solve
from .penalty import PLAIN
from .screening import Solution, screened


@dataclass(frozen=True, eq=False)
class Stability:
    frequency: Vector  # the share of half-samples that picked each variable

    def selected(self, threshold: float = 0.6) -> Mask:
        if not 0 < threshold <= 1:
            raise ValueError(f"threshold is a share, above 0 and at most 1, not {threshold}")
        return self.frequency >= threshold


@dataclass(frozen=True, eq=False)
class StabilityPath:
    """Shares of the half-samples, along the path. Each matrix has a column for each variable."""

    lambdas: Vector
    active: Matrix  # a row for each λ: the variable's coefficient is nonzero there
    entered: Matrix  # a row for each λ: it has been nonzero there or above
    picked: Matrix  # row q, from 0 to p: it is among the first q to enter

    def after(self, picks: int) -> Stability:
        """What `stability_selection` gives with this many picks."""
        check_picks(picks, self.picked.shape[1])
        return Stability(self.picked[picks])


def stability_selection(
    X: ArrayLike, y: ArrayLike, picks: int, seed: int, halves: int = 100
) -> Stability:
    """Each of `halves` random half-samples picks the first `picks` variables to enter its path."""
    X, y = as_data(X, y)
    n, p = X.shape
    check_picks(picks, p)
    counts = np.zeros(p)
    for moments in half_samples(X, y, seed, halves):
        counts += earliest_nonzero(top_of_path(moments, n // 2 - 1, picks)[1], picks)[0]
    return Stability(counts / halves)


def stability_path(
    X: ArrayLike, y: ArrayLike, lambdas: ArrayLike, seed: int, halves: int = 100
) -> StabilityPath:
    """The half-samples of `stability_selection`, followed over `lambdas` and over every pick."""
    X, y = as_data(X, y)
    n, p = X.shape
    lambdas = as_penalties(lambdas)
    active, entered = np.zeros((2, lambdas.size, p))
    places = np.zeros((p + 1, p))
    for moments in half_samples(X, y, seed, halves):
        knots, coefs, _ = solve(moments, n // 2 - 1, 0.0)
        first = (coefs != 0).argmax(axis=0)  # 0 for a variable that never enters
        order = np.argsort(first, kind="stable")[np.count_nonzero(first == 0) :]
        places[np.arange(order.size) + 1, order] += 1
        entered[:, order] += lambdas[:, None] < knots[first[order] - 1]
        active += interpolate(knots, coefs, lambdas) != 0
    return StabilityPath(lambdas, active / halves, entered / halves, places.cumsum(axis=0) / halves)


def stability_bound(p: int, picks: float, threshold: float = 0.6) -> float:
    """At most picks² / ((2·threshold − 1)·p) false positives are expected.

    This needs every true zero to be as likely to be picked as every other, and the Lasso to pick
    no worse than chance.
    """
    if not 0.5 < threshold <= 1:
        raise ValueError(f"the bound needs a threshold above 0.5 and at most 1, not {threshold}")
    if not 0 <= picks <= as_positive("p", p):
        raise ValueError(f"picks must be from 0 to p={p}, not {picks}")
    return picks**2 / ((2 * threshold - 1) * p)


def stability_picks(p: int, false_positives: float, threshold: float = 0.6) -> int:
    """The most picks whose `stability_bound` is at most `false_positives`."""
    least = stability_bound(p, 1, threshold)
    # The margin keeps a bound that equals the limit from failing by a rounding error.
    picks = floor(sqrt(as_positive("false_positives", false_positives) / least) + 1e-9)
    if picks < 1:
        raise ValueError(f"even one pick has a bound of {least:.3g}; allow more false positives")
    return min(picks, p)


def check_picks(picks: int, p: int) -> None:
    if not 1 <= picks <= p:
        raise ValueError(f"stability selection needs 1 <= picks <= p={p}, not picks={picks}")


def half_samples(X: Matrix, y: Vector, seed: int, halves: int) -> Iterator[Moments]:
    """The moments of each random half of the rows."""
    n = len(X)
    if n < 4 or halves < 1:
        raise ValueError(f"stability selection needs n >= 4 and halves >= 1, not {n} and {halves}")
    rng = np.random.default_rng([seed, 4])
    for rows in rng.permuted(np.tile(np.arange(n), (halves, 1)), axis=1)[:, : n // 2]:
        yield centre(X[rows], y[rows]).moments


def top_of_path(moments: Moments, rank: int, picks: int) -> Solution:
    """Enough for `picks` variables to enter. Only many drops or ties call for all of it."""
    steps = picks + picks // 4 + 2
    if isinstance(moments, Wide):
        return screened(moments, steps, 0.0, PLAIN, lambda few, _: top_of_path(few, rank, picks))
    knots, coefs = follow_path(moments, rank, 0.0, steps)
    too_short = earliest_nonzero(coefs, picks)[1] < picks and knots[-1] > 0
    if too_short or (violation := largest_violation(moments, knots, coefs)) > LARGEST_VIOLATION:
        return solve(moments, rank, 0.0)
    return knots, coefs, violation


@compiled
def earliest_nonzero(coefs: Matrix, picks: int) -> tuple[Mask, int]:
    entered, count = np.zeros(coefs.shape[1], np.bool_), 0
    for k in range(len(coefs)):
        for j in range(entered.size):
            if count < picks and coefs[k, j] != 0 and not entered[j]:
                entered[j], count = True, count + 1
    return entered, count
