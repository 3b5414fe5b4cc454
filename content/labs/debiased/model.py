"""The decoy's debiased interval in many datasets, at every nodewise penalty and at the rule's."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lassobook.lab import Cursor, State, Table, Track
from lassobook.stats import Dataset, cross_validate, debiased_lasso, lasso_path, nodewise_penalties

from common.experiment import CV_LAMBDAS
from common.weak import LEVEL, MANY, SEEDS, TALL, dataset

NODEWISE = Cursor(
    "log_mu",
    r"Nodewise penalty $\log\mu$",
    -7,
    0,
    default=-3.4,
    step=0.1,
    exp="mu",
    shown=r"{log_mu:.1f} ($\mu$ = {mu:.2g})",
    hint="Smaller leaves less bias, and gives wider intervals",
)


class Intervals(NamedTuple):
    """A row for each dataset. The ends have a column for each penalty, and the rule's is last."""

    low: np.ndarray
    high: np.ndarray
    chosen: np.ndarray  # The rule's penalty.
    lasso: np.ndarray  # The estimate before debiasing.
    missed: np.ndarray  # How many signals the Lasso left out.

    @property
    def covers(self) -> np.ndarray:
        return (self.low <= 0) & (self.high >= 0)

    @property
    def width(self) -> np.ndarray:
        widths: np.ndarray = np.median(self.high - self.low, axis=0)
        return widths


def sample(n: int, a: float, seed: int) -> Dataset:
    return dataset(TALL._replace(n=n), MANY, a, seed)


def one_round(data: Dataset) -> tuple[np.ndarray | float, ...]:
    X, y, beta, _, folds = data
    lam = cross_validate(X, y, folds, CV_LAMBDAS).lambda_min
    coef = lasso_path(X, y, lam).coef(lam)
    [rule] = nodewise_penalties(X, y, lam, variables=[len(beta) - 1])
    sigma = debiased_lasso(X, y, lam, nodewise=1).sigma
    # What `debiased_lasso` does for every column at one penalty, for one column at every penalty.
    others, decoy = X[:, :-1], X[:, -1]
    z = decoy - lasso_path(others, decoy).coef([*NODEWISE.points, rule]) @ others.T
    centre = coef[-1] + z @ (y - X @ coef) / (z @ decoy)
    reach = NormalDist().inv_cdf((1 + LEVEL) / 2) * sigma * np.linalg.norm(z, axis=1) / (z @ decoy)
    return centre - reach, centre + reach, rule, coef[-1], (coef[beta != 0] == 0).sum()


def survey(n: int, a: float) -> Intervals:
    rounds = [one_round(sample(n, a, seed)) for seed in SEEDS]
    return Intervals(*map(np.array, zip(*rounds, strict=True)))


def compute(n: int, a: float) -> State:
    found = survey(n, a)
    coverage = found.covers.mean(axis=0)
    return State(
        datasets=Table(
            number=list(SEEDS),
            low=Track.sampled(found.low.T[:-1], decimals=2),
            high=Track.sampled(found.high.T[:-1], decimals=2),
            covers=Track.sampled(found.covers.T[:-1]),
        ),
        coverage=Track.sampled(coverage[:-1], decimals=2),
        width=Track.sampled(found.width[:-1], decimals=2),
        rule_mu=np.median(found.chosen),
        rule_coverage=coverage[-1],
        rule_width=found.width[-1],
        reach=float(np.ceil(2 * np.quantile(found.high[:, 0], 0.9) + 0.5) / 2),
    )
