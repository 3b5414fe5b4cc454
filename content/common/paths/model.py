"""One dataset's exact path, with cross-validation, least squares and the window beside it."""

from typing import Any

import numpy as np

from lassobook.lab import Rounded, State, Table, Track
from lassobook.stats import (
    Path,
    cv_lasso,
    largest_miss,
    least_squares,
    recovery_window,
    selections,
    simulate,
)

from common.experiment import CV_LAMBDAS, CV_LOG_LAMBDAS, LOG_LAMBDA, names, remark_on

COEFFICIENT_ERROR = 0.004  # A fraction of a pixel.
# The vertical axis takes the first of these that holds the estimates, so it rarely moves.
REACHES = 3 * 2 ** np.arange(24)


def compute(n: int, p: int, k: int, sigma: float, rho: float, seed: int) -> State:
    X, y, beta, _, folds = simulate(n, p, k, sigma, rho, seed)
    cv, path = cv_lasso(X, y, folds, CV_LAMBDAS)
    if path.knots[0] >= LOG_LAMBDA.points[-1]:
        raise ValueError(f"the slider must reach past λ_max = {path.knots[0]:.2f}")
    fit = least_squares(X, y, path)
    window = recovery_window(X, y, beta)
    low, high = window or (None, None)
    selected, count, true, false = selections(path, beta)
    digits = 3 if cv.least < 1 else 2
    return State(
        variables=Table(
            name=names(p),
            number=Rounded(np.arange(1, p + 1), 0),
            beta=beta,
            signal=beta != 0,
            estimate=Track.linear(path.knots, path.coefs, error=COEFFICIENT_ERROR),
            selected=Track.steps(path.knots, selected),
        ),
        cv=Table(
            log_lambda=Rounded(CV_LOG_LAMBDAS, 1),
            mean=Rounded(cv.mean, digits),
            se=Rounded(cv.se, digits),
        ),
        selected=Track.steps(path.knots, count),
        true_positives=Track.steps(path.knots, true),
        false_positives=Track.steps(path.knots, false),
        recovered=Track.steps(window, [False, True, False]) if window else False,
        max_shrinkage=Track.sampled(largest_miss(path, beta, LOG_LAMBDA.points), decimals=2),
        reach=reach(path),
        lambda_min=cv.lambda_min,
        lambda_1se=cv.lambda_1se,
        window_low=low,
        window_high=high,
        window_remark=remark_on(low, high),
        has_window=high is not None,
        ols_unique=fit.unique,
        ols_r2=fit.r2,
    )


def reach(path: Path) -> Track:
    at_knots = REACHES[REACHES.searchsorted(path.largest)]
    return Track.steps(path.knots[:-1], np.maximum.accumulate(at_knots))


def inputs(n: int, p: int, k: int, sigma: float, rho: float, seed: int) -> dict[str, Any]:
    X, y, beta, _, folds = simulate(n, p, k, sigma, rho, seed)
    return {"X": X, "y": y, "beta": beta, "folds": folds, "lambdas": CV_LAMBDAS}
