"""Solve a wide problem on a few of its columns, and prove that no other would have entered.

With far more columns than rows, most never come near the bound |correlation| ≤ λ, and Σ would cost
many times the path. The solver treats each column by itself, so leaving those out changes no bit of
a well-conditioned path. BLAS only judges which they are.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from .arrays import Indices, Matrix, Vector
from .homotopy import ROUNDING, follow_path
from .moments import Wide
from .penalty import Penalty, penalised_moments

# Knots, coefficients and violation.
Solution = tuple[Vector, Matrix, float]

SCOUTS = (0.25, 0.6, 1.2)  # The steps of each unchecked run, for each variable that can be active.
SPARE = 3  # The columns that are kept for each of those.
TOUCHING = 1 - 1e-6  # Not 1, so that the solver sees every column of a tie.
NEAR = 0.85  # When a column touches the bound, those that come this near are taken in with it.
STRIDE = 12  # Knots from one at which every correlation is worked out to the next.
MOST_ROUNDING = 1e-9


def screened(
    data: Wide,
    rank: int,
    until: float,
    penalty: Penalty,
    fit: Callable[[Matrix, Penalty], Solution],
) -> Solution:
    """What `fit` would give on all the columns. `rank` and `until` say how far it goes."""
    screen = Screen(data, penalty)
    columns = screen.scout(min(rank, len(data.y)), until)
    while True:
        knots, coefs, violation = fit(data.moments_of(columns), penalty.of(columns))
        rounding = float(np.clip(10 * violation, ROUNDING, MOST_ROUNDING))
        nearness = screen.prove(columns, knots, coefs, rounding)
        if nearness.max() <= TOUCHING:
            whole = np.zeros((len(knots), len(nearness)))
            whole[:, columns] = coefs
            return knots, whole, max(violation, rounding)
        more = min(len(columns), int((nearness > NEAR).sum()))
        columns = np.union1d(columns, largest(nearness, more))


class Screen:
    """A column's *nearness* is its weighted |correlation| over λ, so above 1 it must enter."""

    def __init__(self, data: Wide, penalty: Penalty) -> None:
        self.data, self.penalty, X = data, penalty, data.X
        self.scales = np.ones(X.shape[1]) if penalty.scales is None else penalty.scales
        self.lengths = np.sqrt(np.einsum("ij,ij->j", X, X)) * self.scales
        self.units = self.lengths * (np.linalg.norm(data.y) / len(X))  # Those of a violation.

    def scout(self, rank: int, until: float) -> Indices:
        """Guess the columns that matter, from ever longer stretches of the path."""
        data, ridge, scales = self.data, self.penalty.ridge, self.scales
        nearness = abs(data.y @ data.X) * scales
        for share in SCOUTS:
            steps = int(share * rank) + 1
            columns = largest(nearness, SPARE * min(steps, rank + 1))
            moments = penalised_moments(data.moments_of(columns), scales[columns], ridge)
            knots, coefs = follow_path(moments, len(columns) if ridge else rank, until, steps)
            some = slice(None, None, -3 * STRIDE)
            residuals = self.residuals(columns, coefs[some] * scales[columns])
            nearness = self.nearness(residuals, knots[some], MOST_ROUNDING).max(axis=0)
            nearness[columns[coefs.any(axis=0)]] = np.inf
            if knots[-1] <= until:
                break
        return largest(nearness, len(columns))

    def prove(self, columns: Indices, knots: Vector, coefs: Matrix, rounding: float) -> Vector:
        """The other columns' greatest nearness. If any touches the bound, one is shown to.

        Every correlation is worked out at a few knots. Between two of those the residual stays
        close to a straight line, so only the columns that are near at either end can touch.
        """
        residuals, last = self.residuals(columns, coefs), len(knots) - 1
        marks = [*range(0, last, STRIDE), last]
        at_marks = self.nearness(residuals[marks], knots[marks], rounding)
        at_marks[:, columns] = -np.inf
        greatest: Vector = at_marks.max(axis=0)
        if greatest.max() > TOUCHING:
            return greatest
        for i, (top, bottom) in enumerate(pairwise(marks)):
            between, lambdas = residuals[top + 1 : bottom], knots[top + 1 : bottom]
            share = (lambdas[:, None] - knots[bottom]) / (knots[top] - knots[bottom])
            line = share * residuals[top] + (1 - share) * residuals[bottom]
            bend = (np.linalg.norm(between - line, axis=1) / lambdas).max(initial=0)
            reach = at_marks[i : i + 2].max(axis=0) + bend * self.lengths
            near = np.flatnonzero(reach > TOUCHING)
            inside = self.nearness(between, lambdas, rounding, near).max(axis=0, initial=0)
            greatest[near] = np.maximum(greatest[near], inside)
        return greatest

    def residuals(self, columns: Indices, coefs: Matrix) -> Matrix:
        """Over n, with a row for each of `coefs`."""
        return (self.data.y - coefs @ self.data.X[:, columns].T) / len(self.data.y)

    def nearness(
        self,
        residuals: Matrix,
        lambdas: Vector,
        rounding: float,
        which: Indices | slice = slice(None),
    ) -> Matrix:
        """At each of `lambdas`, with the bound raised by a violation of `rounding`."""
        bounds = lambdas[:, None] + (rounding * self.units[which] + np.finfo(float).tiny)
        nearness: Matrix = abs(residuals @ self.data.X[:, which]) * self.scales[which] / bounds
        return nearness


def largest(values: Vector, count: int) -> Indices:
    """The places of so many, in order."""
    return np.sort(np.argpartition(values, -count)[-count:])
