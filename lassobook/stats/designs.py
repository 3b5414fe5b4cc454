"""Simulated datasets whose truth is known.

A seed names one endless table of normal draws. Raising n adds rows, raising p adds columns, and
every other argument bends the same numbers, so a reader sees a control's effect and not a new draw.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    MOST_COLUMNS,
    Indices,
    Matrix,
    Vector,
    as_array,
    as_vector,
    check_columns,
    compiled,
)

SIGNALS = (2.0, -1.5, 1.25, -1.0)
FOLDS = 5
BLOCK = 100  # Columns come in blocks, each from its own stream, so that raising p keeps them.
MOST_DRAWS = MOST_COLUMNS**2
# Tables of draws are kept for later calls: up to 512 small ones and 16 large, in 128 MB each.
SMALL_TABLE, LARGE_TABLE = 2**15, 2**20


class Dataset(NamedTuple):
    """y = X @ beta + noise, with X's columns centred and of squared length n."""

    X: Matrix
    y: Vector
    beta: Vector
    noise: Vector
    folds: Indices


def simulate(
    n: int, p: int, k: int, sigma: float, rho: float, seed: int, beta: ArrayLike | None = None
) -> Dataset:
    """Columns with correlation ρ^|i−j|, of which the first k carry the SIGNALS in turn.

    `beta` replaces them: give k values for the first k columns, or all p.
    """
    check_design(n, p, k, sigma, rho)
    columns, noise = draws(seed, n, p)
    return respond(autoregressive(columns, p, float(rho)), signals(p, k, beta), sigma * noise)


def ar1_covariance(p: int, rho: float) -> Matrix:
    """The population Σ of `simulate`: ρ^|i−j|."""
    check_columns(p, "the design")
    positions = np.arange(p)
    covariance: Matrix = (float(rho) ** positions)[np.abs(positions[:, None] - positions)]
    return covariance


def spaced_signals(p: int, k: int, spacing: int = 1, signs: ArrayLike = (1, -1)) -> Vector:
    """A `beta` with the sizes of the SIGNALS in columns 0, spacing, 2·spacing, ….

    `signs` repeats as far as it is needed, so 1 makes every signal positive.
    """
    check_design(2, p, k, 0.0, 0.0)
    if spacing < 1 or (k - 1) * spacing >= p:
        raise ValueError(f"{k} signals with spacing={spacing} do not fit in {p} columns")
    if np.size(signs) == 0 or not np.isin(signs, (1, -1)).all():
        raise ValueError(f"signs must each be 1 or -1, not {signs!r}")
    beta = np.zeros(p)
    beta[: k * spacing : spacing] = np.resize(np.abs(SIGNALS), k) * np.resize(signs, k)
    return beta


def scattered_signals(p: int, k: int, size: float, seed: int) -> Vector:
    """A `beta` with k values of ±size, whose places and signs are drawn from the seed."""
    check_design(2, p, k, 0.0, 0.0)
    rng = np.random.default_rng([seed, 5])
    beta = np.zeros(p)
    beta[rng.permutation(p)[:k]] = size * rng.choice([-1, 1], k)
    return beta


def standardise(X: ArrayLike) -> Matrix:
    """A copy with each column centred and of squared length n; a constant column becomes 0."""
    X = as_array("X", X, 2)
    result: Matrix = X - X[0]  # makes a constant column exactly zero
    standardise_in_place(result)
    return result


def check_design(n: int, p: int, k: int, sigma: float, rho: float) -> None:
    if n < 2 or p < 1:
        raise ValueError(f"a design needs n >= 2 rows and p >= 1 columns, not n={n} and p={p}")
    check_columns(p, "the design")
    if not 0 <= k <= p:
        raise ValueError(f"k must be between 0 and p={p}, not {k}")
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma must be zero or positive, not {sigma}")
    if not -1 <= rho <= 1:
        raise ValueError(f"rho must be between -1 and 1, not {rho}")


def signals(p: int, k: int, given: ArrayLike | None) -> Vector:
    beta = np.zeros(p)
    if given is None:
        beta[:k] = (SIGNALS * k)[:k]
    elif np.size(given) == p:
        beta[:] = as_array("beta", given, 1)
    else:
        beta[:k] = as_vector("beta", given, k, "signal")
    return beta


def draws(seed: int, n: int, p: int) -> tuple[Matrix, Vector]:
    """p standard normal columns, and noise. They may be shared, so never write to them."""
    kept = small_draws if n * p <= SMALL_TABLE else large_draws
    return (kept if n * p <= LARGE_TABLE else fresh_draws)(seed, n, p)


def fresh_draws(seed: int, n: int, p: int) -> tuple[Matrix, Vector]:
    if seed < 0:
        raise ValueError(f"seed must be zero or positive, not {seed}")
    check_columns(p, "the design")
    blocks = -(-p // BLOCK)
    if n > (most_rows := MOST_DRAWS // (blocks * BLOCK)):
        raise ValueError(f"a design of {p:,} columns may have {most_rows:,} rows, not {n:,}")
    columns = np.empty((n, p))
    for block in range(blocks):
        part = columns[:, block * BLOCK : (block + 1) * BLOCK]
        stream = np.random.default_rng([seed, 2, block])
        part[:] = stream.standard_normal((n, BLOCK))[:, : part.shape[1]]
    return columns, np.random.default_rng([seed, 1]).standard_normal(n)


# A simulation runs through the same seeds at each setting.
small_draws, large_draws = lru_cache(512)(fresh_draws), lru_cache(16)(fresh_draws)


def respond(X: Matrix, beta: Vector, noise: Vector) -> Dataset:
    return Dataset(X, add_signals(noise, X, beta, 1.0), beta, noise, dealt(len(X)).copy())


@lru_cache(maxsize=8)
def dealt(n: int) -> Indices:
    return np.arange(n) % FOLDS


@compiled
def add_signals(start: Vector, X: Matrix, beta: Vector, sign: float) -> Vector:
    """start ± Xβ, summed in order and only where β is not 0."""
    total = np.empty(len(X))
    for i in range(len(X)):
        total[i] = start[i]
    for j in range(beta.size):
        if beta[j] != 0:
            for i in range(len(X)):
                total[i] += X[i, j] * (sign * beta[j])
    return total


@compiled
def autoregressive(columns: Matrix, p: int, rho: float) -> Matrix:
    """The first p of the independent `columns`, bent to AR(1) and standardised."""
    n, fresh = len(columns), np.sqrt(1 - rho * rho)
    X = np.empty((n, p))
    for i in range(n):
        for j in range(p):
            X[i, j] = fresh * columns[i, j]
        X[i, 0] = previous = columns[i, 0]
        for j in range(1, p if rho else 0):
            X[i, j] = previous = rho * previous + X[i, j]
    standardise_in_place(X)
    return X


@compiled
def standardise_in_place(X: Matrix) -> None:
    n, p = X.shape
    means, scales = np.zeros(p), np.zeros(p)
    for i in range(n):
        for j in range(p):
            means[j] += X[i, j]
    for i in range(n):
        for j in range(p):
            X[i, j] -= means[j] * (1 / n)
            scales[j] += X[i, j] * X[i, j]
    for j in range(p):
        scales[j] = np.sqrt(n / scales[j]) if scales[j] > 0 else 0.0
    for i in range(n):
        for j in range(p):
            X[i, j] *= scales[j]
