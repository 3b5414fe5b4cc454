from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.linear_model import lars_path

from lassobook import stats
from lassobook.stats import Verdict, certify, gram_certify, irrepresentable, recovery_window
from tests.stats.judges import sklearn_coefs


def problems(count):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        n, p, k = rng.integers(15, 100), rng.integers(4, 25), rng.integers(1, 5)
        X, y, beta, *_ = stats.simulate(n, p, k, rng.uniform(0.2, 2), rng.uniform(0, 0.8), seed)
        scales, order = rng.uniform(0.7, 1.4, p), rng.permutation(p)
        yield (X * scales + 3)[:, order], y, (beta / scales)[order]


def window_by_search(X, y, beta):
    knots, _, coefs = lars_path(X - X.mean(axis=0), y - y.mean(), method="lasso")
    for i in range(len(knots) - 1):
        if np.array_equal(np.sign((coefs[:, i] + coefs[:, i + 1]).round(12)), np.sign(beta)):
            return knots[i + 1], knots[i]
    return None


def test_the_window_is_where_scikit_learns_path_has_the_true_signs():
    found = 0
    for X, y, beta in problems(400):
        expected = window_by_search(X, y, beta)
        assert recovery_window(X, y, beta) == (expected and approx(expected, abs=1e-8))
        found += expected is not None
    assert 100 < found < 350


def test_verdicts_agree_with_scikit_learn_and_with_the_sufficient_conditions():
    seen, lambdas = Counter(), np.exp(np.linspace(1, -4, 25))
    for X, y, beta in problems(200):
        X, S, certificate = X - X.mean(axis=0), beta != 0, certify(X, y, beta)
        gram, c, s = X.T @ X / len(X), X.T @ (y - X @ beta) / len(X), np.sign(beta[S])
        inverse, cross = np.linalg.inv(gram[S][:, S]), gram[~S][:, S]
        ic = np.abs(cross @ inverse @ s).max(initial=0)
        noise = np.abs(c[~S] - cross @ inverse @ c[S]).max(initial=0)
        assert (certificate.ic, irrepresentable(gram, beta)) == approx((ic, ic))
        for lam, coef in zip(lambdas, sklearn_coefs(X, y, lambdas), strict=True):
            margin = min(abs(beta[S])) - lam * max(abs(inverse @ s)) - max(abs(inverse @ c[S]))
            verdict = certificate.verdict(lam)
            seen[verdict] += 1
            recovered = np.array_equal(np.sign(coef.round(12)), np.sign(beta))
            assert certificate.margin(lam) == approx(margin)
            assert (verdict == Verdict.GUARANTEED) == (margin > 0 and noise < lam * (1 - ic))
            assert (verdict != Verdict.NOT_RECOVERED) == recovered
            if recovered:
                correlations = X.T @ (y - X @ coef) / len(X)
                assert_allclose(certificate.candidate(lam), coef[S], atol=1e-8)
                assert_allclose(certificate.residual_correlations(lam), correlations, atol=1e-8)
    assert min(seen[verdict] for verdict in Verdict) > 100


def test_the_named_variables_are_the_ones_that_change_at_the_ends_of_the_window():
    ends = 0
    for X, y, beta in problems(100):
        c = certify(X, y, beta)
        if c.window and c.low > 0:
            outside = sklearn_coefs(X, y, [c.low * (1 - 1e-6), c.high * (1 + 1e-6)]).round(12)
            wrong = np.sign(outside) != np.sign(beta)
            assert wrong.nonzero()[1].tolist() == [c.low_variable, c.high_variable]
            ends += 1
    assert ends > 20


def test_the_correlated_worked_example():
    gram = [[1, 0.2, 0.3], [0.2, 1, 0.1], [0.3, 0.1, 1]]
    c = gram_certify(gram, [0.01, -0.02, 0.005], [0.8, -0.7, 0])
    assert -c.candidate_slope == approx([1.25, -1.25])
    assert c.ic == approx(0.25)
    assert c.candidate_intercept - [0.8, -0.7] == approx([0.0145833, -0.0229167], abs=5e-8)
    assert c.candidate(0.1) == approx([0.6895833, -0.5979167], abs=5e-8)
    assert c.correlation_intercept[2] == approx(0.005 - 0.0020833, abs=5e-8)
    assert c.residual_correlations(0.1) == approx([0.1, -0.1, 0.0279167], abs=5e-8)
    assert c.window == approx((0.003889, 0.578333), abs=5e-7)
    assert (c.low_variable, c.high_variable, c.verdict(0.1)) == (2, 1, Verdict.GUARANTEED)


def test_the_orthogonal_worked_example():
    c = gram_certify(np.eye(3), [-0.03, 0.03, 0.08], [0.2, -0.3, 0])
    assert c.candidate_intercept == approx([0.17, -0.27])
    assert c.candidate(0.12) == approx([0.05, -0.15])
    assert c.window == c.guaranteed == approx((0.08, 0.17))


@pytest.mark.parametrize(
    ("lam", "signal", "adverse", "inactive", "window", "verdict"),
    [
        (0.15, 0.27, 0.04, 0.11, (0.11, 0.23), Verdict.GUARANTEED),
        (0.10, 0.16, 0.07, 0.04, (0.04, 0.09), Verdict.NOT_RECOVERED),
    ],
)
def test_the_orthogonal_exercises(lam, signal, adverse, inactive, window, verdict):
    c = gram_certify(np.eye(2), [-adverse, inactive], [signal, 0])
    assert (c.window, c.verdict(lam)) == (approx(window), verdict)


def test_the_irrepresentable_and_margin_exercises():
    gram = [[1, 0.4, 0.2], [0.4, 1, 0.1], [0.2, 0.1, 1]]
    assert irrepresentable(gram, [1, 1, 0]) == approx(3 / 14)
    assert gram_certify([[1]], [0.03], [0.12]).margin(0.06) == approx(0.12 - 0.09)


def test_in_zhao_and_yus_design_the_signs_decide():
    gram = stats.zhao_yu_covariance()
    broken, sound = (gram_certify(gram, np.zeros(3), [first, 3, 0]) for first in (2, -2))
    assert (broken.ic, broken.window, broken.high_variable) == (approx(4 / 3), None, 2)
    assert (sound.ic, sound.window) == (approx(0), approx((0, 2)))


def test_rounding_error_opens_no_window_when_the_condition_fails_without_noise():
    for seed in range(50):
        assert recovery_window(*stats.simulate_zhao_yu(500, [2, 3, 0], 0, seed)[:3]) is None


def test_an_empty_window_names_the_two_variables_in_conflict():
    c = gram_certify(np.eye(3), [0, 0, 0.5], [2, 0.3, 0])
    assert (c.window, c.low, c.low_variable, c.high, c.high_variable) == (None, 0.5, 2, 0.3, 1)


def test_dependent_signals_get_a_plain_verdict():
    X, y, beta, *_ = stats.simulate(30, 5, 2, 1, 0, 1)
    X[:, 1] = 3 * X[:, 0]
    for c in (certify(X, y, beta), certify(*stats.simulate(8, 12, 10, 1, 0.4, 1)[:3])):
        assert (c.singular, c.window, c.guaranteed, c.ic) == (True, None, None, np.inf)
        assert (c.margin(0), c.verdict(0.1)) == (-np.inf, Verdict.NOT_RECOVERED)


def test_an_exact_twin_of_a_signal_leaves_no_window():
    X, y, beta, *_ = stats.simulate(60, 5, 2, 0.1, 0, 1)
    X[:, 4] = X[:, 0]
    assert recovery_window(X, y, beta) is None


def test_every_variable_or_none_may_be_a_signal():
    full, empty = (gram_certify(np.eye(2), [0.1, -0.2], beta) for beta in ([1, 1], [0, 0]))
    assert (full.ic, full.window, full.low_variable) == (0, approx((0, 0.8)), None)
    assert empty.window == empty.guaranteed == (0.2, np.inf)


def test_a_variable_passes_its_own_check_between_its_bounds():
    lambdas = np.exp(np.linspace(1, -4, 25))[:, None]
    for X, y, beta in problems(40):
        X, S, found = X - X.mean(axis=0), beta != 0, certify(X, y, beta)
        pulls = X[:, S].T @ y - len(X) * lambdas * np.sign(beta[S])
        candidates = np.linalg.solve(X[:, S].T @ X[:, S], pulls.T).T
        passes = abs((y - candidates @ X[:, S].T) @ X / len(X)) < lambdas
        passes[:, S] = candidates * beta[S] > 0
        assert (passes == ((found.lows < lambdas) & (lambdas < found.highs))).all()
