"""A problem with two predictors, given by their correlation and the least-squares fit."""

import numpy as np

from lassobook.lab import Cursor, State, Table, Track
from lassobook.stats import gram_path, gram_ridge

from common.pair import pair_state

LAMBDA = Cursor("lambda", r"Penalty $\lambda$", 0, 2.8, default=1.1)
B1, B2, R = 1.5, 0.6, 0.4  # The opening setting.


def problem(b1: float, b2: float, r: float) -> tuple[np.ndarray, np.ndarray]:
    """XᵀX/n and Xᵀy/n."""
    gram = np.array([[1, r], [r, 1]])
    return gram, gram @ [b1, b2]


def compute(b1: float, b2: float, r: float) -> State:
    gram, xty = problem(b1, b2, r)
    lasso = gram_path(gram, xty).coef(LAMBDA.points)
    # Rounding error must not pass for a tiny coefficient.
    ridge = gram_ridge(gram, xty, LAMBDA.points).round(12)

    def contour(coefs: np.ndarray) -> Track:
        """The size of the ellipse through each fit: its root mean square gap from least squares."""
        away = coefs - [b1, b2]
        return Track.sampled(np.sqrt((away @ gram * away).sum(axis=1)), decimals=3)

    return State(
        pair_state(gram, xty, LAMBDA),
        ridge=Table(name=["x1", "x2"], estimate=Track.sampled(ridge, decimals=3)),
        ridge_first=Track.sampled(ridge[:, 0], decimals=3),
        ridge_second=Track.sampled(ridge[:, 1], decimals=3),
        lasso_size=Track.sampled(np.abs(lasso).sum(axis=1), decimals=3),
        ridge_size=Track.sampled(np.linalg.norm(ridge, axis=1), decimals=3),
        lasso_contour=contour(lasso),
        ridge_contour=contour(ridge),
        lambda_max=np.abs(xty).max(),
    )
