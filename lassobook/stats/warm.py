"""Compile or load the usual kernels ahead of their use. The two parts can compile side by side."""

import numpy as np

from . import certify, cross_validate, least_squares, relaxed_lasso, simulate, stability_selection


def solver() -> None:
    X, y = np.vander(np.arange(8.0), 2), np.arange(8.0)
    cross_validate(X, y, 2, 0.1)
    cross_validate(X, y, 2, 0.1, ridge=1.0)
    relaxed_lasso(X, y, 2, 0.1)
    stability_selection(X, y, 1, 0, 1)
    least_squares(X, y)


def designs() -> None:
    X, y, beta, _, _ = simulate(8, 2, 1, 1.0, 0.0, 0)
    certify(X, y, beta)
