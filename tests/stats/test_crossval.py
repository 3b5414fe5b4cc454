import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit

from lassobook.stats import cross_validate, cv_lasso, lasso_path, simulate
from tests.stats.judges import DESIGNS, problem, sklearn_coefs

LAMBDAS = np.exp(np.linspace(2.5, -6, 86))


def sklearn_mean(X, y, folds, lambdas):
    total = 0
    for fold in set(folds):
        train = folds != fold
        coefs = sklearn_coefs(X[train], y[train], lambdas)
        predicted = y[train].mean() + coefs @ (X[~train] - X[train].mean(axis=0)).T
        total += ((y[~train] - predicted) ** 2).sum(axis=1)
    return total / len(y)


def test_curve_and_choices_match_r(reference):
    cv = cross_validate(reference.X, reference.y, reference.folds, reference.lambdas)
    assert_allclose(cv.mean, reference.cv["mean"], rtol=1e-8)
    assert_allclose(cv.se, reference.cv["se"], rtol=1e-8)
    assert cv.least == pytest.approx(min(reference.cv["mean"]), rel=1e-8)
    assert_allclose(cv.mean, reference.glmnet["mean"], rtol=2e-4)
    for theirs in (reference.cv, reference.glmnet):
        assert (cv.lambda_min, cv.lambda_1se) == (theirs["lambda_min"], theirs["lambda_1se"])


@pytest.mark.parametrize(("n", "p"), [(60, 30), (33, 50), (20, 100), (120, 100)])
def test_curve_matches_scikit_learn(n, p):
    X, y, _, _, folds = simulate(n, p, 6, 1, 0.9, 5)
    expected = sklearn_mean(X, y, folds, LAMBDAS)
    assert_allclose(cross_validate(X, y, folds, LAMBDAS).mean, expected, rtol=1e-8)


def test_lambda_min_is_the_choice_of_lasso_cv():
    X, y, _, _, folds = simulate(60, 30, 4, 1, 0.4, 1)
    theirs = LassoCV(alphas=LAMBDAS, cv=PredefinedSplit(folds), tol=1e-8, max_iter=10**5).fit(X, y)
    assert cross_validate(X, y, folds, LAMBDAS).lambda_min == theirs.alpha_


@pytest.mark.parametrize("rest", [0.0, 1.0])
def test_a_column_dominated_by_one_held_out_row_loses_no_accuracy(rest):
    X, y, _, _, folds = simulate(40, 5, 3, 1, 0.4, 1)
    X[:, 0] *= rest
    X[0, 0] = 1e5
    expected = sklearn_mean(X, y, folds, LAMBDAS)
    assert_allclose(cross_validate(X, y, folds, LAMBDAS).mean, expected, rtol=1e-8)


@pytest.mark.parametrize("design", DESIGNS)
def test_every_fold_of_an_awkward_design_is_solved(design):
    for seed in range(150):
        X, y = problem(design, seed)
        assert np.isfinite(cross_validate(X, y, np.arange(len(y)) % 3, [1, 0]).mean).all()


def test_the_order_of_lambdas_and_the_names_of_folds_do_not_matter():
    X, y, _, _, folds = simulate(60, 30, 4, 1, 0.4, 1)
    order = np.random.default_rng(0).permutation(86)
    usual = cross_validate(X, y, folds, LAMBDAS)
    mixed = cross_validate(X, y, np.array(list("edcba"))[folds], LAMBDAS[order])
    assert_allclose(mixed.mean, usual.mean[order], rtol=1e-12)
    assert (mixed.lambda_min, mixed.lambda_1se) == (usual.lambda_min, usual.lambda_1se)


def test_a_flat_curve_chooses_the_largest_lambda():
    X, y, _, _, folds = simulate(60, 30, 4, 1, 0.4, 1)
    assert cross_validate(X, y, folds, [50, 90, 70]).lambda_min == 90


@pytest.mark.parametrize(
    ("folds", "lambdas", "message"),
    [
        ([0, 1, 0], [1], "one label for each of 4 rows"),
        ([0, 0, 0, 0], [1], "at least two"),
        ([0, 1, np.nan, 1], [1], "NaN"),
        ([0, 1, 0, 1], [1, -1], "zero or positive"),
        ([0, 1, 0, 1], [], "non-empty"),
    ],
)
def test_bad_input_is_named(folds, lambdas, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(np.eye(4), np.arange(4), folds, lambdas)


def test_the_path_and_its_validation_together_are_those_of_the_separate_calls():
    X, y, _, _, folds = simulate(90, 12, 3, 1, 0.5, 2)
    lambdas, penalty = np.geomspace(2, 0.01, 9), {"weights": np.arange(1, 13), "ridge": 0.1}
    cv, path = cv_lasso(X, y, folds, lambdas, **penalty)
    assert (cv.mean == cross_validate(X, y, folds, lambdas, **penalty).mean).all()
    assert (path.coefs == lasso_path(X, y, **penalty).coefs).all()
