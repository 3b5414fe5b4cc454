"""The adaptive Lasso (Zou 2006): penalise least what a first fit found largest."""

from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, as_data, as_penalties, as_positive
from .crossval import CrossValidation, cross_validate, fold_labels, rows_by_fold, validate
from .moments import Moments, centre
from .path import Path, path_of, solve
from .penalty import Penalty

Start = Literal["least squares", "lasso"]
NO_ROWS = np.empty(0, np.int64)


class AdaptiveLasso(NamedTuple):
    cv: CrossValidation
    path: Path
    start: Start
    initial: Vector  # the first fit b, on all the rows; the weights are 1/|b|^power


def adaptive_lasso(
    X: ArrayLike,
    y: ArrayLike,
    folds: ArrayLike,
    lambdas: ArrayLike,
    *,
    start: Start | None = None,
    power: float = 1.0,
) -> AdaptiveLasso:
    """The Lasso with weights 1/|b|^power, where each fold makes its own first fit b.

    b is least squares if every training set has more rows than X has columns. Otherwise it is the
    Lasso at λ_min, which a training set chooses from `lambdas` by its own folds. A variable whose
    b is 0 stays out.
    """
    X, y = as_data(X, y)
    n, p = X.shape
    labels, lambdas = fold_labels(folds, n), as_penalties(lambdas)
    held_out, power = rows_by_fold(labels, n), as_positive("power", power)
    start, until = choose_start(start, held_out, n, p), float(lambdas.min())

    def first_fit(moments: Moments, rank: int, held: Indices) -> Vector:
        lam = 0.0
        if start == "lasso":
            kept = np.delete(np.arange(n), held)
            lam = cross_validate(X[kept], y[kept], labels[kept], lambdas).lambda_min
        coef: Vector = solve(moments, rank, lam)[1][-1]
        return coef

    def fit(moments: Moments, rank: int, held: Indices) -> tuple[Vector, Matrix]:
        scales = np.abs(first_fit(moments, rank, held)) ** power
        return solve(moments, rank, until, Penalty(scales))[:2]

    data = centre(X, y)
    cv, initial = validate(data, held_out, lambdas, fit), first_fit(data.moments, n - 1, NO_ROWS)
    return AdaptiveLasso(cv, path_of(data, 0.0, Penalty(np.abs(initial) ** power)), start, initial)


def choose_start(wanted: Start | None, held_out: list[Indices], n: int, p: int) -> Start:
    rows = n - max(held.size for held in held_out)
    start = wanted or ("least squares" if rows > p else "lasso")
    if start not in get_args(Start):
        raise ValueError(f'start must be "least squares" or "lasso", not {start!r}')
    if start == "least squares" and rows <= p:
        raise ValueError(
            f"a training set of {rows} rows has no single least-squares fit on {p} columns; "
            'use start="lasso"'
        )
    if start == "lasso" and len(held_out) < 3:
        raise ValueError("a Lasso start is tuned inside each training set; use at least 3 folds")
    return start
