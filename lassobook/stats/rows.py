"""Padded rows and their weighted sums: the loop in which the solver spends most of its time.

Our rows are short, and the compiler's own vectoriser spends longer checking for overlap and
storing partial sums than adding. So one block of that loop is spelt out in LLVM's portable vector
types. Each sum is still taken in order, which gives the same bits on every processor.
"""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic

from .arrays import Indices, Matrix, Vector, compiled, kernel

LANES = 8  # Rows are padded with zeros to a multiple of this.


def block_adder(lanes: int) -> Any:
    """A compiled function that does, with the sum held in registers:

    for i in range(count):
        out[start : start + lanes] += weights[i] * matrix[rows[i], start : start + lanes]
    """
    block = ir.VectorType(ir.DoubleType(), lanes)
    first_lane = ir.IntType(32)(0)
    every_lane_from_first = ir.VectorType(ir.IntType(32), lanes)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        out, matrix, rows, weights = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], arguments[:4], strict=True)
        )
        count, start = arguments[4:]
        width = builder.extract_value(matrix.shape, 1)

        def block_at(array: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [offset]), block.as_pointer())

        total = cgutils.alloca_once_value(builder, builder.load(block_at(out, start), align=8))
        with cgutils.for_range(builder, count) as loop:
            row, weight = (builder.load(builder.gep(a.data, [loop.index])) for a in (rows, weights))
            weight = builder.insert_element(block(None), weight, first_lane)
            weight = builder.shuffle_vector(weight, weight, every_lane_from_first)
            offset = builder.add(builder.mul(row, width), start)
            term = builder.fmul(weight, builder.load(block_at(matrix, offset), align=8))
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), block_at(out, start), align=8)

    # The signature admits contiguous arrays only, which the addressing above relies on.
    def add_block(
        _: Any, out: Any, matrix: Any, rows: Any, weights: Any, count: Any, start: Any
    ) -> Any:
        vector, table, indices = types.float64[::1], types.float64[:, ::1], types.int64[::1]
        return types.void(vector, table, indices, vector, types.intp, types.intp), generate

    return intrinsic(add_block)


add_four_blocks, add_two_blocks, add_one_block = (block_adder(n * LANES) for n in (4, 2, 1))


@kernel
def add_rows(out: Vector, matrix: Matrix, rows: Indices, weights: Vector, count: int) -> None:
    """out += Σ weights[i] · matrix[rows[i], : out.size] over i < count; `out` must be padded."""
    start = 0
    while start + 4 * LANES <= out.size:
        add_four_blocks(out, matrix, rows, weights, count, start)
        start += 4 * LANES
    if start + 2 * LANES <= out.size:
        add_two_blocks(out, matrix, rows, weights, count, start)
        start += 2 * LANES
    if start + LANES <= out.size:
        add_one_block(out, matrix, rows, weights, count, start)


@kernel
def padded(columns: int) -> int:
    return -(-columns // LANES) * LANES


@kernel
def gather_nonzero(values: Vector, where: Indices, found: Vector) -> int:
    """List the positions and values of the nonzeros, as `add_rows` takes them; return how many."""
    count = 0
    for j in range(values.size):
        where[count], found[count] = j, values[j]
        count += values[j] != 0
    return count


@compiled
def counting(size: int) -> Indices:
    """np.arange, which is slow to compile."""
    numbers = np.empty(size, np.int64)
    for i in range(size):
        numbers[i] = i
    return numbers


@compiled
def aligned_zeros(rows: int, width: int) -> Matrix:
    """A matrix whose padded rows start on cache lines, so that no SIMD load straddles two."""
    memory = np.zeros(rows * width + LANES)
    start = (LANES - np.int64(memory.ctypes.data) // 8 % LANES) % LANES
    return memory[start : start + rows * width].reshape((rows, width))
