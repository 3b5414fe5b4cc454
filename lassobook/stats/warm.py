"""Compile or load the usual kernels ahead of their use. The two parts can compile side by side."""

import numpy as np

from . import (
    Path,
    certify,
    cv_lasso,
    largest_miss,
    lasso_path,
    least_squares,
    relaxed_lasso,
    selections,
    simulate,
    stability_selection,
)
from .crossval import rows_by_fold, validate
from .moments import centre

X, y = np.vander(np.arange(8.0), 2), np.arange(8.0)


def solver() -> None:
    """The homotopy comes first. By its end, a second process has cached some of what follows."""
    lasso_path(X, y)
    cv_lasso(X, y, 2, 0.1)
    cv_lasso(X, y, 2, 0.1, ridge=1.0)
    relaxed_lasso(X, y, 2, 0.1)
    stability_selection(X, y, 1, 0, 1)


def the_rest() -> None:
    """What needs no homotopy."""
    path, beta = Path(np.zeros(1), np.ones((1, 2)), 0.0, np.zeros(2), 0.0), np.ones(2)
    validate(centre(X, y), rows_by_fold(2, 8), beta, lambda *_: (path.knots, path.coefs))
    path.coef(0.0)
    simulate(8, 2, 1, 1.0, 0.0, 0)
    certify(X, y, [1.0, 0.0])  # The other column is constant, which would cut it short.
    least_squares(X, y, path)
    selections(path, beta)
    largest_miss(path, beta, path.largest)
