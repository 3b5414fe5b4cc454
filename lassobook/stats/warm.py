"""Compile or load the usual kernels ahead of their use. The two parts can compile side by side."""

import numpy as np

from . import (
    Path,
    certify,
    cv_lasso,
    largest_miss,
    least_squares,
    relaxed_lasso,
    selections,
    simulate,
    stability_selection,
)


def solver() -> None:
    X, y = np.vander(np.arange(8.0), 2), np.arange(8.0)
    cv_lasso(X, y, 2, 0.1)
    cv_lasso(X, y, 2, 0.1, ridge=1.0)
    relaxed_lasso(X, y, 2, 0.1)
    stability_selection(X, y, 1, 0, 1)


def designs() -> None:
    X, y, beta, _, _ = simulate(8, 2, 1, 1.0, 0.0, 0)
    path = Path(np.zeros(1), np.ones((1, 2)), 0.0, np.zeros(2), 0.0)
    certify(X, y, beta)
    least_squares(X, y, path)
    selections(path, beta)
    largest_miss(path, beta, path.largest)
    path.coef(0.0)
