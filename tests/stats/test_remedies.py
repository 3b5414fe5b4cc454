"""Knockoffs, stability selection and the debiased Lasso."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import lars_path

from lassobook import stats
from lassobook.stats.debias import nodewise_residuals
from tests.stats.judges import read_reference, sklearn_coefs

COVARIANCE = stats.ar1_covariance(50, 0.4)
CONSTRUCTIONS = ["equicorrelated", "maximum entropy"]


def datasets(count):
    for seed in range(1, count + 1):
        beta = stats.scattered_signals(50, 15, 0.35, seed)
        yield seed, stats.simulate(200, 50, 15, 1, 0.4, seed, beta)


def decoy_datasets(count):
    for seed in range(1, count + 1):
        beta = np.append(stats.scattered_signals(49, 15, 0.35, seed), 0)
        yield seed, stats.simulate_decoy(200, 50, 15, 1, 0.4, 0.8, seed, beta)


def false_share_and_power(selected, beta):
    return selected[beta == 0].sum() / max(selected.sum(), 1), selected[beta != 0].mean()


@pytest.mark.parametrize(("target", "least_power"), [(0.2, 0.88), (0.1, 0.7)])
def test_knockoffs_hold_their_false_discovery_rate(target, least_power):
    results = [
        false_share_and_power(stats.knockoffs(d.X, d.y, COVARIANCE, seed).selected(target), d.beta)
        for seed, d in datasets(300)
    ]
    rate, power = np.mean(results, axis=0)
    assert rate <= target
    assert power > least_power


@pytest.mark.parametrize("construction", CONSTRUCTIONS)
def test_knockoffs_are_exchangeable_with_their_originals(construction):
    rng, covariance = np.random.default_rng(0), stats.ar1_covariance(4, 0.6)
    X = rng.multivariate_normal(np.zeros(4), covariance, 50_000)
    fit = stats.knockoffs(X, X[:, 0], covariance, 1, construction=construction)
    joint, cross = np.cov(np.c_[X, fit.copies].T), covariance - np.diag(fit.separation)
    assert_allclose(joint, np.block([[covariance, cross], [cross, covariance]]), atol=0.03)


def test_separations_match_knockpy():
    for case in read_reference("knockpy").separations:
        equal, best = (stats.knockoff_separation(case["covariance"], c) for c in CONSTRUCTIONS)
        assert_allclose(equal, case["equicorrelated"], rtol=2e-3)
        assert_allclose(best * 1023 / 1024, case["maximum entropy"], rtol=1e-6)


def test_maximum_entropy_spoils_only_the_copies_of_two_nearly_equal_columns():
    covariance = np.eye(30)
    covariance[0, 1] = covariance[1, 0] = 1 - 1e-8
    s = stats.knockoff_separation(9 * covariance, "maximum entropy")
    assert_allclose(s, np.r_[4e-8 / 3, 4e-8 / 3, np.ones(28)], rtol=1e-4)


@pytest.mark.parametrize("gap", [1, 1e-3, 1e-8])
def test_maximum_entropy_is_at_a_stationary_point_however_near_singular(gap):
    for seed in range(20):
        factors = np.random.default_rng(seed).standard_normal((12, 5))
        factors /= np.linalg.norm(factors, axis=1, keepdims=True)
        correlation = (factors @ factors.T + gap * np.eye(12)) / (1 + gap)
        s = stats.knockoff_separation(correlation, "maximum entropy")
        assert_allclose(s * np.linalg.inv(2 * correlation - np.diag(s)).diagonal(), 1, rtol=1e-4)


def test_knockoffs_owe_nothing_to_the_call_before():
    X, y, *_ = stats.simulate(30, 8, 3, 1, 0.7, 1)
    alike, independent = stats.ar1_covariance(8, 0.7), np.eye(8)
    stats.knockoffs(X, y, alike, 1).separation[:] = 0
    expected = 1.998 * np.linalg.eigvalsh(alike)[0]
    assert_allclose(stats.knockoffs(X, y, alike, 1).separation, expected)
    assert_allclose(stats.knockoffs(X, y, independent, 1).separation, 1)


def test_fixed_knockoffs_have_knockpys_correlations_and_scikit_learns_statistics():
    case = read_reference("n23_p10_rho0")
    fit = stats.fixed_knockoffs(5 * case.X + 2, case.y, 1)
    assert_allclose(fit.copies.T @ fit.copies, case.X.T @ case.X, atol=1e-10)
    assert_allclose(
        case.X.T @ fit.copies / 23, read_reference("knockpy").fixed_x["cross"], atol=1e-3
    )
    size = np.abs(sklearn_coefs(np.c_[case.X, fit.copies], case.y, [fit.lam])[0])
    assert_allclose(fit.statistic, size[:10] - size[10:], atol=1e-8)


def test_selections_match_knockpy():
    for case in read_reference("knockpy").thresholds:
        result = stats.Knockoffs(np.array(case["statistic"]))
        assert [result.selected(target).tolist() for target in case["targets"]] == case["selected"]


def test_beside_a_decoy_every_method_holds_its_rate_and_maximum_entropy_finds_more():
    results = []
    for seed, (X, y, beta, *_) in decoy_datasets(100):
        covariance = stats.decoy_covariance(50, 15, 0.4, 0.8, beta)
        fits = [stats.knockoffs(X, y, covariance, seed, construction=c) for c in CONSTRUCTIONS]
        fits += [stats.fixed_knockoffs(X, y, seed, construction=c) for c in CONSTRUCTIONS]
        lists = [fit.selected(0.2) for fit in fits]
        lists += [stats.benjamini_hochberg(stats.least_squares_inference(X, y).p_values, 0.2)]
        results.append([false_share_and_power(selected, beta) for selected in lists])
    rates, power = np.mean(results, axis=0).T
    assert (rates <= 0.2).all()
    assert power[0] + 0.2 < power[1] < power[4]
    assert power[2] + 0.1 < power[3] < power[4]


def test_the_knockoff_plus_threshold_counts_one_extra_false_discovery():
    result = stats.Knockoffs(np.array([9.0, 8, 7, 6, 5, -4, 3, 0]))
    assert [result.threshold(target) for target in (0.1, 0.2, 0.34)] == [np.inf, 5, 3]
    assert_allclose(result.estimated_false_share([10, 4.5, 4]), [1, 1 / 5, 2 / 5])
    assert not stats.Knockoffs(np.array([9.0, 8, 7, 6])).selected(0.2).any()


@pytest.mark.parametrize(("rho", "picks"), [(0.4, 6), (0.95, 14)])
def test_stability_counts_the_first_entrants_on_scikit_learns_paths(rho, picks):
    X, y, *_ = stats.simulate(41, 20, 4, 1, rho, 1)
    shuffles = np.random.default_rng([7, 4]).permuted(np.tile(np.arange(41), (30, 1)), axis=1)
    lambdas = np.geomspace(5, 0.05, 12)
    expected, active, entered = np.zeros(20), np.zeros((12, 20)), np.zeros((12, 20))
    for rows in shuffles[:, :20]:
        centred = X[rows] - X[rows].mean(0), y[rows] - y[rows].mean()
        knots, _, coefs = lars_path(*centred, method="lasso")
        active += np.abs(sklearn_coefs(*centred, lambdas)) > 1e-12
        entered += [coefs[:, : (knots > lam).sum() + 1].any(axis=1) for lam in lambdas]
        expected[list(dict.fromkeys(coefs.T.nonzero()[1]))[:picks]] += 1 / 30
    assert_allclose(stats.stability_selection(X, y, picks, 7, halves=30).frequency, expected)
    path = stats.stability_path(X, y, lambdas, 7, halves=30)
    assert_allclose(path.after(picks).frequency, expected)
    assert_allclose([path.active, path.entered], [active / 30, entered / 30])


def test_picks_are_the_most_that_the_bound_allows():
    assert stats.stability_bound(50, 18, 0.6) == pytest.approx(32.4)
    assert [stats.stability_picks(50, allowed) for allowed in (1, 2.4, 2.5, 999)] == [3, 4, 5, 50]
    assert stats.stability_picks(1000, 1, threshold=0.9) == 28


def test_stability_selection_makes_few_false_discoveries():
    results = [
        false_share_and_power(stats.stability_selection(d.X, d.y, 18, seed).selected(), d.beta)
        for seed, d in datasets(40)
    ]
    assert np.mean(results, axis=0) == pytest.approx([0.07, 0.85], abs=0.04)


def test_debiased_intervals_cover_signals_and_zeros():
    covered, is_signal = [], []
    for _, d in datasets(200):
        low, high = stats.debiased_lasso(d.X, d.y, 0.05).intervals()
        covered.extend((low < d.beta) & (d.beta < high))
        is_signal.extend(d.beta != 0)
    covered, is_signal = np.array(covered), np.array(is_signal)
    assert 0.92 < covered[is_signal].mean() < 0.97
    assert 0.92 < covered[~is_signal].mean() < 0.97


def test_the_nodewise_rule_restores_the_decoys_coverage():
    covered = []
    for _, (X, y, *_) in decoy_datasets(60):
        fits = [
            stats.debiased_lasso(X, y, 0.04, z)
            for z in (None, stats.nodewise_penalties(X, y, 0.04))
        ]
        covered.append([fit.p_values[-1] > 0.05 for fit in fits])
    usual, by_rule = np.mean(covered, axis=0)
    assert usual < 0.75 and by_rule > 0.88


def test_the_nodewise_rule_takes_the_largest_penalty_within_the_bias_bound():
    X, y, *_ = stats.simulate(80, 8, 3, 1, 0.6, 1)
    coef = sklearn_coefs(X, y, [0.1])[0]
    refit = np.linalg.lstsq(X[:, coef != 0], y - y.mean())[0]
    sigma = np.linalg.norm(y - y.mean() - X @ coef) / np.sqrt(79 - refit.size)
    error = np.abs(refit - coef[coef != 0]).sum() / sigma
    for j, penalty in enumerate(stats.nodewise_penalties(3 * X, y, 0.3)):
        others = np.delete(X, j, axis=1)
        Z = X[:, j] - sklearn_coefs(others, X[:, j], [penalty, 1.05 * penalty]) @ others.T
        within, beyond = error * np.abs(Z @ others).max(axis=1) / np.linalg.norm(Z, axis=1)
        assert within <= 0.25 < beyond
        assert stats.nodewise_penalties(3 * X, y, 0.3, variables=[j]).tolist() == [penalty]


def test_with_no_nodewise_penalty_debiasing_gives_back_least_squares():
    X, y, *_ = stats.simulate(30, 8, 3, 1, 0.7, 1)
    assert_allclose(stats.debiased_lasso(X, y, 0.3, nodewise=0).estimate, np.linalg.lstsq(X, y)[0])


def test_nodewise_residuals_match_scikit_learn():
    X = stats.simulate(30, 40, 4, 1, 0.7, 1).X
    penalties = np.linspace(0.05, 0.3, 40)
    for j, ours in enumerate(nodewise_residuals(X, penalties).T):
        others = np.delete(X, j, axis=1)
        coef = sklearn_coefs(others, X[:, j], [penalties[j]])[0]
        assert_allclose(ours, X[:, j] - others @ coef, atol=1e-8)


def test_with_orthogonal_columns_debiasing_gives_back_least_squares():
    data = stats.simulate(30, 5, 3, 1, 0, 1)
    X = np.linalg.qr(data.X)[0] * np.arange(4, 9)
    result = stats.debiased_lasso(X, data.y, 0.3)
    assert_allclose(result.estimate, np.linalg.lstsq(X, data.y)[0])
    assert_allclose(result.intervals()[1] - result.estimate, 1.959964 * result.sigma / np.r_[4:9])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: stats.knockoffs(X, y, np.ones((20, 20)), 1), "singular"),
        (lambda X, y: stats.knockoffs(X, y, np.eye(3), 1), "has 3 columns, but X has 20"),
        (lambda X, y: stats.knockoffs(X, y, np.eye(20), 1).selected(10), "between 0 and 1"),
        (lambda X, y: stats.stability_selection(X, y, 21, 1), "picks=21"),
        (lambda X, y: stats.stability_bound(20, 3, 0.5), "threshold above 0.5"),
        (lambda X, y: stats.stability_picks(20, 0.1), "even one pick has a bound of 0.25"),
        (lambda X, y: stats.fixed_knockoffs(X, y, 1), "need 41 rows, not 10"),
        (lambda X, y: stats.fixed_knockoffs(X[:, [0, 0]], y, 1), "singular"),
        (lambda X, y: stats.knockoff_separation(np.eye(2), "sdp"), "not 'sdp'"),
        (lambda X, y: stats.debiased_lasso(X, y, 1, nodewise=0), "raise nodewise"),
        (lambda X, y: stats.debiased_lasso(X, y, 0), "raise lambda"),
        (lambda X, y: stats.debiased_lasso(np.c_[np.ones(10), X], y, 1), "column 0 of X is const"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(*stats.simulate(10, 20, 2, 1, 0, 1)[:2])
