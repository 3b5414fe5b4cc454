import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lassobook.stats import (
    ar1_covariance,
    best_lambda,
    largest_miss,
    lasso_path,
    selections,
    simulate,
)
from tests.stats.judges import sklearn_coefs

SIZES = [(60, 30), (20, 50)]


def scattered(n, p):
    beta = np.zeros(p)
    beta[[1, 7, p - 1]] = 2, -1, 0.5
    return simulate(n, p, 3, 1, 0.9, 1, beta)[:3]


@pytest.mark.parametrize(("n", "p"), SIZES)
def test_selections_are_those_of_scikit_learn_on_each_stretch(n, p):
    X, y, beta = scattered(n, p)
    path = lasso_path(X, y, until=0.002)
    within = np.r_[2 * path.knots[0], (path.knots[1:] + path.knots[:-1]) / 2, 0.002]
    expected, found = abs(sklearn_coefs(X, y, within)) > 1e-10, selections(path, beta)
    assert_array_equal(found.selected, expected)
    assert_array_equal(found.size, expected.sum(axis=1))
    assert_array_equal(found.true, expected[:, beta != 0].sum(axis=1))
    assert_array_equal(found.false, expected[:, beta == 0].sum(axis=1))


@pytest.mark.parametrize(("n", "p"), SIZES)
def test_the_largest_miss_and_coefficient_are_those_of_scikit_learn(n, p):
    X, y, beta = scattered(n, p)
    path, lambdas = lasso_path(X, y, 0.002), np.random.default_rng(1).uniform(0.002, 3, 99)
    misses = abs(sklearn_coefs(X, y, lambdas) - beta)[:, beta != 0]
    assert_allclose(largest_miss(path, beta, lambdas), misses.max(axis=1), atol=1e-9)
    assert_allclose(path.largest, abs(sklearn_coefs(X, y, path.knots)).max(axis=1), atol=1e-9)
    with pytest.raises(ValueError, match="this path stops at"):
        largest_miss(path, beta, [1, 0.001])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_lambda_predicts_better_than_the_best(seed):
    X, y, beta, *_ = simulate(60, 30, 4, 1, 0.4, seed)
    covariance = ar1_covariance(30, 0.4)
    best = best_lambda(lasso_path(X, y), beta, covariance)
    misses = sklearn_coefs(X, y, np.r_[best, np.geomspace(1e-3, 5, 5000)]) - beta
    errors = (misses @ covariance * misses).sum(axis=1)
    assert errors[0] <= errors[1:].min() + 1e-12
