"""How much data is enough: sign recovery against θ = n / (2k log(p − k)) (Wainwright 2009)."""

from collections.abc import Iterator, Sequence
from math import ceil, log, sqrt
from typing import NamedTuple

import numpy as np

from .arrays import Mask, Matrix, Vector
from .designs import Dataset, autoregressive, draws, fresh_draws, respond

SIGNAL = 0.5
SIGMA = 0.5


class PhaseSetting(NamedTuple):
    n: int
    k: int  # ⌈0.4 p^0.75⌉
    lam: float  # σ √(2 log k · log(p − k) / n)


def phase_setting(p: int, theta: float) -> PhaseSetting:
    if p < 4 or not theta > 0:
        raise ValueError(f"the phase design needs p >= 4 and theta > 0, not {p} and {theta}")
    k = ceil(0.4 * p**0.75)
    n = max(2, round(theta * 2 * k * log(p - k)))
    return PhaseSetting(n, k, SIGMA * sqrt(2 * log(k) * log(p - k) / n))


def simulate_phase(p: int, theta: float, seed: int) -> Dataset:
    """Independent columns, of which the first k have coefficients +0.5, −0.5, …; σ is 0.5."""
    n, k, _ = phase_setting(p, theta)
    return first_rows(*draws(seed, n, p), n, p, k)


def phase_successes(p: int, thetas: Sequence[float], seed: int) -> Mask:
    """For each θ, whether the Lasso at that setting's λ has the signs of `simulate_phase`."""
    pairs = zip(phase_datasets(p, thetas, seed), thetas, strict=True)
    return np.array([signs_recovered(data, phase_setting(p, theta).lam) for data, theta in pairs])


def phase_datasets(p: int, thetas: Sequence[float], seed: int) -> Iterator[Dataset]:
    """`simulate_phase` at each θ in turn."""
    settings = [phase_setting(p, theta) for theta in thetas]
    # Drawn once, since a smaller θ takes the first rows; and not cached, since it is large.
    columns, noise = fresh_draws(seed, max(n for n, _, _ in settings), p)
    return (first_rows(columns, noise, n, p, k) for n, k, _ in settings)


def first_rows(columns: Matrix, noise: Vector, n: int, p: int, k: int) -> Dataset:
    beta = np.zeros(p)
    beta[0:k:2], beta[1:k:2] = SIGNAL, -SIGNAL
    return respond(autoregressive(columns[:n], p, 0.0), beta, SIGMA * noise[:n])


def signs_recovered(data: Dataset, lam: float) -> bool:
    """Whether λ is in the recovery window. For one λ this needs only Σ_SS, not all of Σ's rows."""
    n, support = len(data.X), data.beta != 0
    signals, signs = data.X[:, support], np.sign(data.beta[support])
    if len(signs) >= n:
        return False
    try:
        candidate = np.linalg.solve(signals.T @ signals, signals.T @ data.y - n * lam * signs)
    except np.linalg.LinAlgError:
        return False
    correlations = (data.y - signals @ candidate) @ data.X / n
    return bool((candidate * signs > 0).all() and (np.abs(correlations[~support]) < lam).all())
