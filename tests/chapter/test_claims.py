"""The remedies and diabetes labs, and their page."""

import numpy as np
import pytest
from pytest import approx

from tests.chapter.loading import lab_facts, load, workings
from tests.chapter.prose import assert_says

ORDER = ["bmi", "s5", "bp", "s3", "sex", "s6", "s1", "s4", "s2", "age"]


@pytest.fixture(scope="module")
def facts():
    return workings("claims") | {"diabetes": lab_facts("diabetes")}


def test_the_diabetes_path_has_its_known_landmarks(facts):
    diabetes = facts["diabetes"]
    assert diabetes["lambda_max"] == approx(45.16003, abs=5e-6)
    assert diabetes["order"] == ORDER
    assert (diabetes["leaves"], diabetes["returns"]) == approx((0.1038, 0.0623), abs=5e-5)


def test_the_page_shows_those_landmarks(chapter_site):
    assert_says(
        chapter_site / "claims.html",
        "the path starts at λmax=45.16003",
        f"in the order {', '.join(ORDER[:-1])} and age",
        "leaves at λ=0.1038, and returns at 0.0623",
    )


def test_more_noise_adds_columns_and_changes_none():
    sample = load("labs/diabetes/model").halves.sample
    fewer, more = sample(10, half=3)[0], sample(40, half=3)[0]
    assert more.shape == (221, 50)
    np.testing.assert_allclose(more[:, :20], fewer, atol=1e-12)


def test_the_diabetes_data_have_their_known_exact_p_values(facts):
    tested = facts["diabetes"]["tested"]
    assert tested["sigma"] == approx(54.154, abs=5e-4)
    assert (tested["bp"]["exact"], tested["s3"]["exact"]) == approx((0.00034, 0.051), rel=0.02)


def test_the_rings_of_the_chart_are_full_only_for_the_variables_that_the_text_names(facts):
    variables = load("labs/diabetes/model").halves.state(noise=0, half=0)["variables"]
    full = np.array(variables["name"])[variables["tuned"] == 50]
    assert full.tolist() == facts["diabetes"]["always"] == ["bmi", "s5"]


@pytest.mark.parametrize(
    ("method", "target", "fdr", "power"),
    [
        ("min", 0.2, 0.50, 1.00),
        ("se", 0.2, 0.31, 0.99),
        ("ols", 0.2, 0.14, 0.96),
        ("knockoff", 0.2, 0.17, 0.92),
        ("knockoff", 0.1, 0.065, 0.80),
    ],
)
def test_each_method_scores_near_an_independent_simulation(method, target, fdr, power):
    model = load("labs/remedies/model")
    scores = model.scores(model.contest(15, 0, wide=False), method, [target])
    # About two standard errors of a mean over 100 datasets.
    assert scores["fdr"] == approx([fdr], abs=0.03)
    assert scores["power"] == approx([power], abs=0.07)


def test_the_exercises_have_the_answers_found_by_hand(facts):
    assert [each["share"] for each in facts["list"].values()] == approx([0.4, 0.25, 0.6])
    assert [each["length"] for each in facts["shortest"].values()] == [10, 20, 15]
