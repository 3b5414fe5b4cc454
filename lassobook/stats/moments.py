"""Second moments of centred data, which are all that the solver needs to know.

A *table* holds the centred columns of X, then the centred y, then zeros as padding.
Its *moments* are tableᵀ table / n, so Σ = XᵀX/n, Xᵀy/n and yᵀy/n sit in one matrix.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Indices, Matrix, Vector, compiled, kernel
from .rows import add_rows, aligned_zeros, counting, padded

ROWS_AT_ONCE = 40  # Few enough to stay in the processor's cache while every column visits them.


class Centred(NamedTuple):
    """Checked data, and what its path and its cross-validation both start from."""

    X: Matrix
    y: Vector
    table: Matrix
    means: Vector
    moments: Matrix


def centre(X: Matrix, y: Vector) -> Centred:
    table, means = centred_table(X, y)
    return Centred(X, y, table, means, moments_of(table, X.shape[1]))


@compiled
def centred_table(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """The table of (X, y), and the means that were taken from its columns."""
    n, p = X.shape
    width = padded(p + 1)
    table, means = aligned_zeros(n, width), np.zeros(width)
    # Measuring from the first row makes a constant column exactly zero.
    for i in range(n):
        for j in range(p):
            table[i, j] = X[i, j] - X[0, j]
        table[i, p] = y[i] - y[0]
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


@compiled
def add_products(out: Matrix, table: Matrix, rows: Indices, columns: Indices, scale: float) -> None:
    """out = scale · (out + table[rows, columns]ᵀ table[rows]), where `columns` ascend to y's."""
    symmetric = columns[-1] == columns.size - 1  # Then half is enough.
    weights, width = np.empty(ROWS_AT_ONCE), table.shape[1]
    for first in range(0, rows.size, ROWS_AT_ONCE):
        some = rows[first : first + ROWS_AT_ONCE]
        add_some_products(out, table, some, columns, weights, symmetric)
    for j in range(columns.size):
        for k in range(width):
            out[j, k] *= scale
        for k in range(j if symmetric else 0):
            out[k, j] = out[j, k]


@kernel
def add_some_products(
    out: Matrix, table: Matrix, rows: Indices, columns: Indices, weights: Vector, half: bool
) -> None:
    for position in range(columns.size):
        j = columns[position]
        for i in range(rows.size):
            weights[i] = table[rows[i], j]
        width = padded(j + 1) if half else table.shape[1]
        add_rows(out[position, :width], table, rows, weights, rows.size)


@compiled
def moments_of(table: Matrix, p: int) -> Matrix:
    """The p + 1 rows of moments that the solver takes: Σ's rows, then y's."""
    n, width = table.shape
    moments = aligned_zeros(p + 1, width)
    add_products(moments, table, counting(n), counting(p + 1), 1 / n)
    return moments
