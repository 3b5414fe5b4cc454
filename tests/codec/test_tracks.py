"""A path from another solver lands on the right steps of the cursor, or is refused."""

import numpy as np
import pytest
from sklearn.linear_model import lasso_path

from lassobook.codec.reading import Reading
from lassobook.codec.writing import encode
from lassobook.errors import BadState
from lassobook.lab import Cursor, State, Table, Track

PENALTY = Cursor("log_lambda", "", -3, 2, default=0, step=0.1, exp="lambda")
X = np.random.default_rng(0).standard_normal((30, 3))
ALPHAS, COEFS, _ = lasso_path(X, X @ [2, -1, 0.3], alphas=np.exp(np.linspace(-3, 2, 51)))


def along(track, cursor=PENALTY):
    cells = Reading(encode(State(t=Table(y=track)), cursor), cursor).tables["t"]["y"]
    return np.array([cell.along(cursor.points) for cell in cells])


def test_rows_go_to_their_penalties_in_any_order():
    for order in (np.arange(51), np.random.default_rng(0).permutation(51)):
        got = along(Track.sampled(COEFS.T[order], at=ALPHAS[order], decimals=3))
        assert (got.round(3) == COEFS[:, ::-1].round(3)).all()
        assert ((got == 0) == (COEFS[:, ::-1] == 0)).all()


def test_between_samples_floats_run_straight_and_counts_take_the_nearest():
    plain = Cursor("x", "", 0, 6, default=0, step=1)
    floats = along(Track.sampled([6.0, 0.0], at=[4, 1], decimals=2), plain)
    assert floats.round(2).tolist() == [[0, 0, 2, 4, 6, 6, 6]]
    assert along(Track.sampled([6, 0], at=[4, 1]), plain).tolist() == [[0, 0, 0, 6, 6, 6, 6]]


def test_a_mirrored_path_is_refused_and_a_share_that_grows_with_the_penalty_is_not():
    with pytest.raises(BadState, match=r"mirrored.*at=alphas"):
        along(Track.sampled(COEFS.T))
    missed = (COEFS[:, ::-1] == 0) * 1.0
    for scale in (1, 100):
        assert (along(Track.sampled(scale * missed.T)) == scale * missed).all()
    assert along(Track.sampled(COEFS.T, at=PENALTY.points)) == pytest.approx(COEFS, abs=1e-5)
