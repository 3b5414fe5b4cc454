"""The landmarks of the study's path, and how its list changes with the sample."""

from typing import Any

import numpy as np

from lassobook.stats import (
    benjamini_hochberg,
    fixed_knockoffs,
    least_squares_inference,
    selective_inference,
    stability_bound,
    stability_picks,
    stability_selection,
)

from .model import MEASURED, REAL, halves, study
from common.weak import ALLOWED, TARGET, THRESHOLD


def facts() -> dict[str, Any]:
    fit = halves.fit(0, 0)
    path = fit.path
    first, second = (stay for stay in fit.spells if MEASURED[stay[0]] == "s3")
    lists = halves.tuned_lists(0)
    return {
        "patients": len(study.y),
        "measured": REAL,
        "halves": halves.count,
        "lambda_max": path.knots[0],
        "order": order(0),
        "first_half_order": order(1),
        "leaves": first[2],
        "returns": second[1],
        "flips": path.coef(2 * first[2])[first[0]] < 0 < path.coefs[-1, first[0]],
        "count": kept(0).sum(),
        "lists": len(set(map(tuple, lists))),
        "always": [name for name, column in zip(MEASURED, lists.T, strict=True) if column.all()],
        "planted": planted(40),
        "careful": careful(40),
        "tested": tested(),
    }


def order(half: int) -> list[str]:
    return [MEASURED[j] for j in halves.fit(0, half).entered]


def kept(noise: int) -> np.ndarray:
    return halves.fit(noise, 0).kept


def listed(selected: np.ndarray) -> dict[str, Any]:
    return {
        "real": [MEASURED[j] for j in selected[:REAL].nonzero()[0]],
        "noise": selected[REAL:].sum(),
    }


def planted(noise: int) -> dict[str, Any]:
    fit = halves.fit(noise, 0)
    step = np.abs(halves.cursor.points - fit.cv.lambda_min).argmin()
    times = halves.times_selected(noise)[step]
    return {
        "columns": noise,
        "kept": kept(noise)[REAL:].sum(),
        "ahead": next(place for place, j in enumerate(fit.entered) if j >= REAL),
        "luckiest": times[REAL:].max(),
        "beaten": (times[:REAL] < times[REAL:].max()).sum(),
    }


def careful(noise: int) -> dict[str, Any]:
    """What each method of the contest lists, when noise columns stand beside the measurements."""
    X, y, _ = halves.sample(noise, 0)
    p = REAL + noise
    draws = [fixed_knockoffs(X, y, seed).selected(TARGET) for seed in range(1, 11)]

    def stable(picks: int, threshold: float) -> dict[str, Any]:
        given = {
            "picks": picks,
            "threshold": threshold,
            "bound": stability_bound(p, picks, threshold),
        }
        return given | listed(stability_selection(X, y, picks, 1, halves.count).selected(threshold))

    return {
        "min": listed(kept(noise)),
        "ols": listed(benjamini_hochberg(least_squares_inference(X, y).p_values, TARGET)),
        "knockoff": listed(draws[0]),
        "draws": len(draws),
        "empty": sum(not selected.any() for selected in draws),
        "stable": stable(stability_picks(p, ALLOWED, THRESHOLD), THRESHOLD),
        "loose": stable(18, 0.6),
    }


def tested() -> dict[str, Any]:
    """Naive and exact inference on the list at one λ, with σ from least squares on everything."""
    X, y, _ = halves.sample(0, 0)
    lam, sigma = 190 / np.sqrt(len(y)), least_squares_inference(X, y).sigma
    exact = selective_inference(X, y, lam, sigma)
    naive = least_squares_inference(X, y, exact.variables, sigma)
    chosen = [MEASURED[j] for j in exact.variables]
    columns = exact.estimate, naive.p_values, exact.p_values, *naive.intervals(), *exact.intervals()
    fields = "estimate", "naive", "exact", "naive_low", "naive_high", "low", "high"
    rows = [dict(zip(fields, row, strict=True)) for row in zip(*columns, strict=True)]
    return {"lam": lam, "sigma": sigma, "list": chosen} | dict(zip(chosen, rows, strict=True))
