"""The Lasso with one positive signal, x1, and one true zero, x2: the smallest selection problem."""

import numpy as np

from lassobook.lab import Cursor, State, Table, Track
from lassobook.stats import gram_certify, gram_path

SIGNS = np.array([1.0, 0.0])
PICKS = np.array(["neither", "x1", "x2", "both"])
DIGITS = 9  # Round numbers put knots on the slider's steps, where rounding error must not select.


def pair_state(gram: np.ndarray, xty: np.ndarray, cursor: Cursor) -> State:
    path = gram_path(gram, xty)
    selected = path.coef(cursor.points).round(DIGITS) != 0
    knots = path.knots.round(DIGITS + 3)
    low, high = gram_certify(gram, xty - gram @ SIGNS, SIGNS).window or (None, None)
    if low is not None and high is not None and round(high - low, DIGITS) == 0:
        low = high = None  # The two enter together, and only rounding error parts them.
    return State(
        lasso=Table(name=["x1", "x2"], estimate=Track.linear(knots, path.coefs, error=1e-4)),
        first=Track.linear(knots, path.coefs[:, 0], error=1e-4),
        second=Track.linear(knots, path.coefs[:, 1], error=1e-4),
        picks=Track.sampled(PICKS[selected @ [1, 2]]),
        window_low=low,
        window_high=high,
    )
