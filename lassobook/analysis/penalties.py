"""A range of λ that comes from the data, so that cross-validation's choice lies inside it."""

from math import ceil, log

import numpy as np

from lassobook.lab import Cursor
from lassobook.stats import cross_validate

from .printing import significant

# How far the range reaches below its top, in tenths of log λ.
TALL, WIDE, DEEPEST = 70, 50, 140
ROOM = 10  # Left below λ_min, to show the curve rising again.
FLAT = 1e-3  # An error within this share of the least is no worse.


def penalty_cursor(low: float, high: float, default: float) -> Cursor:
    shown = rf"{{log_lambda:.2f}} ($\lambda$ = {{lambda:{significant(np.exp(high))}}})"
    label = r"Penalty $\log\lambda$"
    return Cursor("log_lambda", label, low, high, default=default, exp="lambda", shown=shown)


def tried(cursor: Cursor) -> np.ndarray:
    """The λs that cross-validation compares: every tenth step of the slider, falling."""
    return cursor.points[::-10].copy()


def cursor_for(X: np.ndarray, y: np.ndarray, folds: np.ndarray) -> Cursor:
    """From a λ at which no fold selects anything, to well past λ_min.

    If the error is still falling a million times lower, no penalty helps. The range then ends
    where the curve has become flat, and the slider opens at λ_1se instead of λ_min.
    """
    subsets = [slice(None), *(folds != fold for fold in np.unique(folds))]
    largest = max(abs((y[s] - y[s].mean()) @ X[s]).max() / len(y[s]) for s in subsets)
    top = tenths_above(max(largest, 1e-6 * y.std()) or 1)
    cv = cross_validate(X, y, folds, np.exp((top - np.arange(DEEPEST + 1)) / 10))
    opening = int(cv.mean.argmin())
    if (depth := opening + ROOM) > DEEPEST:
        depth = int(np.argmax(cv.mean <= (1 + FLAT) * cv.mean.min()))
        opening = min(depth, int(np.argmax(cv.lambdas == cv.lambda_1se)))
    depth = max(depth, TALL if len(y) > 2 * X.shape[1] else WIDE)
    return penalty_cursor((top - depth) / 10, top / 10, (top - opening) / 10)


def tenths_above(lam: float) -> int:
    """A log λ, in tenths, that leaves a little room above `lam`."""
    return ceil(10 * log(lam)) + 3
