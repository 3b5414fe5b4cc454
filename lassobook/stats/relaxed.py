"""The relaxed Lasso (Meinshausen 2007): let the Lasso choose, then undo its shrinkage.

As in glmnet, the fit is γ · Lasso + (1 − γ) · least squares on the Lasso's active set. Between two
knots the Lasso is that least-squares fit less λΣ_AA⁻¹s, so the relaxed fit is the same straight
line, read at γλ.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, as_data, as_penalties, as_penalty, compiled
from .basis import ZERO
from .crossval import CrossValidation, rows_by_fold, validate
from .moments import Centred, Moments, centre
from .path import Path, interpolate, knot_below, path_of, solve
from .penalty import Penalty

SHORTEST_LINE = 1e-4  # as a share of λ; to extend a shorter one would magnify its rounding errors


@dataclass(frozen=True, eq=False, kw_only=True)
class RelaxedPath(Path):
    """`coef` and `intercept` give the relaxed fit, which jumps at the knots.

    `knots` and `coefs` are those of the plain Lasso that chooses its variables.
    """

    gamma: float
    moments: Moments

    def read(self, lambdas: Vector) -> Matrix:
        return relax(self.moments, self.knots, self.coefs, lambdas, self.gamma)


class RelaxedLasso(NamedTuple):
    cv: CrossValidation
    path: RelaxedPath


def relaxed_path(
    X: ArrayLike, y: ArrayLike, until: float = 0.0, *, gamma: float = 0.0
) -> RelaxedPath:
    """The relaxed fit at every λ. `gamma` is 0 for a full refit, and 1 for the plain Lasso."""
    return relaxed_path_of(centre(*as_data(X, y)), as_penalty(until), gamma)


def relaxed_path_of(data: Centred, until: float, gamma: float) -> RelaxedPath:
    if not 0 <= gamma <= 1:
        raise ValueError(f"gamma must be from 0 (least squares) to 1 (the Lasso), not {gamma}")
    return RelaxedPath(**vars(path_of(data, until)), gamma=float(gamma), moments=data.moments)


def relaxed_lasso(
    X: ArrayLike, y: ArrayLike, folds: ArrayLike, lambdas: ArrayLike, *, gamma: float = 0.0
) -> RelaxedLasso:
    """The relaxed path, and its held-out error when each fold chooses and refits for itself."""
    data = centre(*as_data(X, y))
    held_out, lambdas = rows_by_fold(folds, len(data.X)), as_penalties(lambdas)
    path, descending = relaxed_path_of(data, 0.0, gamma), -np.sort(-lambdas)

    def fit(moments: Moments, rank: int, _: Indices) -> tuple[Vector, Matrix]:
        knots, coefs, _violation = solve(moments, rank, float(descending[-1]))
        return descending, relax(moments, knots, coefs, descending, path.gamma)

    return RelaxedLasso(validate(data, held_out, lambdas, fit), path)


def relax(moments: Moments, knots: Vector, coefs: Matrix, lambdas: Vector, gamma: float) -> Matrix:
    relaxed, doubtful = extend_lines(knots, coefs, lambdas, gamma)
    for i in doubtful:
        lasso = interpolate(knots, coefs, lambdas[i : i + 1])[0]
        refit = solve(moments, lasso.size, 0.0, Penalty(1.0 * (lasso != 0)))[1][-1]
        relaxed[i] = gamma * lasso + (1 - gamma) * refit
    return relaxed


@compiled
def extend_lines(
    knots: Vector, coefs: Matrix, lambdas: Vector, gamma: float
) -> tuple[Matrix, Indices]:
    """Each λ's line read at γλ, and the positions in `lambdas` where that is not the answer.

    There the line is too short, or λ is the very knot at which one of its variables leaves.
    """
    result, doubtful = np.zeros((lambdas.size, coefs.shape[1])), np.empty(lambdas.size, np.int64)
    below, count = ZERO, 0
    for i, lam in enumerate(lambdas):
        below = knot_below(knots, lam, below)
        if below == 0:
            continue
        upper, lower, length = coefs[below - 1], coefs[below], knots[below - 1] - knots[below]
        share, leaves = (gamma * lam - knots[below]) / length, False
        for j in range(lower.size):
            result[i, j] = lower[j] + share * (upper[j] - lower[j])
            leaves |= (upper[j] != 0) & (lower[j] == 0)
        if length < SHORTEST_LINE * lam or (leaves and lam == knots[below]):
            doubtful[count], count = i, count + 1
    return result, doubtful[:count]
