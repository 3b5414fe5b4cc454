"""What the pages say of one dataset, and of a class that has one each."""

from typing import Any

import numpy as np

from lassobook.stats import cv_lasso, least_squares, recovery_window, simulate

from common.experiment import CV_LAMBDAS, OPENING


def dataset(seed: int, **changes: Any) -> dict[str, Any]:
    """One state of the lab."""
    setting = OPENING | changes
    X, y, beta, _, folds = simulate(**setting, seed=seed)
    cv, path = cv_lasso(X, y, folds, CV_LAMBDAS)
    low, high = recovery_window(X, y, beta) or (None, None)
    fit = least_squares(X, y, path)

    def at(lam: float) -> dict[str, Any]:
        coef, signal = path.coef(lam), beta != 0
        return {
            "lambda": lam,
            "log": round(float(np.log(lam)), 2),
            "true": np.count_nonzero(coef[signal]),
            "false": np.count_nonzero(coef[~signal]),
            "miss": np.abs(coef - beta)[signal].max(),
            "shrunk": (np.abs(coef) < np.abs(beta))[signal].sum(),
            "error": np.interp(lam, CV_LAMBDAS[::-1], cv.mean[::-1]),
        }

    return {
        **setting,
        "seed": seed,
        "min": at(cv.lambda_min),
        "se": at(cv.lambda_1se),
        "inside": at(np.exp(round(np.log(low * high) / 2, 1))) if low and high else None,
        "low": low,
        "high": high,
        "far_left": cv.mean[-1],
        "lambda_max": path.knots[0],
        "most_selected": np.count_nonzero(path.coefs, axis=1).max(),
        "r2": fit.r2,
        "unique": fit.unique,
    }


def classroom(datasets: list[dict[str, Any]]) -> dict[str, Any]:
    """What a class finds when each student takes one seed."""
    false = [each["min"]["false"] for each in datasets]
    windows = [each for each in datasets if each["low"] is not None]
    return {
        "fewest": min(false),
        "median": np.median(false),
        "most": max(false),
        "windows": len(windows),
        "without": len(datasets) - len(windows),
        "below": sum(each["min"]["lambda"] < each["low"] for each in windows),
        "missing": sum(each["min"]["true"] < OPENING["k"] for each in datasets),
    }
