"""The chapter's main experiment: the controls and the λ grid that several labs share."""

import math
from functools import cache

import numpy as np

from lassobook.lab import Choice, Cursor

LOG_LAMBDA = Cursor(
    "log_lambda",
    r"Penalty $\log\lambda$",
    -6,
    2.5,
    default=-2,
    exp="lambda",
    shown=r"{log_lambda:.2f} ($\lambda$ = {lambda:.4g})",
    hint="The charge on coefficients",
)
# Cross-validation tries every tenth step of the slider, so the slider can land on its choice.
CV_LOG_LAMBDAS = np.array(LOG_LAMBDA.values[::-10])
CV_LAMBDAS = LOG_LAMBDA.points[::-10].copy()

# The grid of the paths and certificate labs. Their examples follow it: see examples.py.
SEEDS = 20
CONTROLS = [
    Choice("n", "Rows $n$", [20, 30, 60, 120, 200], default=60, hint="Observations in the dataset"),
    Choice("p", "Predictors $p$", [10, 30, 50, 100], default=30, hint="Variables to choose from"),
    Choice("k", "Signals $k$", [1, 2, 4, 6, 8, 10], default=4, hint="How many of them matter"),
    Choice(
        "sigma", r"Noise $\sigma$", [0.25, 0.5, 1, 2, 3], default=1, hint="Its standard deviation"
    ),
    Choice(
        "rho",
        r"Correlation $\rho$",
        [0, 0.2, 0.4, 0.7, 0.9, 0.95],
        default=0.4,
        hint="Of neighbouring predictors",
    ),
]
OPENING = {control.name: control.default for control in CONTROLS}


@cache
def names(p: int) -> tuple[str, ...]:
    return tuple(f"x{j}" for j in range(1, p + 1))


def remark_on(low: float | None, high: float | None) -> str:
    """For a window that the slider may step over. Any wider one has ends that print differently."""
    narrow = low and high and math.log(high / low) < LOG_LAMBDA.step
    return " (narrower than one step)" if narrow else ""
