"""A path from another solver lands on the right steps of the cursor, or is refused."""

import numpy as np
import pytest
from sklearn.linear_model import lasso_path

from lassobook.codec.reading import Reading
from lassobook.codec.writing import encode
from lassobook.errors import BadState
from lassobook.lab import Cursor, State, Track

PENALTY = Cursor("log_lambda", "", -3, 2, default=0, step=0.1, exp="lambda")
X = np.random.default_rng(0).standard_normal((30, 3))
ALPHAS, COEFS, _ = lasso_path(X, X @ [2, -1, 0.3], alphas=np.exp(np.linspace(-3, 2, 51)))


def along(track, cursor=PENALTY, name="coef"):
    cells = Reading(encode(State(t={name: track}), cursor), cursor).tables["t"][name]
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


@pytest.mark.parametrize(
    ("name", "cursor", "first"),
    [
        ("bias", PENALTY, 0),
        ("coef", PENALTY, 0.5),  # As when the ridge part of an elastic net brings in a twin.
        ("coef", Cursor("lambda_box_cox", "", -3, 2, default=0, step=0.1), 0),
    ],
)
def test_a_track_that_may_rightly_fill_up_is_kept_with_a_warning(name, cursor, first):
    y = np.add(COEFS.T, [first, 0, 0])
    with pytest.warns(UserWarning, match=f'"t.{name}" looks mirrored'):
        assert along(Track.sampled(y), cursor, name) == pytest.approx(y.T, abs=1e-5)


def test_stepwise_estimates_that_fill_up_with_the_level_pass_in_silence(recwarn):
    level = Cursor("log_alpha", "", -3, 2, default=0, step=0.1, exp="alpha")
    y = (COEFS.T != 0) * [2.0, -1.0, 0.3]
    assert along(Track.sampled(y), level) == pytest.approx(y.T, abs=1e-5)
    assert not [warning for warning in recwarn if "mirrored" in str(warning.message)]
