"""The range of λ, the printed figures, and the rates that the closing page states."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit

from lassobook.analysis import Halves, Study, claim_facts, halves_facts, path_facts
from lassobook.analysis.paths import inputs, spread
from lassobook.analysis.printing import in_words
from lassobook.analysis.split import robust_tests, split_of
from lassobook.analysis.study import random_folds


def study_of(X, y):
    return Study(X, y, [f"x{j}" for j in range(X.shape[1])], "y", random_folds(len(y)))


def draws(seed, n=60, p=12):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, p))
    return X + 0.5 * X[:, :1], rng.standard_normal(n)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e5, 1e15])
def test_lambda_min_is_scikit_learns_and_inside_the_range_in_any_unit(unit):
    X, noise = draws(1)
    study = study_of(X / unit, (X[:, 1] + noise) * unit)
    X, y, folds = study.sample
    lambdas = study.fit.cv.lambdas / unit
    judge = LassoCV(alphas=lambdas, cv=PredefinedSplit(folds), tol=1e-10).fit(X, y / unit)
    assert study.fit.cv.lambda_min / unit == approx(judge.alpha_)
    assert lambdas[-1] * 2 < judge.alpha_ < lambdas[0] / 2


def test_the_guides_check_gives_the_books_fit_where_folds_differ_in_size(tmp_path, monkeypatch):
    X, noise = draws(2, n=23, p=4)
    study = study_of(X, X[:, 1] + noise)
    (tmp_path / "data.json").write_text(json.dumps(inputs(study), default=np.ndarray.tolist))
    guide = (Path(__file__).parents[2] / "docs/your-data.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], found := {})
    assert found["lambda_min"] == study.fit.cv.lambda_min != found["cv"].alpha_
    assert found["coef"] == approx(study.fit.path.coef(found["lambda_min"]), abs=1e-7)


def test_the_predictors_that_determine_each_other_are_named():
    X, noise = draws(1, p=5)
    X[:, 4] = X[:, 1] - X[:, 2]
    assert sorted(path_facts(study_of(X, noise))["dependent"]) == ["“x1”", "“x2”", "“x4”"]


def test_no_half_gives_a_single_row_a_coefficient_of_its_own():
    X, noise = draws(1, p=2)
    X[:, 1] = marked = np.arange(60) < 5
    halves = Halves(study_of(X, noise + 100 * marked), count=12, noise=[0])
    counts = [(halves.sample(0, half).y > 50).sum() for half in range(1, 13)]
    assert 1 in counts
    assert [halves.fit(0, h).path.coefs[:, 1].any() for h in range(1, 13)] == [
        c > 1 for c in counts
    ]
    assert halves_facts(halves)["sat_out"] == sum(count < 2 for count in counts)


def test_the_range_follows_lambda_min_down_when_the_noise_is_faint():
    X, noise = draws(1)
    fit = study_of(X, X[:, 1] + 1e-3 * noise).fit
    assert fit.edge is None
    assert fit.cv.lambda_min < 1e-3 * fit.path.knots[0]


def test_the_range_stops_where_near_copies_get_huge_coefficients_and_the_page_is_told():
    X, noise = draws(1, p=2)
    study = study_of(X[:, :1] + [0, 1e-3] * X, X[:, 0] + X[:, 1] + 0.01 * noise)
    facts = path_facts(study)
    assert (facts["edge"], facts["wild"]) == ("bottom", True)
    least_squares = np.linalg.lstsq(study.sample.X, study.y)[0]
    assert abs(study.fit.path.coefs).max() < abs(least_squares).max() / 3


@pytest.mark.parametrize("skewed", [pytest.param(False, marks=pytest.mark.soak), True])
def test_pure_noise_earns_a_claim_at_about_the_stated_rate(skewed):
    tables = ((np.exp(X), np.exp(y)) if skewed else (X, y) for X, y in map(draws, range(300)))
    facts = [claim_facts(study_of(X, y)) for X, y in tables]
    assert facts[0]["risk"] == approx(0.05)
    assert 0.01 <= np.mean([not each["nothing"] for each in facts]) <= 0.065


def test_intervals_cover_after_selection_even_with_uneven_noise():
    covered = []
    for X, noise in (draws(seed, n=120) for seed in range(200)):
        mean = X[:, :3] @ [1, -0.5, 0.2]
        study = study_of(X, mean + noise * np.exp(X[:, 0] / 2))
        split = split_of(study)
        tested = study.sample.X[split.testing][:, split.tests.variables]
        target = np.linalg.lstsq(tested - tested.mean(axis=0), mean[split.testing])[0]
        low, high = split.tests.intervals(0.95)
        covered += [*((low < target) & (target < high))]
    assert 0.94 < np.mean(covered) < 0.99


def test_the_testing_rows_have_no_say_in_the_list():
    X, noise = draws(2)
    y = X[:, 1] + noise
    split = split_of(study_of(X, y))
    other = split_of(study_of(X, np.where(split.testing, 100 * X[:, 7], y)))
    assert set(other.tests.variables) == set(split.tests.variables)


def test_the_robust_standard_error_is_the_jackknifes():
    X, noise = draws(3, p=1)
    y = noise * X[:, 0] ** 2
    slopes = np.array([np.polyfit(np.delete(X, i), np.delete(y, i), 1)[0] for i in range(len(y))])
    tests = robust_tests(X, y, [0], least=0)
    assert tests.se == approx([np.linalg.norm(slopes - tests.estimate)])


def test_predictors_that_stand_in_for_each_other_are_related_but_not_singled_out():
    X, noise = draws(4, n=40)
    facts = claim_facts(study_of(X[:, :1] + 0.05 * X, X[:, 0] + noise))
    assert (facts["nothing"], facts["alone"]["count"]) == (False, 12)


def test_a_series_over_time_is_doubted_and_independent_rows_are_not():
    X, noise = draws(5, n=200, p=3)
    assert claim_facts(study_of(X.cumsum(axis=0), noise.cumsum()))["doubts"]["serial"]
    assert not any(claim_facts(study_of(X, X[:, 0] + noise))["doubts"].values())


@pytest.mark.parametrize(
    ("value", "margin", "words"),
    [
        (2812.4, 0, "2,810"),
        (-0.00123456, 0, "−0.00123"),
        (1.23456e-12, 0, "1.23e−12"),
        (4.5678e15, 0, "4.57e+15"),
        (3.000123, 0.00021, "3.00012"),
        (-12.0, 6400, "−10"),
    ],
)
def test_a_figure_has_the_digits_that_matter(value, margin, words):
    assert in_words(value, margin) == words


def test_crowded_names_move_apart_and_a_lone_one_stays():
    assert spread(np.array([1.0, 30.0, 0.0]), gap=4) == approx([2.5, 30, -1.5])
    assert spread(np.array([9.0, 10.0]), gap=4, within=10) == approx([6, 10])
