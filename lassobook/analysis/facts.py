"""The numbers and names that a study's pages print, and that choose their sentences."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lassobook.stats import stability_bound

from . import lists, paths
from .doubts import doubts
from .halves import Halves
from .penalties import is_wild
from .printing import in_words, quoted
from .row_charts import ROWS
from .shuffles import SHUFFLES, beyond_luck
from .split import JOINT_RISK, LEVEL, ROWS_A_VARIABLE, interval_in_words, split_of
from .study import FOLDS, Study

ALONE_RISK, PREDICTION_RISK = 0.025, 0.005


def path_facts(study: Study) -> dict[str, Any]:
    fit, cv = study.fit, study.fit.cv
    coefs, cautious = fit.path.coef(cv.lambda_min), fit.path.coef(cv.lambda_1se) != 0
    largest = int(abs(coefs).argmax())
    return {
        "folds": FOLDS,
        "named": paths.NAMED,
        "drawn": paths.DRAWN,
        "charted": ROWS,
        "first": quoted([study.names[j] for j in fit.entered[:3]]),
        "dependent": quoted(study.named(lists.dependent(study))),
        "edge": fit.edge or "",
        "wild": is_wild(fit.path, cv.lambdas, study.y).any(),
        "lambda_min": in_words(float(cv.lambda_min)),
        "lambda_1se": in_words(float(cv.lambda_1se)),
        "error": in_words(float(np.sqrt(cv.mean.min()))),
        "mean_error": in_words(float(np.sqrt(cv.mean[0]))),
        "least": _listed(study, fit.kept),
        "cautious": _listed(study, cautious),
        "largest": {
            "name": study.names[largest],
            "estimate": in_words(float(coefs[largest])),
            "per_unit": in_words(float(coefs[largest] / study.scales[largest])),
            "scale": in_words(float(study.scales[largest])),
        },
    }


def halves_facts(halves: Halves) -> dict[str, Any]:
    tuned, noise, real = halves.tuned_lists(0), max(halves.noise), halves.real
    planted, times = halves.fit(noise, 0), halves.tuned_lists(noise).sum(axis=0)
    luckiest = times[real:].max(initial=0)
    return {
        "count": halves.count,
        "lists": len(np.unique(tuned, axis=0)),
        "shortest": tuned.sum(axis=1).min(),
        "longest": tuned.sum(axis=1).max(),
        "always": _listed(halves.study, tuned.all(axis=0)),
        "ever": tuned.any(axis=0).sum(),
        "sat_out": sum(halves.sits_out(half).any() for half in range(1, halves.count + 1)),
        "planted": noise,
        "planted_kept": planted.kept[real:].sum(),
        "ahead": next((i for i, j in enumerate(planted.order) if j >= real), real),
        "luckiest": luckiest,
        "outdone": _listed(halves.study, halves.study.fit.kept & (times[:real] <= luckiest)),
    }


def list_facts(study: Study) -> dict[str, Any]:
    found, p = lists.lists_of(study), len(study.names)
    masks, nothing = found.masks(), np.zeros(p, bool)
    return {method: _listed(study, masks.get(method, nothing)) for method in lists.METHODS} | {
        "listed": len(lists.ever_listed(study)),
        "shared": _listed(study, masks["plain"] & masks["relaxed"] & masks["adaptive"]),
        "start": found.adaptive_start,
        "halves": lists.HALVES,
        "threshold": lists.THRESHOLD,
        "picks": found.picks,
        "bound": stability_bound(p, found.picks, lists.THRESHOLD),
        "target": lists.TARGET,
        "shortest": round(1 / lists.TARGET),
        "obstacle": lists.knockoff_obstacle(study),
    }


def claim_facts(study: Study) -> dict[str, Any]:
    """Three tests can each earn a claim, so they share the risk of a false one."""
    alone, prediction, intervals = _alone(study), _prediction(study), _intervals(study)
    return intervals | {
        "alone": alone,
        "prediction": prediction,
        "nothing": not (alone["count"] or prediction["clear"] or intervals["found"]["count"]),
        "risk": ALONE_RISK + PREDICTION_RISK + JOINT_RISK,
        "doubts": doubts(study),
    }


def _alone(study: Study) -> dict[str, Any]:
    correlations, passed, bar = beyond_luck(study.X, study.y, ALONE_RISK)
    order = np.argsort(-abs(correlations), kind="stable")
    return {
        "count": passed.sum(),
        "names": quoted([study.names[j] for j in order if passed[j]]),
        "strongest": study.names[order[0]],
        "correlation": correlations[order[0]],
        "bar": bar,
        "shuffles": SHUFFLES,
        "risk": ALONE_RISK,
    }


def _prediction(study: Study) -> dict[str, Any]:
    split = split_of(study)
    y, guess = study.y[split.testing], study.y[~split.testing].mean()
    error, mean_error = (np.sqrt(((y - each) ** 2).mean()) for each in (split.predictions, guess))
    _, (follows,), _ = beyond_luck(split.predictions[:, None], y, PREDICTION_RISK)
    return {
        "clear": bool(follows and error < mean_error),
        "error": in_words(float(error)),
        "mean_error": in_words(float(mean_error)),
        "too_good": error < 0.05 * mean_error,
        "risk": PREDICTION_RISK,
    }


def _intervals(study: Study) -> dict[str, Any]:
    split = split_of(study)
    tests, signs = split.tests, split.signs
    claimed = np.isin(np.arange(len(study.names)), tests.variables[signs != 0])
    binary = np.asarray(np.isin(study.X[:, tests.variables], (0, 1)).all(axis=0))
    facts: dict[str, Any] = {
        "level": LEVEL,
        "joint_risk": JOINT_RISK,
        "joint_level": 1 - JOINT_RISK,
        "choosing": (~split.testing).sum(),
        "testing": split.testing.sum(),
        "rows_a_variable": ROWS_A_VARIABLE,
        "chosen": split.chosen,
        "tested": _listed(study, tests.variables),
        "sigma": in_words(tests.sigma),
        "found": _listed(study, claimed),
        "higher": _listed(study, tests.variables[(signs > 0) & ~binary]),
        "lower": _listed(study, tests.variables[(signs < 0) & ~binary]),
        "higher_if": _listed(study, tests.variables[(signs > 0) & binary]),
        "lower_if": _listed(study, tests.variables[(signs < 0) & binary]),
        "unconfirmed": _listed(study, study.fit.kept & ~claimed),
    }
    if signs.any():
        j = tests.variables[0]
        per_unit = np.array([tests.estimate, *split.joint])[:, 0] / study.scales[j]
        words = dict(zip(("estimate", "low", "high"), interval_in_words(*per_unit), strict=True))
        facts["clearest"] = words | {"name": study.names[j], "binary": binary[0]}
    return facts


def _listed(study: Study, chosen: ArrayLike) -> dict[str, Any]:
    names = study.named(chosen)
    return {"count": len(names), "names": quoted(names)}
