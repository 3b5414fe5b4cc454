"""The opening experiment of the paths lab, repeated over many seeds."""

from typing import Any, NamedTuple

import numpy as np

from lassobook.lab import Rounded, State, Table
from lassobook.stats import (
    Dataset,
    ar1_covariance,
    best_lambda,
    cv_lasso,
    recovery_window,
    simulate,
)

from common.experiment import CV_LAMBDAS, OPENING, names

P, K, SIGMA = OPENING["p"], OPENING["k"], OPENING["sigma"]
ZEROS = P - K
DATASETS = 500
# The ways to choose λ, in the order of every array here. Only a simulation knows the last.
RULES = ["λ min", "λ 1se", "best λ"]
MIN, SE, BEST = range(len(RULES))


class Repeats(NamedTuple):
    lambdas: np.ndarray  # (datasets, rules)
    coefs: np.ndarray  # (datasets, rules, p)
    low: np.ndarray  # (datasets,) the ends of the window, or NaN without one
    high: np.ndarray

    @property
    def false(self) -> np.ndarray:
        """The number of false positives, for each dataset and rule."""
        counts: np.ndarray = np.count_nonzero(self.coefs[:, :, K:], axis=2)
        return counts

    @property
    def has_window(self) -> np.ndarray:
        known: np.ndarray = ~np.isnan(self.low)
        return known

    def below(self, rule: int) -> int:
        return int((self.lambdas[:, rule] <= self.low).sum())

    def inside(self, rule: int) -> int:
        chosen = self.lambdas[:, rule]
        return int(((self.low < chosen) & (chosen < self.high)).sum())


def repeat(n: int, rho: float, beta: np.ndarray | None = None) -> Repeats:
    covariance = ar1_covariance(P, rho)
    trials = [
        trial(simulate(n, P, K, SIGMA, rho, seed, beta), covariance)
        for seed in range(1, DATASETS + 1)
    ]
    return Repeats(*map(np.array, zip(*trials, strict=True)))


def trial(data: Dataset, covariance: np.ndarray) -> tuple[Any, ...]:
    X, y, beta, _, folds = data
    cv, path = cv_lasso(X, y, folds, CV_LAMBDAS)
    lambdas = np.array([cv.lambda_min, cv.lambda_1se, best_lambda(path, beta, covariance)])
    return lambdas, path.coef(lambdas), *(recovery_window(X, y, beta) or (np.nan, np.nan))


def compute(n: int, rho: float) -> State:
    runs = repeat(n, rho)
    medians = np.median(runs.false, axis=0)
    chosen = (runs.coefs != 0).mean(axis=0)
    return State(
        counts=histograms(runs.false),
        variables=Table(
            name=names(P),
            number=np.arange(1, P + 1),
            signal=np.arange(P) < K,
            at_min=chosen[MIN],
            at_1se=chosen[SE],
        ),
        datasets=by_window(runs),
        median_min=medians[MIN],
        median_1se=medians[SE],
        median_best=medians[BEST],
        windows=int(runs.has_window.sum()),
        below_min=runs.below(MIN),
        below_1se=runs.below(SE),
        inside_min=runs.inside(MIN),
        inside_1se=runs.inside(SE),
    )


def histograms(false: np.ndarray) -> Table:
    """A row for each rule and each possible number of false positives."""
    tallies = [np.bincount(counts, minlength=ZEROS + 1) for counts in false.T]
    return Table(
        rule=np.repeat(RULES, ZEROS + 1).tolist(),
        false_positives=np.tile(np.arange(ZEROS + 1), len(RULES)),
        datasets=np.concatenate(tallies),
    )


def by_window(runs: Repeats) -> Table:
    """A row for each dataset, ranked by where its window starts. Those without one come last."""
    return Table(
        seed=np.arange(1, DATASETS + 1),
        rank=runs.low.argsort(kind="stable").argsort(),
        log_min=Rounded(np.log(runs.lambdas[:, MIN]), 1),
        log_1se=Rounded(np.log(runs.lambdas[:, SE]), 1),
        low=[None if np.isnan(end) else round(end, 4) for end in runs.low.tolist()],
        high=[None if np.isnan(end) else round(end, 4) for end in runs.high.tolist()],
    )
