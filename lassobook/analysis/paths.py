"""The state of the main lab, and the table of paths that the lab of halves has too."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lassobook.lab import Cursor, State, Table, Track

from .penalties import tried
from .printing import power_of
from .study import Fit, Study

NAMED, DRAWN, TABLED = 12, 50, 250  # The most variables that are named, drawn, and listed unused.
LABEL_GAP = 0.1  # The least distance between two names, as a share of the axis's reach.
REMARKS = {
    None: "least error",
    "top": "at the end: no variable helps",
    "bottom": "at the end: error still falling",
}


def paths_state(study: Study) -> State:
    fit, cursor = study.fit, study.cursor
    path, cv, listed, drawn = fit.path, fit.cv, tabled(study), fit.order[:DRAWN]
    per_unit, selected = path.coefs / study.scales, path.coef(cursor.points) != 0
    table, shared = paths_of(fit, cursor, study.names, drawn, np.arange(len(drawn)) < NAMED)
    return State(
        shared,
        drawn=table,
        variables=Table(
            name=[study.names[j] for j in listed],
            row=np.arange(len(listed)),
            estimate=Track.linear(path.knots, path.coefs[:, listed]),
            per_unit=Track.linear(path.knots, per_unit[:, listed]),
            selected=Track.sampled(selected[:, listed]),
        ),
        errors=Table(
            at=cursor.values[::-10],
            error=np.sqrt(cv.mean),
            low=np.sqrt((cv.mean - cv.se).clip(0)),
            high=np.sqrt(cv.mean + cv.se),
        ),
        selected=Track.sampled(selected.sum(axis=1)),
        intercept=Track.linear(path.knots, study.y.mean() - per_unit @ study.X.mean(axis=0)),
    )


def tabled(study: Study) -> list[int]:
    return study.fit.order[: max(TABLED, len(study.fit.entered))]


def inputs(study: Study) -> dict[str, Any]:
    return study.sample._asdict() | {"lambdas": tried(study.cursor), "names": study.names}


def paths_of(
    fit: Fit, cursor: Cursor, names: Sequence[str], drawn: list[int], named: np.ndarray
) -> tuple[Table, dict[str, Any]]:
    """The table and the values that the chart of paths needs. `named` is a mask of `drawn`."""
    coefs = fit.path.coefs[:, drawn]
    largest = 1.02 * abs(coefs).max() or cursor.points[-1]
    unit = 10.0 ** power_of(largest / 2.5)
    reach = unit * np.ceil(largest / unit)
    ends = coefs[-1] / reach
    labels = ends.copy()
    labels[named] = spread(ends[named], LABEL_GAP, within=0.92)
    table = Table(
        name=[names[j] for j in drawn],
        named=named,
        ends_at=ends.round(2),
        label_at=labels.round(2),
        estimate=Track.linear(fit.path.knots, coefs, error=reach / 1000),
        selected=Track.sampled(fit.path.coef(cursor.points)[:, drawn] != 0),
    )
    chosen = {"lambda_min": fit.cv.lambda_min, "lambda_1se": fit.cv.lambda_1se}
    return table, chosen | {"reach": reach, "remark": REMARKS[fit.edge]}


def spread(heights: np.ndarray, gap: float, within: float = np.inf) -> np.ndarray:
    """Heights near these and in the same order, but at least `gap` apart, and `within` of 0."""
    steps = gap * np.arange(len(heights))
    slack = np.sort(heights) - steps
    pushed_up, pushed_down = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    spaced = ((pushed_up + pushed_down) / 2).clip(-within, within - steps[-1]) + steps
    return np.asarray(spaced[heights.argsort().argsort()])
