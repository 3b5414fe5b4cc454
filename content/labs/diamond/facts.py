"""The knots of the diamond's path."""

from typing import Any

from lassobook.stats import gram_path, gram_ridge

from .model import B1, B2, LAMBDA, R, problem


def facts() -> dict[str, Any]:
    return {**knots(B2), "misled": knots(1.8)}


def knots(b2: float) -> dict[str, Any]:
    gram, xty = problem(B1, b2, R)
    path = gram_path(gram, xty)
    return {
        "b1": B1,
        "b2": b2,
        "lambda_max": path.knots[0],
        "corner": path.knots[1],
        "at_corner": path.coef(path.knots[:2].mean()),
        "least_ridge": gram_ridge(gram, xty, LAMBDA.points).min(),
    }
