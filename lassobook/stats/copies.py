"""Knockoff copies X̃: columns with X's correlations Σ, whose correlations with X are Σ − diag(s).

The *separation* s says how unlike its original each copy is. Any s with 0 ≤ diag(s) ≤ 2Σ keeps
the guarantee; the *construction* that chooses it decides the power.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_gram
from .linear import is_definite

Construction = Literal["equicorrelated", "maximum entropy"]
NEWTON_STEPS = 500  # Under ten are usual. Wherever the search stops, its s is a valid one.


def knockoff_separation(covariance: ArrayLike, construction: Construction) -> Vector:
    """s: for each column, 1 less its correlation with its copy."""
    if construction not in CONSTRUCTIONS:
        names = " or ".join(f'"{name}"' for name in CONSTRUCTIONS)
        raise ValueError(f"construction must be {names}, not {construction!r}")
    correlation = as_correlation(covariance)
    if not is_definite(correlation):
        raise ValueError(
            "the columns' covariance is singular, so a knockoff would equal its original; "
            "remove columns that are combinations of others"
        )
    return CONSTRUCTIONS[construction](correlation)


def equicorrelated(correlation: Matrix) -> Vector:
    """One s for all columns, so that a single close pair makes every copy a close one."""
    # Just short of the limit 2·λ_min, at which originals and copies together are singular.
    return np.full(len(correlation), min(1.0, 1.998 * np.linalg.eigvalsh(correlation)[0]))


def maximum_entropy(correlation: Matrix) -> Vector:
    """The s that maximises Σ log sⱼ + log det(2Σ − diag s), the joint covariance's log det."""
    from scipy.linalg.lapack import dposv, dpotrf, dpotri

    def at(s: Vector) -> tuple[float, Vector, Matrix]:
        """The log det, −∞ if s is not valid, and the Cholesky factor of 2Σ − diag s."""
        factor, failed = dpotrf(2 * correlation - np.diag(s), lower=True)
        valid = not failed and s.min() > 0
        return np.log(s * factor.diagonal() ** 2).sum() if valid else -np.inf, s, factor

    s: Vector = 1 / np.linalg.inv(correlation).diagonal()
    entropy, s, factor = at(s * np.linalg.eigvalsh(correlation / np.sqrt(np.outer(s, s)))[0])
    for _ in range(NEWTON_STEPS):  # in relative changes of s, and in lower triangles
        inverse = dpotri(factor, lower=True)[0]
        gradient = 1 - s * inverse.diagonal()
        step = dposv(np.eye(s.size) + inverse**2 * np.outer(s, s), gradient, lower=True)[1]
        decrement = np.sqrt(gradient @ step)
        # Damped by 1 + decrement, a step is always valid and better. A longer one usually is.
        bold = at(s * (1 + step / (1 + np.abs(step).max())))
        entropy, s, factor = bold if bold[0] > entropy else at(s * (1 + step / (1 + decrement)))
        if decrement < 1e-5:
            break
    return s


CONSTRUCTIONS: dict[Construction, Callable[[Matrix], Vector]] = {
    "equicorrelated": equicorrelated,
    "maximum entropy": maximum_entropy,
}


def as_correlation(covariance: ArrayLike) -> Matrix:
    covariance = as_gram(covariance)
    if covariance.diagonal().min() <= 0:
        raise ValueError(f"column {covariance.diagonal().argmin()} needs a positive variance")
    deviations = np.sqrt(covariance.diagonal())
    correlation: Matrix = covariance / np.outer(deviations, deviations)
    return correlation


class Recipe(NamedTuple):
    """The copies are X(I − Σ⁻¹S) + fresh · (2S − SΣ⁻¹S)^½, where S = diag(s)."""

    separation: Vector
    shift: Matrix
    spread: Matrix

    def copies(self, X: Matrix, fresh: Matrix) -> Matrix:
        """The columns of `fresh` have unit variance, and no correlation with X or each other."""
        copies: Matrix = X - X @ self.shift + fresh @ self.spread
        return copies


@lru_cache(maxsize=1)  # A simulation draws one dataset after another from the same population.
def recipe_for(correlation_bytes: bytes, p: int, construction: Construction) -> Recipe:
    correlation = np.frombuffer(correlation_bytes).reshape(p, p)
    s = knockoff_separation(correlation, construction)
    shift = np.asarray(np.linalg.solve(correlation, np.diag(s)), dtype=np.float64)
    variances, axes = np.linalg.eigh(2 * np.diag(s) - s[:, None] * shift)
    return Recipe(s, shift, (axes * np.sqrt(variances.clip(0))) @ axes.T)
