"""A range of λ that comes from the data, so that cross-validation's choice lies inside it."""

from math import ceil, log

import numpy as np

from lassobook.lab import Cursor
from lassobook.stats import Path, cross_validate, lasso_path

from .printing import significant

# How far the range reaches below its top, in tenths of log λ.
TALL, WIDE, DEEPEST = 70, 50, 140
ROOM = 10  # Left below λ_min, to show the curve rising again.
FLAT = 1e-3  # An error within this share of the least is no worse.
WILDEST = 30  # The largest coefficient, in standard deviations of y, whose digits can be trusted.


def penalty_cursor(low: float, high: float, default: float) -> Cursor:
    shown = rf"{{log_lambda:.2f}} ($\lambda$ = {{lambda:{significant(np.exp(high))}}})"
    label = r"Penalty $\log\lambda$"
    return Cursor("log_lambda", label, low, high, default=default, exp="lambda", shown=shown)


def tried(cursor: Cursor) -> np.ndarray:
    """The λs that cross-validation compares: every tenth step of the slider, falling."""
    return cursor.points[::-10].copy()


def cursor_for(X: np.ndarray, y: np.ndarray, folds: np.ndarray) -> Cursor:
    """From a λ at which no fold selects anything, to well past λ_min.

    The search ends a million times lower, or where near copies of a column get huge coefficients
    that cancel. If the error is still falling there, the range ends where the curve has become
    flat, and the slider opens at λ_1se instead of λ_min.
    """
    subsets = [slice(None), *(folds != fold for fold in np.unique(folds))]
    largest = max(abs((y[s] - y[s].mean()) @ X[s]).max() / len(y[s]) for s in subsets)
    top = tenths_above(max(largest, 1e-6 * y.std()) or 1)
    lambdas = np.exp((top - np.arange(DEEPEST + 1)) / 10)
    wild = is_wild(lasso_path(X, y, until=lambdas[-1]), lambdas, y)
    deepest = max(ROOM, int(wild.argmax())) if wild.any() else DEEPEST
    cv = cross_validate(X, y, folds, lambdas[: deepest + 1])
    opening = int(cv.mean.argmin())
    if (depth := opening + ROOM) > deepest:
        flat = int(np.argmax(cv.mean <= (1 + FLAT) * cv.mean.min()))
        depth = deepest if wild.any() else flat
        opening = min(depth, int(np.argmax(cv.lambdas == cv.lambda_1se)))
    depth = min(deepest, max(depth, TALL if len(y) > 2 * X.shape[1] else WIDE))
    return penalty_cursor((top - depth) / 10, top / 10, (top - opening) / 10)


def is_wild(path: Path, lambdas: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.asarray(abs(path.coef(lambdas)).max(axis=1) > WILDEST * y.std())


def tenths_above(lam: float) -> int:
    """A log λ, in tenths, that leaves a little room above `lam`."""
    return ceil(10 * log(lam)) + 3
