import numpy as np
import pytest
from numba import njit
from numpy.testing import assert_array_equal

from lassobook.stats.rows import LANES, add_fits, add_rows

compiled_add_rows = njit(lambda *arguments: add_rows(*arguments))
compiled_add_fits = njit(lambda *arguments: add_fits(*arguments))


@pytest.mark.parametrize("blocks", range(1, 12))
@pytest.mark.parametrize("count", [0, 1, 5])
def test_rows_are_added_in_order_and_nothing_beyond_the_output_is_touched(blocks, count):
    rng, width = np.random.default_rng(blocks), blocks * LANES
    matrix, out, weights = rng.normal(size=(9, 96)), rng.normal(size=96), rng.normal(size=6)
    rows, expected = rng.integers(9, size=6), out.copy()
    for i in range(count):
        expected[:width] += weights[i] * matrix[rows[i], :width]
    compiled_add_rows(out[:width], matrix, rows, weights, count)
    assert_array_equal(out, expected)


@pytest.mark.parametrize("blocks", range(1, 5))
@pytest.mark.parametrize("height", [1, 3, 4, 6, 9])
def test_a_product_is_summed_in_order_and_no_row_beyond_it_is_touched(blocks, height):
    rng, width = np.random.default_rng(height), blocks * LANES
    matrix, out = rng.normal(size=(8, width)), rng.normal(size=(12, width))
    coefs, expected = rng.normal(size=(height, 7)) * (rng.random((height, 7)) < 0.4), out.copy()
    for j in range(7):
        expected[:height] += coefs[:, [j]] * matrix[j]
    compiled_add_fits(out[:height], coefs, matrix, np.empty(7, np.int64))
    assert_array_equal(out, expected)
