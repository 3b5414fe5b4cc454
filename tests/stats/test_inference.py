"""P-values and intervals: by least squares, by splitting, and exactly given the selection."""

import numpy as np
import pytest
import scipy.stats
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import quad
from sklearn.datasets import load_diabetes

from lassobook import stats
from tests.stats.judges import sklearn_coefs


def one_variable(z, below, above):
    return stats.SelectiveInference(*np.array([[0], [z], [1], [below], [above]], dtype=float))


def test_the_diabetes_data_give_the_known_exact_p_values():
    X, y = load_diabetes(return_X_y=True)
    result = stats.selective_inference(stats.standardise(X), y, 190 / np.sqrt(442), 54.154)
    assert result.variables.tolist() == [2, 3, 6, 8]
    assert [f"{p:.2g}" for p in result.p_values[1:3]] == ["0.00034", "0.051"]


def test_the_limits_are_where_scikit_learns_selection_changes():
    X, y, *_ = stats.simulate(30, 40, 4, 1, 0.6, 3)
    X = X * np.linspace(0.5, 2, 40) + 7
    result = stats.selective_inference(X, y, 0.4, 1)

    def signs_for(y):
        return np.sign(sklearn_coefs(X, y, [0.4]).round(10))

    signs = signs_for(y)
    rows = np.linalg.pinv((X - X.mean(axis=0))[:, result.variables])
    for limits in result.limits:
        assert np.isfinite(limits).any()
        for row, limit in zip(rows, limits, strict=True):
            step = np.clip(limit - row @ y, -1e3, 1e3) * row / (row @ row)
            inside, outside = (signs_for(y + share * step) for share in (0.999, 1.001))
            assert_array_equal(inside, signs)
            assert (outside == signs).all() == np.isinf(limit)


@pytest.mark.parametrize("z", [-35, -3, -0.2, 0, 1, 9, 29.9, 36])
@pytest.mark.parametrize(("below", "above"), [(0.5, 2), (0.01, np.inf), (np.inf, 0.3), (4, 4)])
def test_p_values_and_intervals_are_those_of_scipys_truncated_normal(z, below, above):
    result, truncated = one_variable(z, below, above), scipy.stats.truncnorm
    tails = [tail(z, z - below, z + above) for tail in (truncated.cdf, truncated.sf)]
    assert_allclose(result.p_values, 2 * min(tails), rtol=1e-8)
    scores = z - np.ravel(result.intervals(0.9))
    assert_allclose(truncated.cdf(scores, scores - below, scores + above), [0.95, 0.05], rtol=1e-7)


@pytest.mark.parametrize("gap", [1e-5, 1e-9, 1e-13])
def test_an_estimate_at_the_edge_of_selection_has_the_exponential_limits_interval(gap):
    # So far above its mean, the normal is an exponential whose rate is the distance.
    result = one_variable(2, gap, np.inf)
    assert_allclose(np.ravel(result.intervals()), 2 + np.log([0.025, 0.975]) / gap, rtol=1e-6)
    below = quad(lambda t: scipy.stats.norm.pdf(2 - t), 0, gap)[0]
    assert_allclose(result.p_values, 2 * below / (below + scipy.stats.norm.sf(2)), rtol=1e-8)


def test_a_p_value_survives_where_both_of_its_probabilities_underflow():
    expected = 2 * np.exp(-(1e4**2 - (1e4 - 0.05) ** 2) / 2) * (1e4 - 0.05) / 1e4
    assert_allclose(one_variable(1e4, 0.05, np.inf).p_values, expected, rtol=1e-7)


METHODS = {
    "exact": lambda X, y, seed: stats.selective_inference(X, y, 0.2, 1),
    "split": lambda X, y, seed: stats.split_inference(X, y, 0.3, seed),
    "naive": lambda X, y, seed: stats.least_squares_inference(
        X, y, stats.lasso_path(X, y, 0.2).coef(0.2) != 0
    ),
}


@pytest.mark.parametrize("method", METHODS)
def test_null_p_values_are_uniform_and_intervals_cover_except_after_a_naive_refit(method):
    nulls, covered = [], []
    for seed in range(500):
        X, y, beta, *_ = stats.simulate(60, 30, 3, 1, 0.4, seed)
        result = METHODS[method](X, y, seed)
        tested = X[getattr(result, "rows", slice(None))]
        tested = tested - tested.mean(axis=0)
        target = np.linalg.lstsq(tested[:, result.variables], tested @ beta)[0]
        low, high = result.intervals(0.9)
        covered.extend((low < target) & (target < high))
        nulls.extend(result.p_values[np.abs(target) < 1e-9])
    assert len(nulls) > 500
    valid = method != "naive"
    assert (scipy.stats.kstest(nulls, "uniform").pvalue > 0.01) == valid
    assert (abs(np.mean(covered) - 0.9) < 0.02) == valid


@pytest.mark.parametrize("method", METHODS)
def test_an_empty_selection_has_no_tests(method):
    X, y, *_ = stats.simulate(20, 5, 0, 0.01, 0, 1)
    result = METHODS[method](X, y, 1)
    assert result.p_values.size == result.intervals()[0].size == 0
    assert stats.benjamini_hochberg(result.p_values, 0.1).size == 0


def test_a_t_test_is_scipys_regression_on_what_the_other_columns_leave():
    X, y, *_ = stats.simulate(25, 6, 2, 2, 0.5, 1)
    X = 3 * X + 1
    simple, theirs = stats.least_squares_inference(X, y, [3]), scipy.stats.linregress(X[:, 3], y)
    ours = np.ravel([simple.estimate, simple.se, simple.p_values])
    assert_allclose(ours, [theirs.slope, theirs.stderr, theirs.pvalue])
    others = np.c_[np.ones(25), X[:, :5]]
    left = np.c_[X[:, 5], y] - others @ np.linalg.lstsq(others, np.c_[X[:, 5], y])[0]
    t = scipy.stats.linregress(*left.T)
    expected = 2 * scipy.stats.t.sf(abs(t.slope / t.stderr) * np.sqrt(18 / 23), 18)
    assert_allclose(stats.least_squares_inference(X, y).p_values[5], expected)
    known = stats.least_squares_inference(X, y, [3], sigma=2)
    assert_allclose(known.intervals()[1] - known.estimate, 1.95996398454 * 2 / (3 * 5))


def test_benjamini_hochberg_steps_up_past_a_failure():
    selected = stats.benjamini_hochberg([0.9, 0.055, 0.01, 0.05, 0.2], 0.1)
    assert selected.tolist() == [False, True, True, True, False]


def test_benjamini_hochberg_is_scipys_even_at_ties():
    for p_values in (np.random.default_rng(0).random((50, 20)) ** 3).round(2):
        expected = scipy.stats.false_discovery_control(p_values) <= 0.2
        assert (stats.benjamini_hochberg(p_values, 0.2) == expected).all()
    with pytest.raises(ValueError, match="from 0 to 1"):
        stats.benjamini_hochberg([0.1, np.nan], 0.2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: stats.selective_inference(X, y, 0.1, 0), "sigma must be positive"),
        (lambda X, y: stats.selective_inference(X, y, -1, 1), "lambda must be zero or positive"),
        (lambda X, y: stats.selective_inference(X, y, 0.1, 1).intervals(95), "between 0 and 1"),
        (lambda X, y: stats.least_squares_inference(X, y), "10 rows are too few to test 20"),
        (lambda X, y: stats.least_squares_inference(X, y, [1, 1]), "combination"),
        (lambda X, y: stats.least_squares_inference(X, y, [20]), "from 0 to 19"),
        (lambda X, y: stats.least_squares_inference(X, y, [True]), "a mask of 20"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(*stats.simulate(10, 20, 2, 1, 0, 1)[:2])
