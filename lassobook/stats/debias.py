"""The debiased Lasso (Zhang and Zhang 2014; van de Geer, Bühlmann, Ritov and Dezeure 2014)."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_data, as_positive, as_vector
from .designs import standardise
from .inference import Inference, as_variables
from .moments import centred_table, moments_of
from .path import interpolate, lasso_path, solve
from .relaxed import relaxed_path

CANDIDATES = np.logspace(0, -3, 151)  # the nodewise penalties from which the rule chooses


class Debiased(Inference):
    """Its tests and intervals are normal ones, and hold only approximately."""


def debiased_lasso(
    X: ArrayLike, y: ArrayLike, lam: float, nodewise: ArrayLike | None = None
) -> Debiased:
    """The Lasso at `lam`, plus a correction zⱼᵀ(y − Xβ̂) / zⱼᵀxⱼ that undoes its shrinkage.

    zⱼ is what remains of standardised column j after a Lasso on the others, at the penalty
    `nodewise`: one number, or one for each column, as from `nodewise_penalties`. A smaller one
    leaves less bias and gives wider intervals. The default is ¼√(log p / n).
    """
    X, y = as_data(X, y)
    n, p = X.shape
    penalties = as_nodewise(nodewise, n, p)
    coef, residual, sigma = initial_fit(X, y, lam)
    X = X - X.mean(axis=0)
    Z = nodewise_residuals(standardise(X), penalties)
    overlap = (Z * X).sum(axis=0)
    lost = np.flatnonzero(overlap <= 1e-10 * n * X.std(axis=0))
    if lost.size:
        raise ValueError(f"the other columns explain all of column {lost[0]}; raise nodewise")
    se = sigma * np.linalg.norm(Z, axis=0) / overlap
    return Debiased(np.arange(p), coef + residual @ Z / overlap, se, sigma, np.inf)


def nodewise_penalties(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    bias: float = 0.25,
    *,
    variables: ArrayLike | None = None,
) -> Vector:
    """For each column, the largest nodewise penalty that holds its bias to `bias` standard errors.

    Counted so, the bias is at most ‖β̂ − β‖₁/σ times max |xₖᵀzⱼ| / ‖zⱼ‖. The rule takes the refit
    on the Lasso's variables for β. Where no penalty is small enough, it takes the least bound.
    Each column costs a path, so name the `variables` (numbers or a mask) if you need only some.
    """
    X, y = as_data(X, y)
    n, p = X.shape
    coef, _, sigma = initial_fit(X, y, lam)
    shrinkage = np.abs(relaxed_path(X, y, until=lam).coef(lam) - coef) @ X.std(axis=0)
    allowed = as_positive("bias", bias) * sigma
    chosen, ones = as_variables(variables, p), np.ones(p)
    at_candidates, tops = np.empty((chosen.size, CANDIDATES.size, 2)), np.empty((chosen.size, 1))
    for j, moments in enumerate(nodewise_problems(standardise(X), chosen)):
        knots, coefs, _ = solve(moments, n - 1, CANDIDATES[-1])
        sums = np.empty((knots.size, 2))
        sums[:, 0], sums[:, 1] = coefs @ moments[p, :p], np.abs(coefs) @ ones
        at_candidates[j], tops[j] = interpolate(knots, sums, CANDIDATES), knots[0]
    explained, size = at_candidates.transpose(2, 0, 1)
    # By the optimality conditions, max |xₖᵀzⱼ|/n is the penalty, and this is ‖zⱼ‖/√n.
    length = np.sqrt(1 - explained - CANDIDATES * size)
    bounds = shrinkage * np.sqrt(n) * np.minimum(CANDIDATES, tops) / length
    limits = np.maximum(allowed, bounds.min(axis=1, keepdims=True) * (1 + 1e-6))
    penalties: Vector = CANDIDATES[np.argmax(bounds <= limits, axis=1)]
    return penalties


def initial_fit(X: Matrix, y: Vector, lam: float) -> tuple[Vector, Vector, float]:
    """The Lasso's coefficients, its residual, and the noise level that they suggest."""
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0)
    if constant.size:
        raise ValueError(f"column {constant[0]} of X is constant, so it has no interval; remove it")
    coef = lasso_path(X, y, until=lam).coef(lam)
    residual = y - y.mean() - (X - X.mean(axis=0)) @ coef
    freedom = len(X) - 1 - np.count_nonzero(coef)
    if freedom < 1:
        raise ValueError(f"at lambda={lam} no residual is left to estimate the noise; raise lambda")
    return coef, residual, float(np.sqrt(residual @ residual / freedom))


def as_nodewise(nodewise: ArrayLike | None, n: int, p: int) -> Vector:
    given = 0.25 * np.sqrt(np.log(p) / n) if nodewise is None else nodewise
    each = np.full(p, given) if np.ndim(given) == 0 else given
    penalties = as_vector("nodewise", each, p, "column of X")
    if penalties.min() < 0:
        raise ValueError(f"nodewise must be zero or positive, not {penalties.min()}")
    return penalties


def nodewise_residuals(X: Matrix, penalties: Vector) -> Matrix:
    """Each standardised column, less its Lasso fit on the others."""
    weights = np.eye(X.shape[1])
    for j, moments in enumerate(nodewise_problems(X, range(X.shape[1]))):
        weights[j] -= solve(moments, len(X) - 1, penalties[j])[1][-1]
    return X @ weights.T


def nodewise_problems(X: Matrix, columns: Iterable[int]) -> Iterator[Matrix]:
    """For each of the columns, the moments of its regression on the others, in one matrix."""
    n, p = X.shape
    moments = moments_of(centred_table(X, np.zeros(n))[0], p)
    for j in columns:
        row, column = moments[j].copy(), moments[:, j].copy()
        moments[p], moments[p, p] = row, row[j]  # column j plays y …
        moments[j] = moments[:, j] = 0.0  # … and may not explain itself
        yield moments
        moments[j], moments[:, j] = row, column
