"""How a path compares with the true coefficients, which only a simulation can know."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Mask, Matrix, Vector, as_array, as_vector, compiled
from .basis import ZERO
from .path import Path, between_knots


class Selections(NamedTuple):
    """A row for each stretch of λ: above the first knot, between knots, and at the last."""

    selected: Mask  # (knots + 1, p)
    size: Indices
    true: Indices  # the selected variables whose true coefficient is not 0
    false: Indices


def selections(path: Path, beta: ArrayLike) -> Selections:
    """Which variables the path selects, and how many of them are signals."""
    return Selections(*count_selected(path.coefs, as_truth(beta, path)))


def largest_miss(path: Path, beta: ArrayLike, lambdas: ArrayLike) -> Vector:
    """The Lasso's largest |β̂ⱼ − βⱼ| over the signals, at each of `lambdas`."""
    return largest_misses(path.knots, path.coefs, as_truth(beta, path), path.reached(lambdas))


def best_lambda(path: Path, beta: ArrayLike, covariance: ArrayLike) -> float:
    """The λ with the least true prediction error, (β̂ − β)ᵀ covariance (β̂ − β).

    The error is a parabola between knots, so the minimum is exact.
    """
    covariance = as_array("covariance", covariance, 2)
    misses = path.coefs - as_truth(beta, path)
    if len(misses) == 1:
        return float(path.knots[0])
    starts, steps = misses[:-1], np.diff(misses, axis=0)
    bent = steps @ covariance
    curvature, tilt = (bent * steps).sum(axis=1), (bent * starts).sum(axis=1)
    shares = np.divide(-tilt, curvature, out=np.zeros_like(tilt), where=curvature > 0).clip(0, 1)
    lowest = starts + shares[:, None] * steps
    best = np.argmin((lowest @ covariance * lowest).sum(axis=1))
    return float((1 - shares[best]) * path.knots[best] + shares[best] * path.knots[best + 1])


def as_truth(beta: ArrayLike, path: Path) -> Vector:
    return as_vector("beta", beta, path.coefs.shape[1], "variable")


@compiled
def count_selected(coefs: Matrix, beta: Vector) -> tuple[Mask, Indices, Indices, Indices]:
    knots, p = coefs.shape
    selected, counts = np.empty((knots + 1, p), np.bool_), np.empty((3, knots + 1), np.int64)
    for k in range(knots + 1):
        above, below, size, true = max(k - 1, 0), min(k, knots - 1), 0, 0
        for j in range(p):
            selected[k, j] = is_in = (coefs[above, j] != 0) | (coefs[below, j] != 0)
            size, true = size + is_in, true + (is_in & (beta[j] != 0))
        counts[0, k], counts[1, k], counts[2, k] = size, true, size - true
    return selected, counts[0], counts[1], counts[2]


@compiled
def largest_misses(knots: Vector, coefs: Matrix, beta: Vector, lambdas: Vector) -> Vector:
    misses, count = np.empty(coefs.shape), 0
    for j in range(beta.size):
        if beta[j] != 0:
            for k in range(knots.size):
                misses[k, count] = coefs[k, j] - beta[j]
            count += 1
    largest, below = np.empty(lambdas.size), ZERO
    for i, lam in enumerate(lambdas):
        below, above, share = between_knots(knots, lam, below)
        most = 0.0
        for j in range(count):
            miss = abs((1 - share) * misses[below, j] + share * misses[above, j])
            most = miss if miss > most else most
        largest[i] = most
    return largest
