"""The variables that five methods choose, side by side."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lassobook.lab import State, Table
from lassobook.stats import (
    CrossValidation,
    KnockoffFit,
    Path,
    adaptive_lasso,
    fixed_knockoffs,
    relaxed_lasso,
    stability_picks,
    stability_selection,
)

from .penalties import tried
from .study import Study

METHODS = ["plain", "relaxed", "adaptive", "stable", "knockoff"]
RULES = {"least error": "lambda_min", "within 1 se": "lambda_1se"}
SEED = 1
HALVES, THRESHOLD, ALLOWED = 100, 0.75, 1  # Of stability selection, with its false positives.
TARGET = 0.2  # The false discovery rate of knockoff+.
# The adaptive Lasso's λ has other units than the plain one's, so it is fitted to y over its sd.
ADAPTIVE_LAMBDAS = np.exp(np.arange(30, -141, -2) / 10)


@dataclass(frozen=True)
class Lists:
    tuned: dict[str, tuple[Path, CrossValidation]]
    adaptive_start: str
    picks: int  # 0 where stability selection cannot be used.
    frequency: np.ndarray | None
    knockoffs: KnockoffFit | None

    def masks(self, rule: str = "least error") -> dict[str, np.ndarray]:
        """For each method that can be used."""
        masks = {
            m: path.coef(getattr(cv, RULES[rule])) != 0 for m, (path, cv) in self.tuned.items()
        }
        if self.frequency is not None:
            masks["stable"] = self.frequency >= THRESHOLD
        if self.knockoffs is not None:
            masks["knockoff"] = self.knockoffs.selected(TARGET)
        return masks


@cache
def lists_of(study: Study) -> Lists:
    (X, y, folds), p = study.sample, len(study.names)
    relaxed = relaxed_lasso(X, y, folds, tried(study.cursor))
    adaptive = adaptive_lasso(X, y / y.std(), folds, ADAPTIVE_LAMBDAS)
    picks = stability_picks(p, ALLOWED, THRESHOLD) if p > 1 else 0
    return Lists(
        {
            "plain": (study.fit.path, study.fit.cv),
            "relaxed": (relaxed.path, relaxed.cv),
            "adaptive": (adaptive.path, adaptive.cv),
        },
        adaptive.start,
        picks,
        stability_selection(X, y, picks, SEED, HALVES).frequency if picks else None,
        None if knockoff_obstacle(study) else fixed_knockoffs(X, y, SEED),
    )


def knockoff_obstacle(study: Study) -> str:
    """Why fixed-X knockoffs cannot be used, or nothing if they can."""
    n, p = study.X.shape
    if n <= 2 * p:
        return "rows"
    if dependent(study).any():
        return "dependent"
    return "columns" if p * TARGET < 1 else ""


def dependent(study: Study) -> np.ndarray:
    """The mask of the predictors that are combinations of others, or as good as that.

    It is empty where there are no more rows than predictors, since all of them then must be.
    """
    X = study.sample.X
    if len(X) <= X.shape[1]:
        return np.zeros(X.shape[1], bool)
    variances, directions = np.linalg.eigh(X.T @ X / len(X))
    return np.asarray(np.linalg.norm(directions[:, variances < 1e-8], axis=1) > 1e-3)


def ever_listed(study: Study) -> list[int]:
    """The variables on any list under either rule, with those on the most lists first."""
    votes = np.sum([mask for rule in RULES for mask in lists_of(study).masks(rule).values()], 0)
    return sorted((j for j in study.fit.order if votes[j]), key=lambda j: -votes[j])


def lists_state(study: Study, rule: str) -> State:
    lists, listed = lists_of(study), ever_listed(study) or study.fit.order[:1]
    masks, blank = lists.masks(rule), [None] * len(listed)
    return State(
        {method: int(masks[method].sum()) if method in masks else None for method in METHODS},
        variables=Table(
            {method: masks[method][listed] if method in masks else blank for method in METHODS},
            name=[study.names[j] for j in listed],
            row=np.arange(len(listed)),
            frequency=blank if lists.frequency is None else lists.frequency[listed],
        ),
    )
