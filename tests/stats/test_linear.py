import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from lassobook.stats import lasso_path, least_squares, ridge, simulate


@pytest.mark.parametrize(("p", "unique"), [(5, True), (19, True), (20, False), (50, False)])
def test_least_squares_is_unique_up_to_n_minus_one_columns(p, unique):
    X, y, *_ = simulate(20, p, 4, 1, 0.4, 1)
    fit = least_squares(X + 2, y)
    assert fit.unique is unique
    assert fit.r2 == pytest.approx(LinearRegression().fit(X, y).score(X, y), abs=1e-10)


def test_uniqueness_depends_on_rank_and_not_on_zero_coefficients():
    X, y, *_ = simulate(20, 5, 2, 0, 0.4, 1)
    assert least_squares(X, y).unique
    assert not least_squares(np.c_[X, X[:, 0] - X[:, 1]], y).unique
    assert not least_squares(np.c_[X, np.full(20, 0.1)], y).unique


def test_a_path_that_stops_early_is_not_taken_for_least_squares():
    X, y, *_ = simulate(20, 5, 2, 1, 0.4, 1)
    with pytest.raises(ValueError, match="all the way"):
        least_squares(X, y, lasso_path(X, y, until=0.1))


@pytest.mark.parametrize("p", [5, 50])
def test_ridge_matches_scikit_learn(p):
    X, y, *_ = simulate(30, p, 4, 1, 0.7, 1)
    expected = [Ridge(alpha=30 * lam).fit(X + 1, y).coef_ for lam in (0.01, 2)]
    assert_allclose(ridge(X + 1, y, [0.01, 2]), expected, atol=1e-8)
    assert_allclose(ridge(X + 1, y, 0), np.linalg.pinv(X, rcond=1e-10) @ y, atol=1e-8)
