"""The numbers of a study's labs, solved again by scikit-learn for `lassobook verify`."""

from collections.abc import Callable
from functools import cache

import numpy as np

from lassobook.lab import Cursor
from lassobook.verify import ExactPath, Published, sklearn_cv, sklearn_path

from . import lists
from .halves import Halves
from .penalties import tried
from .split import JOINT_RISK, LEAST_NOISE, LEVEL, split_of
from .study import Sample, Study


def check_paths(study: Study, published: Published) -> None:
    (_, y, folds), cursor = study.sample, study.cursor
    X = (study.X - study.X.mean(axis=0)) / study.X.std(axis=0)
    path, cv = sklearn_path(X, y, cursor.points[0]), sklearn_cv(X, y, folds, tried(cursor))
    at = published.points(between=path.knots)
    coefs = path.coef(at)
    for table in "drawn", "variables":
        shown = _places(published, table, study.names)
        published.expect(f"{table}.estimate", coefs[:, shown], at=at)
        published.expect(f"{table}.selected", coefs[:, shown] != 0, at=at)
    per_unit = coefs / study.X.std(axis=0)
    published.expect("variables.per_unit", per_unit[:, shown], at=at)
    published.expect("intercept", y.mean() - per_unit @ study.X.mean(axis=0), at=at)
    published.expect("selected", np.count_nonzero(coefs, axis=1), at=at)
    published.expect("errors.error", cv.mean**0.5)
    published.expect("errors.low", (cv.mean - cv.se).clip(0) ** 0.5)
    published.expect("errors.high", (cv.mean + cv.se) ** 0.5)
    published.expect("lambda_min", cv.lambda_min)
    published.expect("lambda_1se", cv.lambda_1se)


def _places(published: Published, table: str, names: list[str]) -> list[int]:
    return [names.index(name) for name in published.read(f"{table}.name")]


def check_halves(halves: Halves, published: Published, noise: int, half: int) -> None:
    path, lambda_min, lambda_1se = _solved(halves, noise, half)
    at, shown = published.points(between=path.knots), halves.shown(noise)
    coefs = path.coef(at)
    real, added = np.split(coefs != 0, [halves.real], axis=1)
    times, tuned = _counted(halves, noise)
    published.expect("variables.estimate", coefs[:, shown], at=at)
    published.expect("variables.selected", coefs[:, shown] != 0, at=at)
    published.expect("variables.halves", times[:, shown])
    published.expect("variables.tuned", tuned[shown])
    published.expect("real_kept", real.sum(axis=1), at=at)
    published.expect("noise_kept", added.sum(axis=1), at=at)
    published.expect("rows", len(halves.sample(noise, half).y))
    published.expect("lambda_min", lambda_min)
    published.expect("lambda_1se", lambda_1se)
    _check_spells(published, path, halves.names(noise), shown, halves.cursor)


@cache
def _solved(halves: Halves, noise: int, half: int) -> tuple[ExactPath, float, float]:
    X, y, folds = halves.sample(noise, half)
    cv = sklearn_cv(X, y, folds, tried(halves.cursor))
    return sklearn_path(X, y, halves.cursor.points[0]), cv.lambda_min, cv.lambda_1se


@cache
def _counted(halves: Halves, noise: int) -> tuple[np.ndarray, np.ndarray]:
    solved = [_solved(halves, noise, half) for half in range(1, halves.count + 1)]
    times = sum(path.coef(halves.cursor.points) != 0 for path, _, _ in solved)
    return np.asarray(times), np.count_nonzero([path.coef(lam) for path, lam, _ in solved], axis=0)


def _check_spells(
    published: Published, path: ExactPath, names: list[str], shown: list[int], cursor: Cursor
) -> None:
    """At every step of the slider, a variable is inside one of its spells if it is selected."""
    at = published.points(between=path.knots)
    at = at[at > cursor.points[0]]
    who, enters, leaves = (published.read(f"spells.{c}") for c in ("name", "enters", "leaves"))
    covered = np.zeros((len(at), len(names)), bool)
    for name, start, end in zip(who, enters, leaves, strict=True):
        covered[:, names.index(name)] |= (end < at) & (at < start)
    published.expect("variables.selected", covered[:, shown], at=at)
    for column, ends in ("enters", enters), ("leaves", leaves):
        nearest = [path.knots[abs(path.knots - end).argmin()] for end in ends]
        published.expect(f"spells.{column}", nearest)


Method = Callable[[Sample, np.ndarray], np.ndarray]  # To a row of coefficients for each λ.


def check_lists(study: Study, published: Published, rule: str) -> None:
    shown = _places(published, "variables", study.names)
    masks = {method: by_rule[rule] for method, by_rule in _tuned_lists(study).items()}
    if picks := lists.lists_of(study).picks:
        frequency = _frequency(study.sample, picks)
        published.expect("variables.frequency", frequency[shown])
        masks["stable"] = frequency >= lists.THRESHOLD
    if knockoffs := lists.lists_of(study).knockoffs:
        masks["knockoff"] = _knockoff_list(study.sample, knockoffs.copies, knockoffs.lam)
    for method in lists.METHODS:
        published.expect(method, masks[method].sum() if method in masks else None)
        if method in masks:
            published.expect(f"variables.{method}", masks[method][shown])


@cache
def _tuned_lists(study: Study) -> dict[str, dict[str, np.ndarray]]:
    (X, y, folds), lambdas = study.sample, tried(study.cursor)
    narrow = len(y) - np.bincount(folds).max() > X.shape[1]

    def adaptive(sample: Sample, lambdas: np.ndarray) -> np.ndarray:
        lam = 0 if narrow else sklearn_cv(*sample, lambdas).lambda_min
        sizes = abs(sklearn_path(sample.X, sample.y, lam).coef(lam))
        return np.asarray(_plain(sample._replace(X=sample.X * sizes), lambdas) * sizes)

    return {
        "plain": _tuned(_plain, study.sample, lambdas),
        "relaxed": _tuned(_relaxed, study.sample, lambdas),
        "adaptive": _tuned(adaptive, Sample(X, y / y.std(), folds), lists.ADAPTIVE_LAMBDAS),
    }


def _plain(sample: Sample, lambdas: np.ndarray) -> np.ndarray:
    return sklearn_path(sample.X, sample.y, lambdas[-1]).coef(lambdas)


def _relaxed(sample: Sample, lambdas: np.ndarray) -> np.ndarray:
    X, coefs = sample.X - sample.X.mean(axis=0), _plain(sample, lambdas)
    gram, xty = X.T @ X, X.T @ (sample.y - sample.y.mean())
    for coef, kept in zip(coefs, coefs != 0, strict=True):
        coef[kept] = np.linalg.solve(gram[kept][:, kept], xty[kept])
    return coefs


def _tuned(method: Method, sample: Sample, lambdas: np.ndarray) -> dict[str, np.ndarray]:
    """The list under each rule, where every fold runs the method for itself."""
    X, y, folds = sample
    masks, errors = [folds == fold for fold in np.unique(folds)], []
    for held in masks:
        coefs = method(Sample(X[~held], y[~held], folds[~held]), lambdas)
        fits = coefs @ (X[held] - X[~held].mean(axis=0)).T + y[~held].mean()
        errors.append(((y[held] - fits) ** 2).mean(axis=1))
    weights = np.mean(masks, axis=1)
    mean = weights @ errors
    se = np.sqrt(weights @ (errors - mean) ** 2 / (len(masks) - 1))
    selected, best = method(sample, lambdas) != 0, mean.argmin()
    # The relaxed fit is the same over a run of λs, whose errors differ only by rounding.
    least, cautious = ((mean <= mean[best] * (1 + 1e-12) + room).argmax() for room in (0, se[best]))
    return dict(zip(lists.RULES, selected[[least, cautious]], strict=True))


def _frequency(sample: Sample, picks: int) -> np.ndarray:
    (n, p), rng = sample.X.shape, np.random.default_rng([lists.SEED, 4])
    counts = np.zeros(p)
    for rows in rng.permuted(np.tile(np.arange(n), (lists.HALVES, 1)), axis=1)[:, : n // 2]:
        X, y = sample.X[rows], sample.y[rows]
        for share in 0.3, 0.03, 1e-9:  # Of λ_max. The top of the path is usually enough.
            lowest = share * abs((y - y.mean()) @ X).max() / len(y)
            entered = list(dict.fromkeys(sklearn_path(X, y, lowest).coefs.nonzero()[1]))
            if len(entered) >= picks:
                break
        counts[entered[:picks]] += 1
    return counts / lists.HALVES


def _knockoff_list(sample: Sample, copies: np.ndarray, lam: float) -> np.ndarray:
    """The copies are the lab's own, as a simulated lab's data are."""
    sizes = abs(sklearn_path(np.hstack([sample.X, copies]), sample.y, lam).coef(lam))
    scores: np.ndarray = np.subtract(*np.split(sizes, 2))
    for cut in np.sort(abs(scores[scores != 0])):
        if (1 + (scores <= -cut).sum()) / max(1, (scores >= cut).sum()) <= lists.TARGET:
            return np.asarray(scores >= cut)
    return np.zeros(len(scores), bool)


def check_intervals(study: Study, published: Published) -> None:
    """Given the list and the rows that test it."""
    from scipy.stats import t

    listed, rows = _places(published, "variables", study.names), split_of(study).testing
    published.expect("tested", len(listed))
    X, y = np.column_stack([np.ones(rows.sum()), study.sample.X[rows][:, listed]]), study.y[rows]
    inverse, freedom = np.linalg.pinv(X), len(y) - X.shape[1]
    coef, leverage = inverse @ (y - y.mean()), np.einsum("ij,ji->i", X, inverse)
    residuals = y - y.mean() - X @ coef
    variance = max(residuals @ residuals / freedom, (LEAST_NOISE * study.y.std()) ** 2)
    sandwich = inverse**2 @ (residuals / (1 - leverage)) ** 2
    se, coef = np.sqrt(np.maximum(variance * (inverse**2).sum(axis=1), sandwich))[1:], coef[1:]
    risks = 1 - LEVEL, JOINT_RISK / max(1, len(listed))
    single, joint = (t.isf(risk / 2, freedom) * se for risk in risks)
    scales = study.X[:, listed].std(axis=0)
    for column, expected in {
        "estimate": coef,
        "low": coef - single,
        "high": coef + single,
        "joint_low": coef - joint,
        "joint_high": coef + joint,
        "per_unit": coef / scales,
        "unit_low": (coef - single) / scales,
        "unit_high": (coef + single) / scales,
        "clear": abs(coef) > joint,
    }.items():
        published.expect(f"variables.{column}", expected)
    published.expect("clear", (abs(coef) > joint).sum())
