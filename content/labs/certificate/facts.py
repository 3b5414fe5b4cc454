"""The certificates that the page links to, and how often their conditions hold."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from lassobook.stats import (
    Certificate,
    ar1_covariance,
    certify,
    lasso_path,
    simulate,
    spaced_signals,
)

from .examples import GUARANTEED, IMPOSTOR, SURE_DATASET
from .model import sufficient_penalties
from common.examples import (
    ALIKE,
    NOISY,
    PLENTY,
    Setting,
    certificate_at,
    dataset_at,
    opening_window,
)
from common.experiment import OPENING

SEEDS = 500


def facts() -> dict[str, Any]:
    unlucky = {"seed": IMPOSTOR["seed"]}
    return {
        "seeds": SEEDS,
        "opening": summary({}),
        "lasso_agrees": lasso_agrees(),
        "plenty": summary(SURE_DATASET) | GUARANTEED,
        "noisy": summary(NOISY) | {"times": NOISY["sigma"] / OPENING["sigma"]},
        "tangled": summary(ALIKE),
        "untangled": summary(ALIKE | {"beta": spaced_signals(OPENING["p"], OPENING["k"], signs=1)}),
        "unlucky": summary(unlucky),
        "unlucky_quiet": summary(IMPOSTOR),
        "unlucky_plenty": summary(unlucky | PLENTY),
    } | survey()


def summary(setting: Setting) -> dict[str, Any]:
    found = certificate_at(setting)
    return {
        **{name: value for name, value in (OPENING | setting).items() if name != "beta"},
        "ic": found.ic,
        "leftover": found.inactive_noise,
        "low": found.low,
        "high": found.high,
        "opener": None if found.low_variable is None else found.low_variable + 1,
        "closer": None if found.high_variable is None else found.high_variable + 1,
        "has_window": found.window is not None,
        "has_guarantee": found.guaranteed is not None,
        "noise_from": found.inactive_noise / (1 - found.ic),
        "margin_until": (found.smallest_signal - found.noise_shift) / found.penalty_shift,
    }


def lasso_agrees() -> bool:
    """Whether the Lasso has the true signs just inside the opening window, and not outside."""
    X, y, beta, _, _ = dataset_at({})
    lambdas = np.outer(opening_window(), [0.999, 1.001]).ravel()
    right = (np.sign(lasso_path(X, y).coef(lambdas)) == np.sign(beta)).all(axis=1)
    return np.array_equal(right, [False, True, True, False])


def survey() -> dict[str, Any]:
    """How often each condition holds, with the experiment's signs and with all signs positive."""
    n, p, k, sigma = (OPENING[name] for name in ("n", "p", "k", "sigma"))
    rhos = {"mild": OPENING["rho"], "strong": 0.7, "severe": 0.9}
    designs = list(product(rhos.values(), [None, spaced_signals(p, k, signs=1)]))
    # The seed changes slowest, so that its draws are made only once.
    found = [
        [certify(*simulate(n, p, k, sigma, rho, seed, beta)[:3]) for rho, beta in designs]
        for seed in range(1, SEEDS + 1)
    ]
    columns = list(zip(*found, strict=True))
    surveyed = {
        name: {"rho": rho, **shares(mixed), "positive": shares(positive)}
        for (name, rho), mixed, positive in zip(
            rhos.items(), columns[::2], columns[1::2], strict=True
        )
    }
    zeros, signals = np.mean([half_exact(each) for each in columns[0]], axis=0)
    return surveyed | {"exact_zeros": zeros, "exact_signals": signals, "matched": matched()}


def matched() -> dict[str, Any]:
    """All signs positive, with the noise raised to the opening signal-to-noise ratio."""
    usual, beta = dataset_at({}).beta, spaced_signals(OPENING["p"], OPENING["k"], signs=1)
    gram = ar1_covariance(OPENING["p"], OPENING["rho"])
    sigma = OPENING["sigma"] * np.sqrt((beta @ gram @ beta) / (usual @ gram @ usual))
    setting = {"sigma": sigma, "beta": beta}
    return shares([certificate_at(setting | {"seed": seed}) for seed in range(1, SEEDS + 1)])


def shares(found: Sequence[Certificate]) -> dict[str, Any]:
    return {
        "ic_fails": np.mean([each.ic >= 1 for each in found]),
        "window": np.mean([each.window is not None for each in found]),
        "guarantee": np.mean([each.guaranteed is not None for each in found]),
    }


def half_exact(found: Certificate) -> tuple[bool, bool]:
    """Whether some λ is sure if the true zeros alone, or the signals alone, are checked exactly."""
    lows, highs = found.lows, found.highs
    (_, floor, _), (_, _, ceiling) = sufficient_penalties(found)
    signal = np.isin(np.arange(len(lows)), found.support)
    return (
        lows[~signal].max() < min(highs[~signal].min(), ceiling),
        max(lows[signal].max(), floor) < highs[signal].min(),
    )
