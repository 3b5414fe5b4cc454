"""Seven ways to name variables, each run on the same simulated datasets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lassobook.lab import Cursor, Rounded, State, Table, Track
from lassobook.stats import (
    CVLasso,
    Dataset,
    Inference,
    benjamini_hochberg,
    cv_lasso,
    debiased_lasso,
    least_squares_inference,
    nodewise_penalties,
    stability_bound,
    stability_picks,
    stability_selection,
)

from common import weak
from common.experiment import CV_LAMBDAS, names
from common.weak import ALLOWED, HALVES, LEVEL, SEEDS, TALL, THRESHOLD, WIDE, knockoff_filter

TARGET = Cursor(
    "target",
    "Target",
    0.05,
    0.5,
    default=weak.TARGET,
    step=0.05,
    shown="{target:.0%}",
    hint="The false discovery rate that you ask for",
)
METHODS = {
    "min": "Lasso at λ min",
    "se": "Lasso at λ 1se",
    "ols": "Least squares + BH",
    "knockoff": "Knockoff+",
    "debiased": "Debiased + BH",
    "stability": "Stability selection",
    "intervals": "Interval excludes 0",
}
TARGETED = ["ols", "knockoff", "debiased"]
SCORES = ["fdr", "margin", "power", "decoy", "empty"]


@dataclass
class Round:
    """One dataset. Each method runs only when asked, since the pages quote few of them."""

    data: Dataset
    a: float
    seed: int

    @cached_property
    def lasso(self) -> CVLasso:
        return cv_lasso(self.data.X, self.data.y, self.data.folds, CV_LAMBDAS)

    @property
    def penalties(self) -> dict[str, float]:
        return {"min": self.lasso.cv.lambda_min, "se": self.lasso.cv.lambda_1se}

    @cached_property
    def debiased(self) -> Inference:
        X, y, lam = self.data.X, self.data.y, self.penalties["min"]
        n, p = X.shape
        # With p > n the rule's bound on the bias is out of reach, so the textbook's size stands in.
        nodewise = nodewise_penalties(X, y, lam) if p < n else np.sqrt(np.log(p) / n)
        return debiased_lasso(X, y, lam, nodewise)

    @property
    def covered(self) -> np.ndarray:
        low, high = self.debiased.intervals(LEVEL)
        return (low <= self.data.beta) & (self.data.beta <= high)

    def selected(self, method: str, targets: np.ndarray) -> np.ndarray:
        """A mask of the variables, for each target."""
        X, y = self.data.X, self.data.y
        match method:
            case "knockoff":
                rule = knockoff_filter(self.data, self.a, self.seed)
                return np.array([rule.selected(target) for target in targets])
            case "ols" | "debiased":
                tests = least_squares_inference(X, y) if method == "ols" else self.debiased
                p_values = tests.p_values
                return np.array([benjamini_hochberg(p_values, target) for target in targets])
            case "stability":
                stable = stability_selection(X, y, picks(X.shape[1]), self.seed, HALVES)
                chosen = stable.selected(THRESHOLD)
            case "intervals":
                chosen = self.debiased.p_values < 1 - LEVEL
            case _:
                chosen = self.lasso.path.coef(self.penalties[method]) != 0
        return np.tile(chosen, (len(targets), 1))


def picks(p: int) -> int:
    return stability_picks(p, ALLOWED, THRESHOLD)


def contest(k: int, a: float, wide: bool) -> list[Round]:
    return [Round(weak.dataset(WIDE if wide else TALL, k, a, seed), a, seed) for seed in SEEDS]


def scores(rounds: list[Round], method: str, targets: np.ndarray) -> dict[str, np.ndarray]:
    selected = np.array([each.selected(method, targets) for each in rounds])
    return weak.scores(selected, np.array([[each.data.beta != 0] for each in rounds]))


def compute(k: int, a: float, wide: bool) -> State:
    rounds = contest(k, a, wide)
    entrants = [method for method in METHODS if not (wide and method == "ols")]
    results = {method: scores(rounds, method, TARGET.points) for method in entrants}
    covered = np.array([each.covered for each in rounds])
    beta, (low, high) = rounds[0].data.beta, rounds[0].debiased.intervals(LEVEL)
    p = len(beta)

    def track(values: np.ndarray | list[np.ndarray]) -> Track:
        return Track.sampled(np.transpose(values), decimals=2)

    return State(
        methods=Table(
            name=[METHODS[method] for method in entrants],
            targeted=[method in TARGETED for method in entrants],
            **{name: track([result[name] for result in results.values()]) for name in SCORES},
        ),
        intervals=Table(
            name=names(p),
            number=np.arange(1, p + 1),
            beta=beta,
            low=Rounded(low, 3),
            high=Rounded(high, 3),
            covers=covered[0],
        ),
        p=p,
        lasso_fdr=results["min"]["fdr"][0],
        knockoff_fdr=track(results["knockoff"]["fdr"]),
        knockoff_power=track(results["knockoff"]["power"]),
        knockoff_empty=track(results["knockoff"]["empty"]),
        picks=picks(p),
        bound=stability_bound(p, picks(p), THRESHOLD),
        stability_decoy=results["stability"]["decoy"][0],
        coverage=covered.mean(),
        decoy_coverage=covered[:, -1].mean(),
    )
