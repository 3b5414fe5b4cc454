"""An orthonormal basis q₁ … qₘ of the active columns, kept up to date as they come and go.

Row i of `basis` describes qᵢ twice over. Under an active column j it holds the weight of xⱼ in
qᵢ (the inverse Cholesky factor of Σ_AA); under an inactive one it holds qᵢ·xⱼ (the factor itself,
carried on past the active columns). Both halves obey one recurrence, so a column is added with a
single pass over contiguous rows and no triangular solve.

`slope` is split the same way. As λ falls by 1, an active coefficient rises by its slope
(Σ_AA⁻¹s) and an inactive correlation falls by its slope (Σ_jA Σ_AA⁻¹s).
"""

from typing import NamedTuple, cast

import numpy as np

from .arrays import Indices, Matrix, Vector, compiled, kernel
from .rows import add_rows, aligned, counting, gather_nonzero

# A column with less than this share of its variance outside the span counts as inside it.
SMALLEST_PIVOT = 1e-13
# With a smaller pivot than this, updates cancel too many digits, and slower ways take over.
SAFE_PIVOT = 1e-6
REFINEMENTS = 3
# Given a plain 0, numba would compile a second copy of each kernel for that one value.
ZERO = cast(int, np.int64(0))


class ActiveSet(NamedTuple):
    basis: Matrix  # (most columns that can be active, width)
    sign: Vector  # ±1 for an active column, 0 for the rest
    slope: Vector
    pull: Vector  # slope = Σ pull[i] · basis[i]
    rows: Indices  # 0, 1, 2, …
    weights: Vector  # scratch, one for each row
    columns: Indices  # scratch, one for each column
    spare: Vector  # scratch, one for each column
    least_pivot: Vector  # one value: the smallest since the basis was last made afresh


@compiled
def empty_active_set(most: int, width: int) -> ActiveSet:
    active = ActiveSet(
        aligned(most, width),
        np.zeros(width),
        np.zeros(width),
        np.zeros(most),
        counting(most),
        np.zeros(most),
        np.empty(width, np.int64),
        np.zeros(width),
        np.zeros(1),
    )
    active.least_pivot[0] = 1.0
    return active


@kernel
def distance_from_span(active: ActiveSet, size: int, moments: Matrix, j: int) -> float:
    """The length of the part of column j that the active columns miss; 0 if it cannot enter."""
    if size == len(active.basis):
        return 0.0
    variance: float = moments[j, j]
    for i in range(size):
        variance -= active.basis[i, j] * active.basis[i, j]
    return np.sqrt(variance) if variance > SMALLEST_PIVOT * moments[j, j] else 0.0


@kernel
def add_column(
    active: ActiveSet, size: int, moments: Matrix, j: int, side: float, distance: float
) -> None:
    """One step of Gram–Schmidt: column j, with sign `side`, gives basis row `size`."""
    basis, sign, slope, pull, rows, weights, _, _, least_pivot = active
    least_pivot[0] = min(least_pivot[0], distance * distance / moments[j, j])
    row = basis[size]
    for i in range(size):
        weights[i], basis[i, j] = -basis[i, j], 0.0
    for k in range(row.size):
        row[k] = moments[j, k] * (sign[k] == 0)
    row[j] = 1.0
    add_rows(row, basis, rows, weights, size)
    shrink = 1 / distance
    pull[size] = gain = (side - slope[j]) * shrink
    sign[j], slope[j] = side, 0.0
    for k in range(row.size):
        row[k] *= shrink
        slope[k] += gain * row[k]


@kernel
def reflect_into_last_row(active: ActiveSet, size: int, j: int) -> None:
    """Turn the basis (Householder) so that only its last vector uses column j."""
    basis, _, _, pull, rows, mirror, _, image, _ = active
    last, precision = size - 1, 0.0
    for i in range(size):
        precision += basis[i, j] * basis[i, j]
    for i in range(size):
        mirror[i] = basis[i, j] / np.sqrt(precision)
    mirror[last] += 1.0 if mirror[last] >= 0 else -1.0
    image[:] = 0.0
    add_rows(image, basis, rows, mirror, size)
    pull_image = 0.0
    for i in range(size):
        pull_image += mirror[i] * pull[i]
    for i in range(last):
        share = mirror[i] / abs(mirror[last])
        pull[i] -= share * pull_image
        for k in range(image.size):
            basis[i, k] -= share * image[k]


@kernel
def rebuild(active: ActiveSet, moments: Matrix) -> int:
    """Make the basis afresh from the signs; return its size."""
    sign, wanted = active.sign, active.spare
    for j in range(sign.size):
        wanted[j], sign[j], active.slope[j] = sign[j], 0.0, 0.0
    size, active.least_pivot[0] = ZERO, 1.0
    for j in range(sign.size):
        if wanted[j] != 0:
            # In this new order a column may seem dependent, but its coefficient has to stay.
            least = np.sqrt(SMALLEST_PIVOT * moments[j, j])
            distance = max(distance_from_span(active, size, moments, j), least)
            add_column(active, size, moments, j, wanted[j], distance)
            size += 1
    return size


@kernel
def remove_column(active: ActiveSet, size: int, moments: Matrix, j: int) -> int:
    """Make column j inactive; return the new size of the basis."""
    basis, sign, slope, pull, rows, _, columns, spare, least_pivot = active
    sign[j] = 0.0
    if least_pivot[0] < SAFE_PIVOT:
        return rebuild(active, moments)
    reflect_into_last_row(active, size, j)
    size -= 1
    count = gather_nonzero(sign, columns, spare)
    # Under column j, weights give way to the products qᵢ·xⱼ. Four sums take as long as one, and
    # any past the end go to the row that has just been freed.
    for i in range(0, size, 4):
        second, third, fourth = min(i + 1, size), min(i + 2, size), min(i + 3, size)
        a = b = c = d = 0.0
        for k in columns[:count].view(np.uint64):
            a, b = a + basis[i, k] * moments[j, k], b + basis[second, k] * moments[j, k]
            c, d = c + basis[third, k] * moments[j, k], d + basis[fourth, k] * moments[j, k]
        basis[i, j], basis[second, j], basis[third, j], basis[fourth, j] = a, b, c, d
    slope[:] = 0.0
    add_rows(slope, basis, rows, pull, size)
    return size


@compiled
def refine_slope(active: ActiveSet, size: int, moments: Matrix) -> None:
    """Iterative refinement of Σ_AA slope = s, since an explicit inverse magnifies small pivots."""
    basis, sign, slope, _, rows, weights, columns, fitted, _ = active
    steps = np.empty(sign.size)
    for _ in range(REFINEMENTS):
        for j in range(sign.size):
            fitted[j], slope[j] = 0.0, slope[j] if sign[j] != 0 else 0.0
        add_rows(fitted, moments, columns, steps, gather_nonzero(slope, columns, steps))
        weights[:] = 0.0
        for j in range(sign.size):
            if sign[j] == 0:
                slope[j] = fitted[j]
            else:
                for i in range(size):
                    weights[i] += basis[i, j] * (sign[j] - fitted[j])
        add_rows(slope, basis, rows, weights, size)
