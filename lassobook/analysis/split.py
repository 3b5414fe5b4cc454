"""Intervals that hold after selection: half of the rows choose a list, and the rest test it.

The exact test of `selective_inference` would use every row, but it needs σ to be known and λ to be
chosen without y. A real table allows neither.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from lassobook.lab import State, Table
from lassobook.stats import Inference, least_squares_inference
from lassobook.stats.inference import contrasts

from .penalties import cursor_for
from .printing import in_words
from .study import Fit, Sample, Study, random_folds

LEVEL = 0.95
JOINT_RISK = 0.02  # That any interval of the whole list misses.
ROWS_A_VARIABLE = 4  # The testing rows that each variable on the list must have.
LEAST_NOISE = 1e-7  # As a share of y's spread. Below it, residuals are rounding errors.


@dataclass(frozen=True, eq=False)
class Split:
    testing: np.ndarray  # A mask of the rows.
    chosen: int  # How many variables λ_min kept on the other rows.
    tests: Inference  # Standardised, and with the clearest variable first.
    predictions: np.ndarray  # For the testing rows, by the Lasso that was fitted to the others.

    @property
    def joint(self) -> tuple[np.ndarray, np.ndarray]:
        """Intervals that all hold at once, by Bonferroni's rule."""
        return self.tests.intervals(1 - JOINT_RISK / max(1, len(self.tests.variables)))

    @property
    def signs(self) -> np.ndarray:
        """1 or −1 where the joint interval lies on that side of zero, and otherwise 0."""
        low, high = self.joint
        return np.asarray((low > 0) * 1 - (high < 0))


@cache
def split_of(study: Study) -> Split:
    X, y, _ = study.sample
    testing = np.random.default_rng([1, 6]).permutation(len(y)) >= len(y) // 2
    first = Sample(X[~testing], y[~testing], random_folds(len(y) // 2))
    fit = Fit.of(first, cursor_for(*first))
    # A list is never empty: where λ_min keeps nothing, the first to enter gets its chance.
    wanted = [j for j in fit.entered if fit.kept[j]] or fit.entered[:1]
    listed = testable(X[testing], wanted)[: testing.sum() // ROWS_A_VARIABLE]
    lam = fit.cv.lambda_min
    return Split(
        testing,
        int(fit.kept.sum()),
        robust_tests(X[testing], y[testing], listed, LEAST_NOISE * y.std()),
        fit.path.intercept(lam) + X[testing] @ fit.path.coef(lam),
    )


def testable(X: np.ndarray, wanted: list[int]) -> list[int]:
    """Pass over a column that those before it span, or that would let one row be fitted exactly."""
    basis, kept = np.ones((len(X), 1)) / np.sqrt(len(X)), list[int]()
    for j in wanted:
        rest = X[:, j] - basis @ (basis.T @ X[:, j])
        if (length := np.linalg.norm(rest)) > 1e-4 * np.sqrt(len(X)):
            wider = np.column_stack([basis, rest / length])
            if (wider**2).sum(axis=1).max() < 1 - 1e-6:
                basis, kept = wider, [*kept, j]
    return kept


def robust_tests(X: np.ndarray, y: np.ndarray, listed: list[int], least: float) -> Inference:
    """Least squares, with the larger of the usual standard error and the HC3 sandwich's.

    The first is exact for even, normal noise. The second allows for noise that is neither, and
    for a straight line that is only an approximation.
    """
    tests = least_squares_inference(X, y, listed)
    centred = X[:, listed] - X[:, listed].mean(axis=0)
    weights = contrasts(centred)
    leverage = 1 / len(y) + (centred * weights.T).sum(axis=1)
    left_out = (y - y.mean() - centred @ tests.estimate) / (1 - leverage)
    usual = max(tests.sigma, least) * np.linalg.norm(weights, axis=1)
    se = np.maximum(usual, np.linalg.norm(weights * left_out, axis=1))
    order = np.argsort(-abs(tests.estimate / se), kind="stable")
    return replace(
        tests, variables=tests.variables[order], estimate=tests.estimate[order], se=se[order]
    )


def intervals_state(study: Study) -> State:
    split = split_of(study)
    tests, scales = split.tests, study.scales[split.tests.variables]
    (low, high), (joint_low, joint_high) = tests.intervals(LEVEL), split.joint
    per_unit = np.array([tests.estimate, low, high]) / scales
    return State(
        variables=Table(
            name=[study.names[j] for j in tests.variables],
            row=np.arange(len(scales)),
            estimate=tests.estimate,
            low=low,
            high=high,
            joint_low=joint_low,
            joint_high=joint_high,
            per_unit=per_unit[0],
            unit_low=per_unit[1],
            unit_high=per_unit[2],
            words=["{} ({} to {})".format(*interval_in_words(*each)) for each in per_unit.T],
            clear=split.signs != 0,
        ),
        tested=len(scales),
        clear=np.count_nonzero(split.signs),
    )


def interval_in_words(estimate: float, low: float, high: float) -> list[str]:
    return [in_words(float(value), float(high - estimate)) for value in (estimate, low, high)]
