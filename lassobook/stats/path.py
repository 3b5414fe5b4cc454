"""The exact Lasso path: the minimiser of (1/2n)‖y − b₀ − Xβ‖² + λ‖β‖₁ for every λ.

With `weights` w and a `ridge` r, the penalty is λ Σ wⱼ|βⱼ| + (r/2)‖β‖².
"""

from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    Matrix,
    Vector,
    as_data,
    as_gram,
    as_penalties,
    as_penalty,
    as_vector,
    compiled,
    kernel,
)
from .basis import ZERO
from .homotopy import follow_path, largest_violation
from .moments import Centred, Moments, Wide, centre
from .penalty import PLAIN, Penalty, penalised_moments, penalty_from
from .rows import padded
from .screening import Solution, screened

# Ordinary designs come to about 1e-14. Columns that agree to seven digits come near this limit,
# because Σ cannot tell them apart.
LARGEST_VIOLATION = 1e-6
STEADYING_RIDGE = 1e-12


class OptimalityError(ArithmeticError):
    """A computed path failed its own check, so it is withheld."""


@dataclass(frozen=True, eq=False)
class Path:
    """A solution that is linear in λ between knots, and zero above the first."""

    knots: Vector  # descending from λ_max to 0, or to `until`
    coefs: Matrix  # (knots, p); exactly 0 at the knot where a variable enters or leaves
    violation: float  # of the KKT conditions at any λ, relative to ‖xⱼ‖‖y‖/n
    x_mean: Vector
    y_mean: float
    ridge: float = 0.0

    def coef(self, lam: ArrayLike) -> Vector:
        """The coefficients at one λ, shape (p,), or at m of them, shape (m, p)."""
        coefs = self.read(self.reached(lam))
        return coefs[0] if isinstance(lam, float) or np.ndim(lam) == 0 else coefs

    @property
    def largest(self) -> Vector:
        """The largest |coefficient| at each knot."""
        return largest_in_rows(self.coefs)

    def reached(self, lam: ArrayLike) -> Vector:
        """One λ or many as a vector, if the path goes down to them."""
        lambdas = as_penalties(lam)
        if (lowest := lambdas[lambdas.argmin()]) < self.knots[-1]:
            raise ValueError(f"this path stops at until={self.knots[-1]}, above lambda={lowest}")
        return lambdas

    def read(self, lambdas: Vector) -> Matrix:
        """The coefficients at values of λ that `reached` has checked."""
        return interpolate(self.knots, self.coefs, lambdas)

    @overload
    def intercept(self, lam: float) -> float: ...
    @overload
    def intercept(self, lam: Vector) -> Vector: ...
    def intercept(self, lam: float | Vector) -> float | Vector:
        """The unpenalised b₀ that goes with `coef(lam)`."""
        intercept: Vector = self.y_mean - (self.coef(lam) * self.x_mean).sum(axis=-1)
        return intercept


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    until: float = 0.0,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
) -> Path:
    """The path for X (n, p) and y (n,), from λ_max down to `until`.

    Columns are centred, never rescaled. Where the solution is not unique, as with duplicate
    columns, this is one of the solutions.
    """
    X, y = as_data(X, y)
    return path_of(centre(X, y), as_penalty(until), penalty_from(weights, ridge, X.shape[1]))


def path_of(data: Centred, until: float = 0.0, penalty: Penalty = PLAIN) -> Path:
    (n, p), means = data.X.shape, data.means
    solution = solve(data.moments, n - 1, until, penalty)
    return Path(*solution, means[:p], float(means[p]), penalty.ridge)


def gram_path(
    gram: ArrayLike,
    xty: ArrayLike,
    until: float = 0.0,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
) -> Path:
    """The path from Σ = XᵀX/n and Xᵀy/n alone. Without noise, `xty` is Σβ."""
    gram = as_gram(gram)
    p = len(gram)
    xty = as_vector("xty", xty, p, "column of gram")
    penalty = penalty_from(weights, ridge, p)
    if np.linalg.eigvalsh(gram)[0] < -1e-10 * np.abs(gram).max():
        raise ValueError("gram is not positive semidefinite: no data has these correlations")
    moments = np.zeros((p + 1, padded(p + 1)))
    moments[:p, :p], moments[:p, p], moments[p, :p] = gram, xty, xty
    # yᵀy/n only sets the scale of rounding errors, so its lower bound will do.
    varies = gram.diagonal() > 0
    moments[p, p] = np.max(xty[varies] ** 2 / gram.diagonal()[varies], initial=0.0)
    return Path(*solve(moments, p, as_penalty(until), penalty), np.zeros(p), 0.0, penalty.ridge)


def solve(moments: Moments, rank: int, until: float, penalty: Penalty = PLAIN) -> Solution:
    """A path that has passed the optimality check."""
    if isinstance(moments, Wide):
        return screened(moments, rank, until, penalty, lambda few, on: solve(few, rank, until, on))
    scales, ridge = penalty
    if scales is not None:
        # A ridge makes the columns independent, however few the rows.
        rank = scales.size if ridge else rank
        knots, coefs, violation = solve(penalised_moments(moments, scales, ridge), rank, until)
        return knots, coefs * scales, violation
    knots, coefs, violation = attempt(moments, moments, rank, until)
    if violation > LARGEST_VIOLATION:
        # Rounding has left Σ indefinite along near-duplicate columns. A trace of ridge mends that,
        # and the result is still judged against the problem as given.
        p = len(moments) - 1
        steadied = moments.copy()
        steadied[range(p), range(p)] *= 1 + STEADYING_RIDGE
        knots, coefs, violation = attempt(steadied, moments, p, until)
    if violation > LARGEST_VIOLATION:
        raise OptimalityError(
            f"the Lasso path misses the optimality (KKT) conditions by {violation:.1e}; "
            "look for columns that are almost, but not exactly, combinations of others"
        )
    return knots, coefs, violation


def attempt(followed: Matrix, judge: Matrix, rank: int, until: float) -> Solution:
    """Follow a path with ever more room. One that goes in circles has an infinite violation."""
    p = len(followed) - 1
    usual = usual_steps(rank, p)
    for room in (usual, 4 * usual + p, 32 * usual + 8 * p):
        knots, coefs = follow_path(followed, rank, until, room)
        if knots[-1] <= until:
            return knots, coefs, largest_violation(judge, knots, coefs)
    return knots, coefs, np.inf


@kernel
def usual_steps(rank: int, p: int) -> int:
    return 3 * min(rank, p) + 16


@kernel
def knot_below(knots: Vector, lam: float, guess: int) -> int:
    """The first knot that is not above λ. The search starts from `guess`."""
    below = guess
    while below > 0 and knots[below - 1] <= lam:
        below -= 1
    while knots[below] > lam:
        below += 1
    return below


@kernel
def between_knots(knots: Vector, lam: float, guess: int) -> tuple[int, int, float]:
    """The knots below and above λ, and its share of the way up."""
    below = knot_below(knots, lam, guess)
    above = max(below - 1, 0)
    return below, above, (lam - knots[below]) / (knots[above] - knots[below]) if below else 0.0


@compiled
def interpolate(knots: Vector, values: Matrix, lambdas: Vector) -> Matrix:
    """The rows of `values`, one for each knot, joined by straight lines and read at `lambdas`."""
    result = np.empty((lambdas.size, values.shape[1]))
    below = ZERO
    for i, lam in enumerate(lambdas):
        below, above, share = between_knots(knots, lam, below)
        for j in range(values.shape[1]):
            result[i, j] = (1 - share) * values[below, j] + share * values[above, j]
    return result


@compiled
def largest_in_rows(values: Matrix) -> Vector:
    """Sizes sort as their bits do, and a maximum of integers vectorises."""
    largest = np.empty(len(values))
    for k in range(len(values)):
        most = ZERO
        for j in range(values.shape[1]):
            most = max(most, int(np.float64(abs(values[k, j])).view(np.int64)))
        largest[k] = np.int64(most).view(np.float64)
    return largest
