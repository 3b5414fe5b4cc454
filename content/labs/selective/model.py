"""Three ways to test the variables that the Lasso selected, on the same simulated datasets."""

from typing import Any, NamedTuple

import numpy as np

from lassobook.lab import Rounded, State, Table
from lassobook.stats import (
    Dataset,
    Inference,
    SelectiveInference,
    least_squares_inference,
    selective_inference,
    simulate,
    split_inference,
)

N, P, K, SIGMA, RHO = 60, 30, 4, 1, 0.4
PENALTY = 0.2  # The opening value of λ.
DATASETS = 500
SEEDS = range(1, DATASETS + 1)
ALPHA = 0.05  # Of each test. Each interval has the level 1 − ALPHA.
EDGES = np.arange(21) * ALPHA
METHODS = {"naive": "Naive refit", "split": "Sample splitting", "exact": "Exact test"}


class Tests(NamedTuple):
    """One entry for each variable that was selected."""

    p_value: np.ndarray
    width: np.ndarray
    covers: np.ndarray
    signal: np.ndarray
    null: np.ndarray  # A true zero, on a list that holds every signal.


def dataset(k: int, seed: int) -> Dataset:
    return simulate(N, P, k, SIGMA, RHO, seed)


def targets(X: np.ndarray, beta: np.ndarray, variables: np.ndarray) -> np.ndarray:
    """An interval's target is the coefficient that noiseless responses would give on its list."""
    X = X - X.mean(axis=0)
    listed = X[:, variables]
    return np.linalg.solve(listed.T @ listed, X @ beta @ listed)


def judge(result: Inference | SelectiveInference, X: np.ndarray, beta: np.ndarray) -> Tests:
    target = targets(X, beta, result.variables)
    low, high = result.intervals(1 - ALPHA)
    signal = beta[result.variables] != 0
    null = ~signal & (signal.sum() == np.count_nonzero(beta))
    return Tests(result.p_values, high - low, (low <= target) & (target <= high), signal, null)


def one_round(k: int, lam: float, seed: int) -> list[Tests]:
    X, y, beta, *_ = dataset(k, seed)
    exact = selective_inference(X, y, lam, SIGMA)
    naive = least_squares_inference(X, y, exact.variables, SIGMA)
    # With half the rows, the noise correlations are √2 times as large. So is the penalty.
    split = split_inference(X, y, lam * np.sqrt(2), seed, SIGMA)
    return [judge(naive, X, beta), judge(split, X[split.rows], beta), judge(exact, X, beta)]


def survey(k: int, lam: float) -> dict[str, dict[str, Any]]:
    by_method = zip(*(one_round(k, lam, seed) for seed in SEEDS), strict=True)
    return {
        method: summary(Tests(*map(np.concatenate, zip(*rounds, strict=True))), k)
        for method, rounds in zip(METHODS, by_method, strict=True)
    }


def summary(tests: Tests, k: int) -> dict[str, Any]:
    nulls = tests.p_value[tests.null]
    narrow, median, wide = np.quantile(tests.width, [0.1, 0.5, 0.9])
    return {
        "histogram": np.histogram(nulls, EDGES)[0] / len(nulls),
        "nulls": len(nulls),
        "alarms": (nulls < ALPHA).mean(),
        "coverage": tests.covers.mean(),
        "power": (tests.p_value[tests.signal] < ALPHA).sum() / (k * DATASETS) if k else None,
        "narrow": narrow,
        "median": median,
        "wide": wide,
    }


def compute(k: int, lam: float) -> State:
    results = survey(k, lam)

    def column(name: str) -> list[Any]:
        return [result[name] for result in results.values()]

    return State(
        bins=Table(
            low=EDGES[:-1],
            high=EDGES[1:],
            **{method: result["histogram"] for method, result in results.items()},
        ),
        methods=Table(
            name=list(METHODS.values()),
            **{name: column(name) for name in ("nulls", "coverage", "power")},
            **{name: Rounded(column(name), 2) for name in ("narrow", "median", "wide")},
        ),
        **{f"{method}_alarms": result["alarms"] for method, result in results.items()},
        tallest=max(histogram.max() for histogram in column("histogram")),
    )
