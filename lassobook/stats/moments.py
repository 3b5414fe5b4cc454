"""Second moments of centred data, which are all that the solver needs to know.

A *table* holds the centred columns of X, then the centred y, then zeros as padding.
Its *moments* are tableᵀ table / n, so Σ = XᵀX/n, Xᵀy/n and yᵀy/n sit in one matrix.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Indices, Matrix, Vector, compiled, kernel
from .rows import BAND, LANES, add_band, aligned, aligned_zeros, counting, padded

ROWS_AT_ONCE = 40  # Few enough to stay in the processor's cache while every column visits them.
# With so many columns, and so many for each row, it is quicker to screen them than to make Σ.
WIDE_COLUMNS, WIDE_SHAPE = 600, 6


class Wide(NamedTuple):
    """Centred data that stand in for their moments, which are made for a few columns at a time."""

    X: Matrix
    y: Vector

    def moments_of(self, columns: Indices) -> Matrix:
        table = aligned_zeros(len(self.y), padded(columns.size + 1))
        table[:, : columns.size], table[:, columns.size] = self.X[:, columns], self.y
        return moments_of(table, columns.size)


Moments = Matrix | Wide


class Centred(NamedTuple):
    """Checked data, and what its path and its cross-validation both start from."""

    X: Matrix
    y: Vector
    table: Matrix
    means: Vector
    moments: Moments


def centre(X: Matrix, y: Vector) -> Centred:
    (n, p), (table, means) = X.shape, centred_table(X, y)
    wide = p >= max(WIDE_COLUMNS, WIDE_SHAPE * n)
    moments = Wide(table[:, :p], table[:, p].copy()) if wide else moments_of(table, p)
    return Centred(X, y, table, means, moments)


@compiled
def centred_table(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """The table of (X, y), and the means that were taken from its columns."""
    n, p = X.shape
    width = padded(p + 1)
    table, means = aligned(n, width), np.zeros(width)
    # Measuring from the first row makes a constant column exactly zero.
    for i in range(n):
        for j in range(p):
            table[i, j] = X[i, j] - X[0, j]
        for j in range(p, width):
            table[i, j] = y[i] - y[0] if j == p else 0.0
        for j in range(width):
            means[j] += table[i, j]
    for j in range(width):
        means[j] /= n
    for i in range(n):
        for j in range(width):
            table[i, j] -= means[j]
    for j in range(p):
        means[j] += X[0, j]
    means[p] += y[0]
    return table, means


@kernel
def add_cross(out: Matrix, left: Matrix, table: Matrix, rows: Indices, half: bool) -> None:
    """out += left[rows]ᵀ table[rows], or only the `half` of it up to the diagonal's blocks."""
    columns = left.T
    for first in range(0, rows.size, ROWS_AT_ONCE):
        some = rows[first : first + ROWS_AT_ONCE]
        for top in range(0, len(out), BAND):
            band, width = slice(top, top + BAND), padded(top + BAND) if half else table.shape[1]
            add_band(out[band], columns[band], table, some, some.size, width)


@compiled
def add_products(out: Matrix, table: Matrix, rows: Indices, scale: float) -> None:
    """out = scale · (out + table[rows]ᵀ table[rows]), down to y's row."""
    add_cross(out, table, table, rows, True)
    for j in range(len(out)):
        for k in range(padded(j + 1)):
            out[j, k] *= scale
        for k in range(j // LANES * LANES):
            out[k, j] = out[j, k]


@compiled
def moments_of(table: Matrix, p: int) -> Matrix:
    """The p + 1 rows of moments that the solver takes: Σ's rows, then y's."""
    n, width = table.shape
    moments = aligned_zeros(p + 1, width)
    add_products(moments, table, counting(n), 1 / n)
    return moments
