"""When does the Lasso return the true signs?

With S the true support, s its signs, Σ = XᵀX/n and c = Xᵀε/n, the only fit with those signs is the
*candidate* β_S + Σ_SS⁻¹c_S − λΣ_SS⁻¹s. It is the solution if it keeps the signs s and every other
variable's correlation with its residual stays inside ±λ. Each of these is linear in λ.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, as_data, as_gram, as_penalty, as_vector, compiled
from .designs import add_signals
from .moments import add_cross, centred_table
from .rows import aligned_zeros, counting

SINGULAR = 1e-12  # share of a signal's variance that the other signals must leave unexplained
ROUNDING = 1e-12

Interval = tuple[float, float]


class Verdict(StrEnum):
    GUARANTEED = "guaranteed"
    RECOVERED = "recovered without a guarantee"
    NOT_RECOVERED = "not recovered"


class Certificate(NamedTuple):
    """Everything that decides sign recovery on one dataset.

    If Σ_SS is singular there is no candidate: the lines are NaN, `ic` and the shifts are infinite,
    there is no window, and the verdict is "not recovered".
    """

    support: Indices
    singular: bool
    candidate_intercept: Vector  # (k,) β_S + Σ_SS⁻¹c_S
    candidate_slope: Vector  # (k,) −Σ_SS⁻¹s
    correlation_intercept: Vector  # (p,) cⱼ − Σ_jS Σ_SS⁻¹c_S, which is 0 on S
    correlation_slope: Vector  # (p,) Σ_jS Σ_SS⁻¹s, which is s on S
    ic: float  # the largest |correlation_slope| outside S
    inactive_noise: float  # the largest |correlation_intercept| outside S
    smallest_signal: float
    penalty_shift: float  # ‖Σ_SS⁻¹s‖∞, to be multiplied by λ
    noise_shift: float  # ‖Σ_SS⁻¹c_S‖∞
    lows: Vector  # (p,) each variable passes its own check for λ above this …
    highs: Vector  # (p,) … and below this
    # The tightest bounds on λ and the variables that set them (None where nothing does). If
    # low ≥ high these two conflict; a variable that no λ satisfies has high = 0.
    low: float
    high: float
    low_variable: int | None
    high_variable: int | None

    @property
    def window(self) -> Interval | None:
        """The open interval of λ in which the Lasso's signs are the true ones."""
        return (self.low, self.high) if self.low < self.high else None

    @property
    def guaranteed(self) -> Interval | None:
        """The part of the window in which the sufficient conditions hold."""
        if self.window is None or self.ic >= 1:
            return None
        low, high = max(self.low, self.inactive_noise / (1 - self.ic)), self.high
        if self.support.size:
            high = min(high, (self.smallest_signal - self.noise_shift) / self.penalty_shift)
        return (low, high) if low < high else None

    def candidate(self, lam: float) -> Vector:
        """The candidate's coefficients on S."""
        return self.candidate_intercept + as_penalty(lam) * self.candidate_slope

    def residual_correlations(self, lam: float) -> Vector:
        """Xᵀ(y − X·candidate)/n, for all p variables."""
        return self.correlation_intercept + as_penalty(lam) * self.correlation_slope

    def margin(self, lam: float) -> float:
        """The smallest signal less both shifts. If it is positive, no signal changes sign."""
        lam = as_penalty(lam)
        if self.singular:
            return -np.inf
        return self.smallest_signal - lam * self.penalty_shift - self.noise_shift

    def verdict(self, lam: float) -> Verdict:
        if not self.low < as_penalty(lam) < self.high:
            return Verdict.NOT_RECOVERED
        low, high = self.guaranteed or (0.0, 0.0)
        return Verdict.GUARANTEED if low < lam < high else Verdict.RECOVERED


def certify(X: ArrayLike, y: ArrayLike, beta: ArrayLike) -> Certificate:
    """The certificate for data whose true coefficients are `beta`."""
    X, y = as_data(X, y)
    beta = as_vector("beta", beta, X.shape[1], "column of X")
    support = beta.nonzero()[0]
    table, _ = centred_table(X, add_signals(y, X, beta, -1.0))
    return certificate(*signal_moments(table, support, beta.size), beta, support)


def gram_certify(gram: ArrayLike, c: ArrayLike, beta: ArrayLike) -> Certificate:
    """The certificate from Σ and the noise correlations c = Xᵀε/n."""
    gram = as_gram(gram)
    c = as_vector("c", c, len(gram), "column of gram")
    beta = as_vector("beta", beta, len(gram), "column of gram")
    support = beta.nonzero()[0]
    return certificate(gram[support], c, beta, support)


def recovery_window(X: ArrayLike, y: ArrayLike, beta: ArrayLike) -> Interval | None:
    """The open interval of λ in which the fit's signs are `beta`'s, or None."""
    return certify(X, y, beta).window


def irrepresentable(gram: ArrayLike, beta: ArrayLike) -> float:
    """How well the signals can imitate the best-placed inactive column.

    Returns max |Σ_jS Σ_SS⁻¹ sign(β_S)| over j outside S; below 1 is the strict condition. It is 0
    if no column is inactive, and infinite if Σ_SS is singular.
    """
    gram = as_gram(gram)
    return gram_certify(gram, np.zeros(len(gram)), beta).ic


def certificate(cross: Matrix, c: Vector, beta: Vector, support: Indices) -> Certificate:
    """`cross` holds the rows of Σ that belong to the support."""
    singular, on_support, correlation = candidate_lines(cross, c, beta, support)
    if singular:
        on_support[:] = correlation[:] = np.nan
        sizes = (np.inf, np.inf, float(np.abs(beta[support]).min()), np.inf, np.inf)
        bounds, low, high, lower, upper = np.zeros((2, beta.size)), 0.0, 0.0, -1, -1
    else:
        sizes = condition_sizes(on_support, correlation, beta, support)
        bounds, low, high, lower, upper = tightest_bounds(on_support, correlation, beta, support)
    lines = (on_support[0], on_support[1], correlation[0], correlation[1])
    variables = (lower if lower >= 0 else None, upper if upper >= 0 else None)
    return Certificate(
        support, singular, *lines, *sizes, bounds[0], bounds[1], low, high, *variables
    )


@compiled
def signal_moments(table: Matrix, support: Indices, p: int) -> tuple[Matrix, Vector]:
    """The support's rows of Σ, and c, from the table of X and the noise."""
    (n, width), k = table.shape, support.size
    moments, picked = aligned_zeros(k + 1, width), np.empty((n, k + 1))
    for i in range(n):
        for r in range(k + 1):
            picked[i, r] = table[i, support[r] if r < k else p]
    add_cross(moments, picked, table, counting(n), False)
    for r in range(k + 1):
        for j in range(width):
            moments[r, j] *= 1 / n
    return moments[:k], moments[k]


@compiled
def candidate_lines(
    cross: Matrix, c: Vector, beta: Vector, support: Indices
) -> tuple[bool, Matrix, Matrix]:
    """Whether Σ_SS is singular; then intercepts and slopes of the candidate and correlations."""
    k, p = support.size, beta.size
    system, on_support, correlation = np.empty((k, k + 2)), np.empty((2, k)), np.zeros((2, p))
    for i, j in enumerate(support):
        for other in range(k):
            system[i, other] = cross[i, support[other]]
        system[i, k], system[i, k + 1] = c[j], -np.sign(beta[j])
    for i in range(k):  # Gauss–Jordan, which needs no pivoting on a positive definite matrix
        if system[i, i] <= SINGULAR * cross[i, support[i]]:
            return True, on_support, correlation
        for row in range(k):
            factor = system[row, i] / system[i, i] if row != i else 0.0
            for column in range(i, k + 2):
                system[row, column] -= factor * system[i, column]
    for j in range(p):
        correlation[0, j] = c[j]
    for i in range(k):
        for part in range(2):
            on_support[part, i] = shift = system[i, k + part] / system[i, i]
            for j in range(p):
                correlation[part, j] -= shift * cross[i, j]
    dust = 0.0  # A correlation this small is rounding error, and must not open a window.
    for i, j in enumerate(support):
        dust = max(dust, ROUNDING * abs(beta[j]) * cross[i, j])
    for j in range(p):
        if abs(correlation[0, j]) <= dust:
            correlation[0, j] = 0.0
    for i, j in enumerate(support):
        on_support[0, i] += beta[j]
        correlation[0, j], correlation[1, j] = 0.0, np.sign(beta[j])
    return False, on_support, correlation


@compiled
def condition_sizes(
    on_support: Matrix, correlation: Matrix, beta: Vector, support: Indices
) -> tuple[float, float, float, float, float]:
    """The five numbers of the sufficient conditions, in the order of Certificate's fields."""
    ic = inactive_noise = penalty_shift = noise_shift = 0.0
    smallest_signal = np.inf
    for j in range(beta.size):
        if beta[j] == 0:
            inactive_noise = max(inactive_noise, abs(correlation[0, j]))
            ic = max(ic, abs(correlation[1, j]))
    for i, j in enumerate(support):
        smallest_signal = min(smallest_signal, abs(beta[j]))
        noise_shift = max(noise_shift, abs(on_support[0, i] - beta[j]))
        penalty_shift = max(penalty_shift, abs(on_support[1, i]))
    return ic, inactive_noise, smallest_signal, penalty_shift, noise_shift


@compiled
def tightest_bounds(
    on_support: Matrix, correlation: Matrix, beta: Vector, support: Indices
) -> tuple[Matrix, float, float, int, int]:
    """Each variable's bounds on λ; then the tightest, and whose they are (-1 for none)."""
    bounds = np.empty((2, beta.size))
    low, high, lower, upper = 0.0, np.inf, -1, -1
    i = 0
    for j in range(beta.size):
        above, below = 0.0, np.inf
        for side in (1.0, -1.0):
            # Each condition reads: room + λ · growth > 0.
            if beta[j] == 0:
                room, growth = -side * correlation[0, j], 1 - side * correlation[1, j]
                growth = growth if abs(growth) > ROUNDING else 0.0
            elif side * beta[j] > 0:
                room, growth = side * on_support[0, i], side * on_support[1, i]
                i += 1
            else:
                continue
            if growth > 0:
                above = max(above, -room / growth)
            else:
                below = min(below, room / abs(growth) if room > 0 else 0.0)
        bounds[0, j], bounds[1, j] = above, below
        if above > low:
            low, lower = above, j
        if below < high:
            high, upper = below, j
    return bounds, low, high, lower, upper
