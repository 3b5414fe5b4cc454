"""The penalty λ Σ wⱼ|βⱼ| + (r/2)‖β‖², as a plain Lasso on other moments.

The ridge adds r to Σ's diagonal. The weights divide column j by wⱼ, and its coefficient afterwards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import LARGEST, Indices, Matrix, Vector, as_vector, compiled
from .rows import aligned_zeros

WEIGHT_RANGE = 1e-50, 1e50  # so that the scaled moments neither overflow nor vanish


class Penalty(NamedTuple):
    scales: Vector | None = None  # 1/wⱼ, where 0 keeps a column out; None for the plain Lasso
    ridge: float = 0.0

    def of(self, columns: Indices) -> "Penalty":
        return self if self.scales is None else Penalty(self.scales[columns], self.ridge)


PLAIN = Penalty()


def penalty_from(weights: ArrayLike | None, ridge: float, p: int) -> Penalty:
    if not 0 <= ridge < LARGEST:
        raise ValueError(f"ridge must be zero or positive, and finite, not {ridge}")
    if weights is None:
        return Penalty(np.ones(p), float(ridge)) if ridge else PLAIN
    weights = as_vector("weights", weights, p, "variable")
    least, most = WEIGHT_RANGE
    if weights.min() < least or weights.max() > most:
        j = np.argmax((weights < least) | (weights > most))
        raise ValueError(
            f"weights must be positive, from {least:g} to {most:g}, "
            f"but weights[{j}] is {weights[j]:g}"
        )
    return Penalty(1 / weights, float(ridge))


@compiled
def penalised_moments(moments: Matrix, scales: Vector, ridge: float) -> Matrix:
    p = scales.size
    result = aligned_zeros(p + 1, moments.shape[1])
    for j in range(p):
        for k in range(p):
            result[j, k] = moments[j, k] * (scales[j] * scales[k])
        result[j, j] += ridge * (scales[j] * scales[j])
        result[j, p] = result[p, j] = moments[p, j] * scales[j]
    result[p, p] = moments[p, p]
    return result
