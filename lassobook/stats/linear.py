"""The Lasso's dense relatives, least squares and ridge."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_data, as_gram, as_penalties, as_vector, compiled
from .designs import add_signals
from .path import Path, lasso_path


class LeastSquares(NamedTuple):
    unique: bool  # p ≤ n − 1 and the centred columns are independent
    r2: float  # the same for every least-squares fit; 1 if y is constant
    coef: Vector  # where it is not unique, the fit in which the Lasso path ends


def least_squares(X: ArrayLike, y: ArrayLike, path: Path | None = None) -> LeastSquares:
    """Least squares with an intercept. Pass `lasso_path(X, y)` if you have it: it ends there."""
    X, y = as_data(X, y)
    n, p = X.shape
    path = path or lasso_path(X, y)
    if path.knots[-1] > 0 or path.ridge or path.coefs.shape[1] != p:
        raise ValueError("path must be lasso_path(X, y), with no ridge, all the way to lambda = 0")
    coef = path.coefs[-1]
    # On a well-conditioned path the active columns are independent, so p of them prove full rank.
    all_active = path.violation < 1e-13 and np.count_nonzero(coef) == p
    unique = p < n and (all_active or has_full_rank(X))
    return LeastSquares(bool(unique), r_squared(X, y, coef), coef)


def has_full_rank(X: Matrix) -> bool:
    shifted = X - X[0]
    centred = shifted - shifted.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    if not lengths.all():
        return False
    unit = centred / lengths
    # This is about the distance below which the solver, too, takes a column to lie in a span.
    return is_definite(unit.T @ unit) or bool(np.linalg.matrix_rank(unit, tol=1e-7) == X.shape[1])


def is_definite(correlation: Matrix) -> bool:
    """Whether every eigenvalue is above 10⁻¹⁰, which is quicker to test than to find them."""
    try:
        np.linalg.cholesky(correlation - 1e-10 * np.eye(len(correlation)))
    except np.linalg.LinAlgError:
        return False
    return True


def r_squared(X: Matrix, y: Vector, coef: Vector) -> float:
    total = sum_of_squares(y)
    return 1 - sum_of_squares(add_signals(y, X, coef, -1.0)) / total if total > 0 else 1.0


@compiled
def sum_of_squares(values: Vector) -> float:
    """About the mean, and exactly 0 for constant values."""
    mean = total = 0.0
    for value in values:
        mean += value - values[0]
    mean /= values.size
    for value in values:
        deviation = value - values[0] - mean
        total += deviation * deviation
    return total


def ridge(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Vector:
    """Minimise (1/2n)‖y − b₀ − Xβ‖² + (λ/2)‖β‖²: shape (p,) for one λ, (m, p) for m of them."""
    X, y = as_data(X, y)
    (n, p), X, y = X.shape, X - X.mean(axis=0), y - y.mean()
    if p > n:  # The fit is a combination of the rows, and their products are the fewer.
        coefs: Matrix = gram_ridge(X @ X.T / n, y / n, lam) @ X
        return coefs
    return gram_ridge(X.T @ X / n, X.T @ y / n, lam)


def gram_ridge(gram: ArrayLike, xty: ArrayLike, lam: ArrayLike) -> Vector:
    """(Σ + λI)⁻¹ Xᵀy/n. At λ = 0 with a singular Σ, the shortest least-squares fit."""
    gram = as_gram(gram)
    xty = as_vector("xty", xty, len(gram), "column of gram")
    variances, axes = np.linalg.eigh(gram)
    seen = variances > len(gram) * np.finfo(float).eps * variances[-1]
    variances, axes = variances[seen], axes[:, seen]
    coefs: Matrix = (xty @ axes) / (variances + as_penalties(lam)[:, None]) @ axes.T
    return coefs if np.ndim(lam) else coefs[0]
