"""Classical inference: least-squares tests, sample splitting, and Benjamini–Hochberg.

scipy is imported where it is used, since it takes longer to load than all the rest.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Mask, Matrix, Vector, as_data, as_positive, as_share
from .linear import has_full_rank
from .path import lasso_path


@dataclass(frozen=True, eq=False)
class Inference:
    """Estimates whose errors, divided by `se`, follow Student's t. One for each of `variables`."""

    variables: Indices
    estimate: Vector
    se: Vector
    sigma: float  # the noise level, as given or as estimated from the residuals
    freedom: float  # infinite for the normal distribution

    @property
    def p_values(self) -> Vector:
        """Two-sided, for a coefficient of 0."""
        from scipy.special import stdtr

        p_values: Vector = 2 * stdtr(self.freedom, -np.abs(self.estimate / self.se))
        return p_values

    def intervals(self, level: float = 0.95) -> tuple[Vector, Vector]:
        """Lower and upper ends. Each interval has this level by itself, not all of them jointly."""
        from scipy.special import stdtrit

        reach = stdtrit(self.freedom, (1 + as_share("level", level)) / 2) * self.se
        return self.estimate - reach, self.estimate + reach


@dataclass(frozen=True, eq=False)
class SplitInference(Inference):
    rows: Indices  # the half that tested, ascending; the other half selected


def least_squares_inference(
    X: ArrayLike, y: ArrayLike, variables: ArrayLike | None = None, sigma: float | None = None
) -> Inference:
    """Least squares with an intercept on `variables` (numbers or a mask; by default, all).

    These are t-tests, or z-tests if `sigma` is given. They hold only if y did not choose the
    variables.
    """
    X, y = as_data(X, y)
    n, p = X.shape
    chosen = as_variables(variables, p)
    X, y = X[:, chosen], y - y.mean()
    freedom = n - 1.0 - chosen.size
    if freedom < (sigma is None):
        raise ValueError(f"{n} rows are too few to test {chosen.size} variables by least squares")
    if chosen.size and not has_full_rank(X):
        raise ValueError("a variable is constant or a combination of the others; remove it")
    rows = contrasts(X)
    estimate = rows @ y
    if sigma is None:
        sigma = float(np.linalg.norm(y - (X - X.mean(axis=0)) @ estimate) / np.sqrt(freedom))
    else:
        sigma, freedom = as_positive("sigma", sigma), np.inf
    return Inference(chosen, estimate, sigma * np.linalg.norm(rows, axis=1), sigma, freedom)


def split_inference(
    X: ArrayLike, y: ArrayLike, lam: float, seed: int, sigma: float | None = None
) -> SplitInference:
    """The Lasso at `lam` selects on a random half of the rows, and the other half tests."""
    X, y = as_data(X, y)
    shuffled = np.random.default_rng([seed, 6]).permutation(len(X))
    first, second = map(np.sort, np.split(shuffled, [len(X) // 2]))
    selected = lasso_path(X[first], y[first], until=lam).coef(lam) != 0
    tests = least_squares_inference(X[second], y[second], selected, sigma)
    return SplitInference(**vars(tests), rows=second)


def benjamini_hochberg(p_values: ArrayLike, target: float) -> Mask:
    """Keep the m smallest of M p-values, for the largest m whose own is at most target · m / M."""
    p_values = np.asarray(p_values, dtype=np.float64)
    if p_values.ndim != 1 or not ((p_values >= 0) & (p_values <= 1)).all():
        raise ValueError("p_values must be a vector of numbers from 0 to 1")
    rising = np.sort(p_values)
    passes = rising * (rising.size / np.arange(1, rising.size + 1)) <= as_share(
        "the target rate", target
    )
    selected: Mask = p_values <= rising[passes].max(initial=-1)
    return selected


def contrasts(X: Matrix) -> Matrix:
    """(XᵀX)⁻¹Xᵀ for the centred X: row j, times y, is least squares' coefficient j."""
    q, r = np.linalg.qr(X - X.mean(axis=0))
    return np.asarray(np.linalg.solve(r, q.T), dtype=np.float64)


def as_variables(variables: ArrayLike | None, p: int) -> Indices:
    given = np.arange(p) if variables is None else np.asarray(variables)
    if given.dtype == bool and given.shape == (p,):
        return np.flatnonzero(given)
    if given.dtype == bool or given.ndim != 1 or not set(given.tolist()) <= set(range(p)):
        raise ValueError(f"variables must be column numbers from 0 to {p - 1}, or a mask of {p}")
    return given.astype(np.int64)
