"""Padded rows and their weighted sums: the loops in which the solver spends most of its time.

Our rows are short, and the compiler's own vectoriser spends longer checking for overlap and
storing partial sums than adding. So one block of each loop is spelt out in LLVM's portable vector
types. Each sum is still taken in order, which gives the same bits on every processor.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic

from .arrays import Indices, Matrix, Vector, compiled, kernel

LANES = 8  # Rows are padded with zeros to a multiple of this.
BAND = 4  # So many rows of a product are summed together, and share each load.

# The signatures admit contiguous arrays only, where the addressing relies on that.
_VECTOR, _MATRIX, _INDICES = types.float64[::1], types.float64[:, ::1], types.int64[::1]


class Block:
    """Writes the code for sums of `lanes` columns, which are held in registers."""

    def __init__(self, lanes: int, context: Any, builder: Any, signature: Any, given: Any) -> None:
        self.kind, self.builder = ir.VectorType(ir.DoubleType(), lanes), builder
        self.arguments = [
            context.make_array(kind)(context, builder, value)
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, given, strict=True)
        ]

    def at(self, array: Any, index: Any, axis: int = 0, pointer: Any = None) -> Any:
        """The address `index` steps along an axis, from `pointer` or from the array's start."""
        offset = self.builder.mul(index, self.builder.extract_value(array.strides, axis))
        start = self.builder.bitcast(pointer or array.data, cgutils.voidptr_t)
        return self.builder.bitcast(self.builder.gep(start, [offset]), array.data.type)

    def add(
        self,
        outs: Sequence[Any],
        matrix: Any,
        rows: Any,
        count: Any,
        start: Any,
        weights: Callable[[Any, Any], Sequence[Any]],
    ) -> None:
        """Add `count` of the rows to each of `outs`, times its one of `weights(i, rows[i])`."""
        builder, first = self.builder, ir.IntType(32)(0)
        all_from_first = ir.VectorType(first.type, self.kind.count)(None)

        def block_of(row: Any) -> Any:
            return builder.bitcast(builder.gep(row, [start]), self.kind.as_pointer())

        totals = [
            cgutils.alloca_once_value(builder, builder.load(block_of(out), align=8)) for out in outs
        ]
        with cgutils.for_range(builder, count) as loop:
            row = builder.load(builder.gep(rows.data, [loop.index]))
            block = builder.load(block_of(self.at(matrix, row)), align=8)
            for total, address in zip(totals, weights(loop.index, row), strict=True):
                weight = builder.insert_element(self.kind(None), builder.load(address), first)
                term = builder.fmul(builder.shuffle_vector(weight, weight, all_from_first), block)
                builder.store(builder.fadd(builder.load(total), term), total)
        for total, out in zip(totals, outs, strict=True):
            builder.store(builder.load(total), block_of(out), align=8)


def row_adder(lanes: int) -> Any:
    """`add_rows`, for `lanes` columns from `start`."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        block = Block(lanes, context, builder, signature, given)
        out, matrix, rows, weights, count, start = block.arguments
        block.add(
            [out.data], matrix, rows, count, start, lambda i, _: [builder.gep(weights.data, [i])]
        )

    def add(_: Any, out: Any, matrix: Any, rows: Any, weights: Any, count: Any, start: Any) -> Any:
        return types.void(_VECTOR, _MATRIX, _INDICES, _VECTOR, types.intp, types.intp), generate

    return intrinsic(add)


def band_adder(_: Any, out: Any, left: Any, right: Any, rows: Any, count: Any, start: Any) -> Any:
    """`add_band`, for one block of columns from `start`. Two would not fit AVX2's registers."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        block = Block(LANES, context, builder, signature, given)
        out, left, right, rows, count, start = block.arguments
        # A band that is too short does its first row again, to the same effect.
        height, places = builder.extract_value(out.shape, 0), map(count.type, range(BAND))
        band = [builder.select(builder.icmp_signed("<", r, height), r, r.type(0)) for r in places]

        def weights(_: Any, row: Any) -> list[Any]:
            return [block.at(left, row, 1, block.at(left, r)) for r in band]

        block.add([block.at(out, r) for r in band], right, rows, count, start, weights)

    return types.void(_MATRIX, left, _MATRIX, _INDICES, types.intp, types.intp), generate


add_four_blocks, add_two_blocks, add_one_block = (row_adder(n * LANES) for n in (4, 2, 1))
add_block_to_band: Any = intrinsic(band_adder)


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
def add_band(
    out: Matrix, left: Matrix, right: Matrix, rows: Indices, count: int, width: int
) -> None:
    """out[:, :width] += left[:, used] @ right[used, :width], where used = rows[:count].

    `out` has from 1 to BAND rows, and `width` is padded.
    """
    for start in range(0, width, LANES):
        add_block_to_band(out, left, right, rows, count, start)


@kernel
def add_fits(out: Matrix, coefs: Matrix, matrix: Matrix, used: Indices) -> None:
    """out[: len(coefs)] += coefs @ matrix[: used.size], passing over zeros. `used` is scratch."""
    for top in range(0, len(coefs), BAND):
        band, count = coefs[top : top + BAND], 0
        for j in range(used.size):
            used[j] = 0
        for r in range(len(band)):
            for j in range(used.size):
                used[j] |= band[r, j] != 0
        for j in range(used.size):
            is_used, used[np.uint64(count)] = used[j], j
            count += is_used
        add_band(out[top : top + len(band)], band, matrix, used, count, out.shape[1])


@kernel
def padded(columns: int) -> int:
    return -(-columns // LANES) * LANES


@kernel
def gather_nonzero(values: Vector, where: Indices, found: Vector) -> int:
    """List the positions and values of the nonzeros, as `add_rows` takes them; return how many."""
    count = 0
    for j in range(values.size):
        where[np.uint64(count)], found[np.uint64(count)] = j, values[j]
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
def aligned(rows: int, width: int) -> Matrix:
    """An empty matrix whose padded rows start on cache lines, so that no load straddles two."""
    memory = np.empty(rows * width + LANES)
    start = (LANES - np.int64(memory.ctypes.data) // 8 % LANES) % LANES
    return memory[start : start + rows * width].reshape((rows, width))


@compiled
def aligned_zeros(rows: int, width: int) -> Matrix:
    matrix = aligned(rows, width)
    matrix.fill(0.0)
    return matrix
