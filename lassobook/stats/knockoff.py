"""The knockoff filter: each variable competes with a copy that is known to be useless.

Fixed-X knockoffs are from Barber and Candès (2015), and model-X knockoffs from Candès, Fan, Janson
and Lv (2018).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Mask, Matrix, Vector, as_data, as_penalty, as_share, check_columns
from .copies import Construction, as_correlation, recipe_for
from .designs import standardise
from .path import lasso_path


@dataclass(frozen=True, eq=False)
class Knockoffs:
    statistic: Vector  # W: by how much each variable beats its knockoff

    def estimated_false_share(self, threshold: ArrayLike) -> Vector:
        """(1 + #{W ≤ −t}) / max(1, #{W ≥ t}), at one positive threshold t or at many."""
        w, cuts = np.sort(self.statistic), np.asarray(threshold, dtype=np.float64)
        if not (cuts > 0).all():
            raise ValueError(f"a threshold must be positive, not {cuts.min()}")
        mirrored, found = w.searchsorted(-cuts, side="right"), w.size - w.searchsorted(cuts)
        share: Vector = (1 + mirrored) / np.maximum(found, 1)
        return share

    def threshold(self, target: float) -> float:
        """Knockoff+: the smallest |W| whose estimated false share is at most `target`, or ∞."""
        cuts, shares = self._thresholds
        return float(cuts[shares <= as_share("the target rate", target)].min(initial=np.inf))

    @cached_property
    def _thresholds(self) -> tuple[Vector, Vector]:
        cuts = np.abs(self.statistic[self.statistic != 0])
        return cuts, self.estimated_false_share(cuts)

    def selected(self, target: float) -> Mask:
        """A selection whose false discovery rate is at most `target`."""
        return self.statistic >= self.threshold(target)


@dataclass(frozen=True, eq=False)
class KnockoffFit(Knockoffs):
    """A Lasso on the columns and their copies together. W is |coef| − |copy_coef|."""

    coef: Vector
    copy_coef: Vector
    lam: float
    copies: Matrix  # (n, p), standardised
    separation: Vector  # 1 less each column's correlation with its copy


def knockoffs(
    X: ArrayLike,
    y: ArrayLike,
    covariance: ArrayLike,
    seed: int,
    fraction: float = 0.05,
    *,
    construction: Construction = "equicorrelated",
) -> KnockoffFit:
    """Model-X knockoffs, fitted at `fraction` of λ_max. Any number of rows will do.

    The guarantee needs X's rows to be Gaussian with this population `covariance`.
    """
    X, y = standardised_data(X, y)
    correlation = as_correlation(covariance)
    if len(correlation) != X.shape[1]:
        raise ValueError(f"covariance has {len(correlation)} columns, but X has {X.shape[1]}")
    fresh = np.random.default_rng([seed, 3]).standard_normal(X.shape)
    return compete(X, y, correlation, fresh, construction, fraction)


def fixed_knockoffs(
    X: ArrayLike,
    y: ArrayLike,
    seed: int,
    fraction: float = 0.05,
    *,
    construction: Construction = "maximum entropy",
) -> KnockoffFit:
    """Fixed-X knockoffs, fitted at `fraction` of λ_max. They need 2p + 1 rows.

    The guarantee holds for any X, if y is linear in it with independent normal noise.
    """
    X, y = standardised_data(X, y)
    n, p = X.shape
    if n <= 2 * p:
        raise ValueError(
            f"fixed-X knockoffs of {p} columns need {2 * p + 1} rows, not {n}; "
            "knockoffs() needs fewer, if you know the columns' population covariance"
        )
    draws = np.random.default_rng([seed, 3]).standard_normal(X.shape)
    q, r = np.linalg.qr(np.column_stack([np.ones(n), X, draws]))
    fresh = np.sqrt(n) * (q * np.sign(r.diagonal()))[:, -p:]  # LAPACK's own signs are arbitrary.
    return compete(X, y, X.T @ X / n, fresh, construction, fraction)


def standardised_data(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    X, y = as_data(X, y)
    check_columns(2 * X.shape[1], "X with its knockoffs")
    return standardise(X), y


def compete(
    X: Matrix,
    y: Vector,
    correlation: Matrix,
    fresh: Matrix,
    construction: Construction,
    fraction: float,
) -> KnockoffFit:
    recipe = recipe_for(correlation.tobytes(), len(correlation), construction)
    s, copies = recipe.separation.copy(), standardise(recipe.copies(X, fresh))
    both = np.hstack([X, copies])
    lam = as_penalty(fraction) * float(np.abs(y @ both).max()) / len(X)
    coef, copy_coef = np.split(lasso_path(both, y, until=lam).coef(lam), 2)
    return KnockoffFit(np.abs(coef) - np.abs(copy_coef), coef, copy_coef, lam, copies, s)
