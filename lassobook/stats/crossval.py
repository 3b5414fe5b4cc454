"""K-fold cross-validation of the exact path, by glmnet's conventions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Indices, Matrix, Vector, as_data, as_penalties, compiled
from .basis import ZERO
from .homotopy import follow_path, largest_violation
from .moments import Centred, Moments, Wide, add_products, centre
from .path import LARGEST_VIOLATION, Path, between_knots, path_of, solve, usual_steps
from .penalty import PLAIN, Penalty, penalty_from
from .rows import add_fits, add_rows, aligned, aligned_zeros, padded

# If a column keeps less than this share of its variance, subtraction has cancelled its digits.
SMALLEST_SHARE = 1e-2

# From a training set's moments, its rank and the rows held out of it, to knots and coefficients.
Fitter = Callable[[Moments, int, Indices], tuple[Vector, Matrix]]


class CrossValidation(NamedTuple):
    lambdas: Vector  # in the order given
    mean: Vector  # held-out mean squared error, folds weighted by their size
    se: Vector  # √(Σ w (error − mean)² / (K − 1))
    lambda_min: float  # the largest λ with the smallest mean
    lambda_1se: float  # the largest λ whose mean is within one se of that
    least: float  # the mean at lambda_min


class CVLasso(NamedTuple):
    cv: CrossValidation
    path: Path


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    folds: ArrayLike,
    lambdas: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
) -> CrossValidation:
    """Held-out error at each of `lambdas`. `folds` is a number, or one label for each row.

    Each training set is centred again, and not rescaled. `weights` and `ridge` are the same in
    every fold, so they must not come from y: `adaptive_lasso` makes its weights inside the folds.
    """
    return _plain(centre(*as_data(X, y)), folds, lambdas, weights, ridge)[0]


def cv_lasso(
    X: ArrayLike,
    y: ArrayLike,
    folds: ArrayLike,
    lambdas: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
) -> CVLasso:
    """`cross_validate` and `lasso_path` together, which is quicker than each by itself."""
    data = centre(*as_data(X, y))
    cv, penalty = _plain(data, folds, lambdas, weights, ridge)
    return CVLasso(cv, path_of(data, 0.0, penalty))


def _plain(
    data: Centred, folds: ArrayLike, lambdas: ArrayLike, weights: ArrayLike | None, ridge: float
) -> tuple[CrossValidation, Penalty]:
    n, p = data.X.shape
    lambdas, penalty = as_penalties(lambdas), penalty_from(weights, ridge, p)
    until = float(lambdas[lambdas.argmin()])

    def fit(moments: Moments, rank: int, _: Indices) -> tuple[Vector, Matrix]:
        return solve(moments, rank, until, penalty)[:2]

    plain_until = until if penalty is PLAIN else None
    return validate(data, rows_by_fold(folds, n), lambdas, fit, plain_until), penalty


def validate(
    data: Centred,
    held_out: list[Indices],
    lambdas: Vector,
    fit: Fitter,
    plain_until: float | None = None,
) -> CrossValidation:
    """Cross-validate any method that fits a path to a training set.

    If it is the plain Lasso down to `plain_until`, `fit` is needed only where a fold is hard.
    """
    X, _, table, _, everything = data
    errors, weights = np.empty((len(held_out), lambdas.size)), np.empty(len(held_out))
    for fold, held in enumerate(held_out):
        weights[fold] = held.size / len(X)
        if (
            plain_until is not None
            and not isinstance(everything, Wide)
            and easy_fold(
                errors[fold], everything, table, held, lambdas, plain_until, LARGEST_VIOLATION
            )
        ):
            continue
        moments, means = training_set(data, held)
        knots, coefs = fit(moments, len(X) - held.size - 1, held)
        held_out_errors(errors[fold], table, held, means, knots, coefs, lambdas)
    return CrossValidation(lambdas, *summarise(errors, weights, lambdas))


def training_set(data: Centred, held: Indices) -> tuple[Moments, Vector]:
    """The moments of the other rows, and their means in the table."""
    X, y, table, _, everything = data
    if not isinstance(everything, Wide):
        moments, means, accurate = moments_without(everything, table, held)
        if accurate:
            return moments, means
    afresh = centre(np.delete(X, held, axis=0), np.delete(y, held))
    return afresh.moments, np.delete(table, held, axis=0).mean(axis=0)


@compiled
def easy_fold(
    errors: Vector,
    everything: Matrix,
    table: Matrix,
    held: Indices,
    lambdas: Vector,
    until: float,
    limit: float,
) -> bool:
    """Set a fold's errors in one call, if its first attempt passes the optimality check."""
    moments, means, accurate = moments_without(everything, table, held)
    if not accurate:
        return False
    rank = len(table) - held.size - 1
    knots, coefs = follow_path(moments, rank, until, usual_steps(rank, len(moments) - 1))
    if not (knots[-1] <= until and largest_violation(moments, knots, coefs) <= limit):
        return False
    held_out_errors(errors, table, held, means, knots, coefs, lambdas)
    return True


def fold_labels(folds: ArrayLike, n: int) -> NDArray[Any]:
    """One label for each row. A number K deals the rows out in turn: row i goes to fold i mod K."""
    labels = np.asarray(folds)
    if labels.ndim == 0:
        if labels.dtype.kind not in "iu" or not 2 <= labels <= n:
            raise ValueError(f"folds must be a whole number from 2 to the {n} rows, not {folds!r}")
        return np.arange(n) % int(labels)
    if labels.shape != (n,):
        raise ValueError(f"folds needs one label for each of {n} rows, not shape {labels.shape}")
    return labels


def rows_by_fold(folds: ArrayLike, n: int) -> list[Indices]:
    return group_rows(tuple(fold_labels(folds, n).tolist()))


@lru_cache(maxsize=8)  # A grid uses the same folds for state after state.
def group_rows(labels: tuple[Any, ...]) -> list[Indices]:
    if any(label != label for label in labels):
        raise ValueError("folds holds NaN; give every row a fold")
    names, array = sorted(set(labels)), np.array(labels)
    if len(names) < 2:
        raise ValueError("folds must hold at least two different labels")
    return [np.flatnonzero(array == name) for name in names]


@compiled
def moments_without(
    everything: Matrix, table: Matrix, held: Indices
) -> tuple[Matrix, Vector, bool]:
    """The training rows' moments and means, by subtraction, and whether that was accurate."""
    n, width = table.shape
    kept = n - held.size
    moments = aligned(len(everything), width)
    means, weights = np.zeros(width), np.empty(held.size)
    for i in range(held.size):
        weights[i] = -1 / kept
    add_rows(means, table, held, weights, held.size)
    for j in range(len(everything)):
        for k in range(width):
            moments[j, k] = means[j] * means[k] * kept - everything[j, k] * n
    add_products(moments, table, held, -1 / kept)
    accurate = True
    for j in range(len(everything)):
        accurate &= moments[j, j] >= SMALLEST_SHARE * everything[j, j]
    return moments, means, accurate


@compiled
def held_out_errors(
    errors: Vector,
    table: Matrix,
    held: Indices,
    means: Vector,
    knots: Vector,
    coefs: Matrix,
    lambdas: Vector,
) -> None:
    """Set the held rows' mean squared errors. Residuals, like coefficients, are linear in λ."""
    p, width = coefs.shape[1], padded(held.size)
    columns, misses = aligned_zeros(p + 1, width), aligned(knots.size, width)
    for i, row in enumerate(held):
        for j in range(p + 1):
            columns[j, i] = table[row, j] - means[j]
    for k in range(knots.size):
        for i in range(width):
            misses[k, i] = -columns[p, i]
    add_fits(misses, coefs, columns, np.empty(p, np.int64))
    below = ZERO
    for k, lam in enumerate(lambdas):
        below, above, share = between_knots(knots, lam, below)
        total = 0.0
        for i in range(held.size):
            miss = (1 - share) * misses[below, i] + share * misses[above, i]
            total += miss * miss
        errors[k] = total / held.size


@compiled
def summarise(
    errors: Matrix, weights: Vector, lambdas: Vector
) -> tuple[Vector, Vector, float, float, float]:
    """Mean, standard error, λ_min, λ_1se and least mean, from errors of shape (folds, lambdas)."""
    mean, se = np.zeros(lambdas.size), np.zeros(lambdas.size)
    best = 0
    for k in range(lambdas.size):
        for fold in range(weights.size):
            mean[k] += weights[fold] * errors[fold, k]
        for fold in range(weights.size):
            deviation = errors[fold, k] - mean[k]
            se[k] += weights[fold] * (deviation * deviation)
        se[k] = np.sqrt(se[k] / (weights.size - 1))
        if mean[k] < mean[best] or (mean[k] == mean[best] and lambdas[k] > lambdas[best]):
            best = k
    lambda_1se = lambdas[best]
    for k in range(lambdas.size):
        if mean[k] <= mean[best] + se[best]:
            lambda_1se = max(lambda_1se, lambdas[k])
    return mean, se, lambdas[best], lambda_1se, mean[best]
