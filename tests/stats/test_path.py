import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso

from lassobook.stats import (
    OptimalityError,
    cross_validate,
    crossval,
    gram_path,
    lasso_path,
    simulate,
    standardise,
    zhao_yu_covariance,
)
from lassobook.stats import path as path_module
from tests.stats.judges import DESIGNS, kkt_violation, near_duplicates, problem, sklearn_coefs

LAMBDAS = np.exp(np.linspace(2.5, -6, 86))


def knots_and_midpoints(path):
    return np.r_[path.knots, (path.knots[1:] + path.knots[:-1]) / 2]


def test_path_matches_r_lars(reference):
    path = lasso_path(reference.X, reference.y)
    assert_allclose(path.coef(reference.knots), reference.coefs, rtol=0, atol=1e-8)
    assert path.knots[0] == pytest.approx(reference.knots[0], abs=1e-8)
    assert path.knots[-1] == 0


@pytest.mark.parametrize(("n", "p"), [(60, 30), (30, 50), (20, 100), (120, 100)])
@pytest.mark.parametrize("rho", [0, 0.7, 0.95])
def test_coefficients_and_selected_sets_match_scikit_learn(n, p, rho):
    for seed in (1, 2, 3):
        X, y, *_ = simulate(n, p, 6, 1, rho, seed)
        ours, theirs = lasso_path(X, y).coef(LAMBDAS), sklearn_coefs(X, y, LAMBDAS)
        assert_allclose(ours, theirs, rtol=0, atol=1e-8)
        assert_array_equal(ours != 0, np.abs(theirs) > 1e-12)


def test_inputs_are_centred_but_not_rescaled():
    X, y, *_ = simulate(40, 6, 3, 1, 0.4, 1)
    X, y = X * np.arange(1, 7) + 50, y - 7
    path, theirs = lasso_path(X, y), Lasso(alpha=0.3, tol=1e-15, max_iter=10**5).fit(X, y)
    assert_allclose(path.coef(0.3), theirs.coef_, atol=1e-8)
    assert path.intercept(0.3) == pytest.approx(theirs.intercept_, abs=1e-7)


@pytest.mark.parametrize("design", DESIGNS)
def test_awkward_designs_meet_the_optimality_conditions_at_every_lambda(design):
    for seed in range(700):
        X, y = problem(design, seed)
        path = lasso_path(X, y)
        lambdas = knots_and_midpoints(path)
        limit = 1e-6 if design is near_duplicates else 1e-9
        assert kkt_violation(X, y, lambdas, path.coef(lambdas)) < limit, seed
        assert (np.diff(path.knots) < 0).all() and path.knots[-1] == 0, seed


def test_at_most_n_minus_one_variables_are_selected():
    X, y, *_ = simulate(20, 100, 10, 1, 0.9, 4)
    path = lasso_path(X, y)
    assert np.count_nonzero(path.coef(knots_and_midpoints(path)), axis=1).max() == 19


def test_tied_variables_enter_at_one_knot():
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    path = lasso_path(X, X @ [2, -2])
    assert_array_equal(path.knots, [2, 0])
    assert_array_equal(path.coef(0.5), [1.5, -1.5])


def test_a_constant_response_has_an_empty_path():
    path = lasso_path(simulate(30, 5, 2, 1, 0, 1).X, np.full(30, 0.1))
    assert_array_equal(path.knots, [0])
    assert not path.coef(0.0).any()
    assert path.intercept(1.0) == 0.1


def test_without_noise_the_path_ends_on_exact_zeros():
    X, y, beta, *_ = simulate(60, 30, 4, 0, 0.7, 2)
    assert_array_equal(lasso_path(X, y).coef(0.0) != 0, beta != 0)


def test_until_gives_the_top_of_the_same_path():
    X, y, *_ = simulate(60, 30, 4, 1, 0.4, 1)
    top, lambdas = lasso_path(X, y, until=0.2), [0.2, 9, 0.7]
    assert top.knots[-1] == 0.2
    assert_allclose(top.coef(lambdas), sklearn_coefs(X, y, lambdas), atol=1e-10)
    assert not lasso_path(X, y, until=50).coef(50).any()
    with pytest.raises(ValueError, match="stops at until"):
        top.coef(0.1)


def test_diabetes_variables_enter_and_leave_as_published():
    study = load_diabetes()
    path = lasso_path(standardise(study.data), study.target)
    order = np.argsort((path.coefs != 0).argmax(axis=0))
    assert path.knots[0] == pytest.approx(45.16003, abs=5e-6)
    assert " ".join(study.feature_names[j] for j in order) == "bmi s5 bp s3 sex s6 s1 s4 s2 age"
    s3_is_out = path.knots[path.coefs[:, study.feature_names.index("s3")] == 0]
    assert s3_is_out[-2:] == pytest.approx([0.1038, 0.0623], abs=5e-5)


def test_zhao_and_yu_noiseless_path_never_lets_go_of_the_impostor():
    gram = zhao_yu_covariance()
    path = gram_path(gram, gram @ [2, 3, 0])
    assert path.knots == pytest.approx([10 / 3, 7 / 3, 2 / 3, 0])
    assert (path.coefs[1:-1, 2] > 0).all()
    assert_array_equal(path.coefs[-1].round(12), [2, 3, 0])


def shifted(knots, coefs):
    return knots, coefs * 1.001


def missing_a_knot(knots, coefs):
    return np.delete(knots, 3), np.delete(coefs, 3, axis=0)


def not_a_number(knots, coefs):
    return knots, coefs * np.nan


@pytest.mark.parametrize("spoil", [shifted, missing_a_knot, not_a_number])
def test_a_wrong_path_is_withheld_in_folds_too(monkeypatch, spoil):
    follow = path_module.follow_path
    for module in (path_module, crossval):
        monkeypatch.setattr(module, "follow_path", lambda *given: spoil(*follow(*given)))
    monkeypatch.setattr(crossval, "easy_fold", crossval.easy_fold.py_func)  # To see the spoilt one.
    X, y, _, _, folds = simulate(60, 30, 4, 1, 0.4, 1)
    with pytest.raises(OptimalityError, match="KKT"):
        lasso_path(X, y)
    with pytest.raises(OptimalityError, match="KKT"):
        cross_validate(X, y, folds, LAMBDAS)


def test_memory_layout_does_not_change_the_path():
    X, y, *_ = simulate(30, 8, 3, 1, 0.4, 1)
    frozen = X.copy()
    frozen.flags.writeable = False
    for same in (np.asfortranarray(X), X.tolist(), frozen):
        assert_array_equal(lasso_path(same, y).coefs, lasso_path(X, y).coefs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lasso_path([[1, 2], [np.nan, 4]], [1, 2]), r"X\[1, 0\] is NaN"),
        (lambda: lasso_path([[1], [2]], [1, np.inf]), r"y\[1\] is NaN or infinite"),
        (lambda: lasso_path([[1], [2]], [1, 2, 3]), "y has 3 values, but needs 2"),
        (lambda: lasso_path([1, 2], [1, 2]), "X must be a non-empty matrix"),
        (lambda: lasso_path([[1e200], [2e200]], [1, 2]), "rescale"),
        (lambda: lasso_path([[1], [2]], [1, 2]).coef(-0.1), "zero or positive"),
        (lambda: lasso_path([[1], [2]], [1, 2]).coef([1, np.nan]), "zero or positive"),
        (lambda: gram_path([[1, 2], [2, 1]], [1, 1]), "not positive semidefinite"),
        (lambda: gram_path([[1, 0.5], [0, 1]], [1, 1]), "symmetric"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_bits_do_not_depend_on_threads_and_scikit_learn_stays_unloaded():
    script = """
import hashlib, sys
from lassobook.stats import cross_validate, lasso_path, simulate
assert not {"sklearn", "scipy.linalg", "scipy.special", "scipy.stats"} & set(sys.modules)
X, y, _, _, folds = simulate(200, 100, 4, 1, 0.9, 1)
errors = cross_validate(X, y, folds, [1, 0.01]).mean
print(hashlib.sha256(lasso_path(X, y).coefs.tobytes() + errors.tobytes()).hexdigest())
"""
    one, four = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads},
        )
        for threads in "14"
    )
    assert one == four
