"""One dataset's certificate, with its conditions as intervals of λ."""

import numpy as np

from lassobook.lab import Rounded, State, Table, Track
from lassobook.stats import Certificate, Verdict, certify, simulate

from common.experiment import LOG_LAMBDA, names, remark_on

NO, YES, SURE = Verdict.NOT_RECOVERED.value, Verdict.RECOVERED.value, Verdict.GUARANTEED.value
CONDITIONS = ["inverse", "IC + N/λ", "margin"]
ERROR = 0.0004  # A fraction of a pixel.
ENDS = LOG_LAMBDA.points[[0, -1]]


def sufficient_penalties(found: Certificate) -> tuple[np.ndarray, np.ndarray]:
    """Bounds on λ for the three CONDITIONS. The grid has more rows than signals, so an inverse."""
    floor = found.inactive_noise / (1 - found.ic) if found.ic < 1 else np.inf
    ceiling = (found.smallest_signal - found.noise_shift) / found.penalty_shift
    return np.array([0, floor, 0]), np.array([np.inf, np.inf, ceiling])


def inside(lows: np.ndarray, highs: np.ndarray) -> Track:
    """For each interval, whether λ is in it."""
    bounds = np.concatenate([lows, highs])
    starts = np.concatenate([[0], bounds[(bounds > 0) & (bounds < np.inf)]])[:, None]
    starts.sort(axis=0)
    return Track.steps(starts[1:, 0], (lows <= starts) & (starts < highs))


def verdicts(found: Certificate) -> Track | str:
    if found.window is None:
        return NO
    if (sure := found.guaranteed) is None:
        return Track.steps(found.window, [NO, YES, NO])
    return Track.steps([found.low, *sure, found.high], [NO, YES, SURE, YES, NO])


def compute(n: int, p: int, k: int, sigma: float, rho: float, seed: int) -> State:
    X, y, beta, _, _ = simulate(n, p, k, sigma, rho, seed)
    found = certify(X, y, beta)
    variables = names(p)
    correlations = found.correlation_intercept + ENDS[:, None] * found.correlation_slope
    low, high = found.window or (None, None)
    guaranteed_low, guaranteed_high = found.guaranteed or (None, None)
    return State(
        variables=Table(
            name=variables,
            number=Rounded(np.arange(1, p + 1), 0),
            correlation=Track.linear(ENDS, correlations, error=ERROR),
            passes=inside(found.lows, found.highs),
        ),
        conditions=Table(name=CONDITIONS, holds=inside(*sufficient_penalties(found))),
        verdict=verdicts(found),
        margin=Track.linear(ENDS, [found.margin(lam) for lam in ENDS.tolist()], error=ERROR),
        ic=found.ic,
        leftover=found.inactive_noise,
        noise_limit=Track.linear(ENDS, ENDS * (1 - found.ic), error=ERROR),
        low=found.low,
        high=found.high,
        low_name="nothing" if found.low_variable is None else variables[found.low_variable],
        high_name="nothing" if found.high_variable is None else variables[found.high_variable],
        hopeless=found.high == 0,
        has_window=high is not None,
        window_low=low,
        window_high=high,
        window_remark=remark_on(low, high),
        middle=found.window and sum(found.window) / 2,
        guaranteed_low=guaranteed_low,
        guaranteed_high=guaranteed_high,
        guaranteed_remark=remark_on(guaranteed_low, guaranteed_high),
    )
