import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet

from lassobook.stats import (
    adaptive_lasso,
    cross_validate,
    cv_lasso,
    lasso_path,
    moments,
    relaxed_lasso,
    screening,
    simulate,
    stability_path,
    stability_selection,
)
from lassobook.verify import sklearn_cv
from tests.stats.judges import DESIGNS, kkt_violation, sklearn_coefs

LAMBDAS = np.exp(np.linspace(1, -5, 31))
N, P = 40, 700


@pytest.mark.parametrize("rho", [0, 0.95])
def test_a_wide_path_and_its_cross_validation_match_scikit_learn(rho):
    X, y, _, _, folds = simulate(N, P, 6, 1, rho, 1)
    X, y = X * np.linspace(0.5, 2, P) + 50, y - 7
    (cv, path), theirs = cv_lasso(X, y, folds, LAMBDAS), sklearn_coefs(X, y, LAMBDAS)
    assert_allclose(path.coef(LAMBDAS), theirs, rtol=0, atol=1e-8)
    assert_array_equal(path.coef(LAMBDAS) != 0, abs(theirs) > 1e-12)
    assert_allclose(cv.mean, sklearn_cv(X, y, folds, LAMBDAS).mean, rtol=1e-8)


def test_a_ridge_may_let_in_many_more_columns_than_rows():
    X, y, *_ = simulate(20, P, 4, 1, 0.4, 1)
    theirs = ElasticNet(alpha=1.01, l1_ratio=0.01 / 1.01, tol=1e-13, max_iter=10**5).fit(X, y)
    assert np.count_nonzero(theirs.coef_) > 200
    assert_allclose(lasso_path(X, y, 0.01, ridge=1).coef(0.01), theirs.coef_, atol=1e-8)


@pytest.mark.parametrize("design", DESIGNS)
def test_awkward_wide_designs_meet_the_optimality_conditions(design):
    for seed in range(24):
        rng = np.random.default_rng(seed)
        X = design(rng, n := rng.integers(2, 30), P)
        fit = X[:, :3].sum(axis=1)
        y = [fit + rng.standard_normal(n), fit, rng.integers(3, size=n), np.ones(n)][seed % 4]
        path = lasso_path(X, y)
        assert kkt_violation(X, y, path.knots, path.coefs) < max(2 * path.violation, 1e-11) < 2e-6


@pytest.mark.parametrize("stride", [1, 12, 1000])
def test_the_proof_mends_a_poor_guess(monkeypatch, stride):
    for name, value in {"SCOUTS": [0.1], "NEAR": screening.TOUCHING, "STRIDE": stride}.items():
        monkeypatch.setattr(screening, name, value)
    for seed in range(1, 13):
        X, y, *_ = simulate(N, P, 6, 1, 0.7, seed)
        path = lasso_path(X, y, until=0.02)
        assert kkt_violation(X, y, path.knots, path.coefs) < 1e-12


WEIGHTS = np.exp(np.sin(np.arange(P)) * 3)
FITS = {
    "plain": lambda X, y: lasso_path(X, y).coefs,
    "weighted": lambda X, y: lasso_path(X, y, weights=WEIGHTS).coefs,
    "stable": lambda X, y: stability_selection(X, y, 8, 1, 10).frequency,
    "stable path": lambda X, y: stability_path(X, y, LAMBDAS, 1, 4).entered,
}
TUNED = {
    "weighted": lambda X, y: cv_lasso(X, y, 5, LAMBDAS, weights=WEIGHTS),
    "relaxed": lambda X, y: relaxed_lasso(X, y, 5, LAMBDAS),
    "adaptive": lambda X, y: adaptive_lasso(X, y, 4, LAMBDAS),
}


def screened_and_not(fit, monkeypatch):
    X, y, *_ = simulate(N, P, 6, 1, 0.4, 2)
    assert isinstance(moments.centre(X, y).moments, moments.Wide)
    screened = fit(X, y)
    monkeypatch.setattr(moments, "WIDE_COLUMNS", P + 1)
    return screened, fit(X, y)


@pytest.mark.parametrize("name", FITS)
def test_screening_changes_no_bit(name, monkeypatch):
    assert_array_equal(*screened_and_not(FITS[name], monkeypatch))


def test_of_many_copies_the_first_enters():
    X, y, *_ = simulate(N, 7, 4, 1, 0.4, 1)
    assert_array_equal(lasso_path(np.tile(X, 100), y).coef(0.0).nonzero()[0], range(7))


@pytest.mark.parametrize("name", TUNED)
def test_screening_changes_no_tuned_fit(name, monkeypatch):
    screened, whole = screened_and_not(TUNED[name], monkeypatch)
    assert_allclose(screened.cv.mean, whole.cv.mean, rtol=1e-8)
    assert_allclose(screened.path.coef(LAMBDAS), whole.path.coef(LAMBDAS), rtol=0, atol=1e-9)


def test_memory_follows_the_table_and_not_the_square_of_its_columns():
    X, y, *_ = simulate(N, 4000, 4, 1, 0.4, 1)
    cross_validate(X, y, 5, LAMBDAS)  # So that compiling is not counted.
    tracemalloc.start()
    cross_validate(X, y, 5, LAMBDAS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes < peak < 15 * X.nbytes
