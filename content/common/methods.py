"""The plain, relaxed and adaptive Lasso, and the designs on which they are compared."""

from typing import NamedTuple

import numpy as np

from lassobook.lab import Choice, Cursor
from lassobook.stats import (
    CrossValidation,
    Dataset,
    Path,
    adaptive_lasso,
    ar1_covariance,
    cv_lasso,
    decoy_covariance,
    recovery_window,
    relaxed_lasso,
    simulate,
    simulate_decoy,
    spaced_signals,
)

METHODS = PLAIN, RELAXED, ADAPTIVE = "plain", "relaxed", "adaptive"
# It reaches lower than the main lab's, since the adaptive Lasso's λ is on a smaller scale.
PENALTY = Cursor("log_lambda", r"Penalty $\log\lambda$", -7, 2, default=-2, step=0.1, exp="lambda")
K, SIGMA = 4, 1


class Design(NamedTuple):
    n: int = 60
    p: int = 30
    rho: float = 0.4
    decoy: float = 0
    scale: float = 1  # What the main lab's signals are multiplied by.

    def dataset(self, seed: int) -> Dataset:
        beta = self.scale * spaced_signals(self.p, K)
        if self.decoy:
            return simulate_decoy(self.n, self.p, K, SIGMA, self.rho, self.decoy, seed, beta)
        return simulate(self.n, self.p, K, SIGMA, self.rho, seed, beta)

    def covariance(self) -> np.ndarray:
        if self.decoy:
            return decoy_covariance(self.p, K, self.rho, self.decoy)
        return ar1_covariance(self.p, self.rho)


DESIGNS = {
    "opening": Design(),
    "more rows": Design(n=200),
    "impostor": Design(n=1000, decoy=0.8),
    "weak signals": Design(scale=0.25),
    "cancelling": Design(rho=0.9),
    "few rows": Design(n=30, p=50),
}
DESIGN = Choice("design", "Design", list(DESIGNS), "opening", hint="The recipe for the data.")


class Fit(NamedTuple):
    path: Path
    cv: CrossValidation
    window: tuple[float, float] | None  # Of the Lasso that chooses the variables.


def fit(method: str, data: Dataset) -> Fit:
    X, y, beta, _, folds = data
    lambdas = PENALTY.points
    if method == ADAPTIVE:
        adaptive = adaptive_lasso(X, y, folds, lambdas)
        # Dividing a column's penalty by |b| is the same as multiplying the column by it.
        return Fit(adaptive.path, adaptive.cv, recovery_window(X * abs(adaptive.initial), y, beta))
    window = recovery_window(X, y, beta)
    if method == RELAXED:
        relaxed = relaxed_lasso(X, y, folds, lambdas)
        return Fit(relaxed.path, relaxed.cv, window)
    plain = cv_lasso(X, y, folds, lambdas)
    return Fit(plain.path, plain.cv, window)
