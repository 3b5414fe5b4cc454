"""The worksheet's datasets, its key, and what the key's model answers say."""

import csv

import numpy as np
import pytest
from scipy.linalg import toeplitz
from sklearn.linear_model import LinearRegression

from lassobook.stats import simulate
from lassobook.verify import sklearn_cv, sklearn_path
from tests.chapter.loading import load
from tests.manual import after_commands_of

OPENING = {"n": 60, "p": 30, "k": 4, "sigma": 1, "rho": 0.4}
CHANGES = {"2a": {}, "4a": {"n": 30, "p": 50}, "4b": {"rho": 0.9}, "4c": {"n": 200}}
LAMBDAS = np.exp(np.linspace(2.5, -6, 86))


@pytest.fixture(scope="module")
def key(once):
    return after_commands_of("configuration", once) / "answers/worksheet-key.html"


@pytest.fixture(scope="module")
def rows(key):
    return list(csv.DictReader(key.with_suffix(".csv").read_text("utf-8-sig").splitlines()))


def test_two_hundred_students_have_two_hundred_different_rows(key, rows):
    assert [row["seed"] for row in rows] == [str(seed) for seed in range(1, 201)]
    assert len({tuple(row.values())[1:] for row in rows}) == 200
    assert key.read_text("utf-8").count('<th scope="row">') == 200


@pytest.mark.parametrize("seed", [1, 20, 21, 137, 200])
def test_the_key_agrees_with_scikit_learn(rows, seed):
    row = rows[seed - 1]
    for question, change in CHANGES.items():
        X, y, beta, _, folds = simulate(**OPENING | change, seed=seed)
        path, lam = sklearn_path(X, y), sklearn_cv(X, y, folds, LAMBDAS).lambda_min
        coef = path.coef(lam)
        assert int(row[f"{question} true positives"]) == np.count_nonzero(coef[:4])
        assert int(row[f"{question} false positives"]) == np.count_nonzero(coef[4:])
        if change:
            assert row[f"{question} window?"] == ("yes" if path.window(beta) else "no")
        else:
            assert float(row["2a λ_min"]) == float(f"{lam:.3g}")
            assert float(row["2a largest miss"]) == round(abs(coef - beta)[:4].max(), 2)


def test_a_seed_is_the_same_dataset_as_in_the_main_lab():
    own, main = (load(f"labs/{name}/lab").lab.export.inputs for name in ("worksheet", "paths"))
    assert (own("4b", 20)["y"] == main(**OPENING | {"rho": 0.9}, seed=20)["y"]).all()


def test_the_larger_penalty_gains_and_costs_what_the_model_answer_says(rows):
    def change(name):
        return np.array([float(row[f"2b {name}"]) - float(row[f"2a {name}"]) for row in rows])

    assert (change("false positives") <= 0).all()
    assert 0.95 < (change("false positives") < 0).mean() < 1
    assert 0.95 < (change("largest miss") > 0).mean() < 1
    assert 0 < (change("true positives") < 0).mean() < 0.05
    assert np.mean([row["2b false positives"] == "0" for row in rows]) < 0.1


def test_with_more_predictors_than_rows_least_squares_fits_pure_noise_too(rows):
    assert {(row["5 least squares R²"], row["5 unique?"]) for row in rows} == {("1.0", "no")}
    X, _, _, noise, _ = simulate(**OPENING | CHANGES["4a"], seed=1)
    assert LinearRegression().fit(X, noise).score(X, noise) == pytest.approx(1)


def test_the_guides_price_of_a_variable_is_what_deleting_it_adds_to_the_test_error():
    X, y, beta, *_ = simulate(**OPENING, seed=3)
    coef, covariance = sklearn_path(X, y).coef(0.1), toeplitz(0.4 ** np.arange(30))
    misses = np.vstack([coef, coef * (1 - np.eye(30))]) - beta
    whole, *without = np.einsum("ij,jk,ik->i", misses, covariance, misses)
    added = np.array(without) - whole
    false, signal = load("labs/worksheet/facts").prices({"seed": 3, "min": {"lambda": 0.1}})
    assert false == pytest.approx(added[4:][coef[4:] != 0])
    assert signal == pytest.approx(added[3])
