"""Wainwright's experiment: how often a prescribed λ recovers the signs, and how often any does."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lassobook.lab import Cursor, State, Table, Track
from lassobook.stats import certify, phase_datasets, phase_setting

THETA = Cursor("theta", r"Rescaled rows $\theta$", 0.4, 2.4, default=1.2, step=0.2)
PREDICTORS = [32, 64, 128, 256]
DATASETS = 200


class Shares(NamedTuple):
    """For each θ, the share of datasets in which something holds."""

    success: np.ndarray  # The prescribed λ is in the window.
    window: np.ndarray  # There is a window.
    too_small: np.ndarray  # There is one, and the prescribed λ is below it.
    ic_holds: np.ndarray


@cache  # A state with more datasets begins with those of a state with fewer.
def certified(p: int, thetas: tuple[float, ...], seed: int) -> list[tuple[float, float, float]]:
    """For each θ, the ends of one dataset's window, and its IC."""
    found = (certify(X, y, beta) for X, y, beta, _, _ in phase_datasets(p, thetas, seed))
    return [(each.low, each.high, each.ic) for each in found]


def survey(p: int, thetas: Sequence[float], datasets: int = DATASETS) -> Shares:
    lambdas = np.array([phase_setting(p, theta).lam for theta in thetas])
    ends = [certified(p, tuple(thetas), seed) for seed in range(1, datasets + 1)]
    low, high, ic = np.transpose(ends, (2, 0, 1))
    inside, window = (low < lambdas) & (lambdas < high), low < high
    return Shares(*np.mean([inside, window, window & (lambdas <= low), ic < 1], axis=1))


def compute(datasets: int) -> State:
    thetas = THETA.values
    surveys = [survey(p, thetas, datasets) for p in PREDICTORS]
    shares = np.array([each.success for each in surveys])
    rows = np.array([[phase_setting(p, theta).n for theta in thetas] for p in PREDICTORS])
    state = State(
        points=Table(
            p=np.repeat(PREDICTORS, len(thetas)),
            rescaled=thetas * len(PREDICTORS),
            n=rows.ravel(),
            share=shares.ravel(),
            window=np.ravel([each.window for each in surveys]),
        ),
        window=Track.sampled(surveys[-1].window, decimals=3),
        least=Track.sampled(shares.min(axis=0), decimals=3),
        most=Track.sampled(shares.max(axis=0), decimals=3),
    )
    for p, n, share in zip(PREDICTORS, rows, shares, strict=True):
        state[f"rows_{p}"] = Track.sampled(n)
        state[f"share_{p}"] = Track.sampled(share, decimals=3)
    return state
