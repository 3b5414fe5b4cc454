"""The limit on the number of columns, and a matrix that is the wrong way round."""

import inspect
import tracemalloc

import numpy as np
import pytest

from lassobook import stats

P = 10**6
# Views of a single number, so that any copy or product would show in the peak memory.
WIDE, SQUARE, LONG = (np.broadcast_to(1, shape) for shape in [(20, P), (P, P), (P,)])
ARGUMENTS = {
    **dict.fromkeys(["gram", "covariance"], SQUARE),
    **dict.fromkeys(["xty", "c", "beta"], LONG),
    **dict.fromkeys(["k", "sigma", "seed", "lam", "picks", "sweeps", "size", "theta"], 1),
    **dict.fromkeys(["lambdas", "thetas"], (1,)),
    "X": WIDE,
    "y": np.arange(20),
    "n": 20,
    "p": P,
    "rho": 0,
    "a": 0,
    "folds": 5,
    "construction": "maximum entropy",
}
ARITHMETIC = {"phase_setting", "stability_bound", "stability_picks", "best_lambda"}
ENTRY_POINTS = [
    function
    for name, function in inspect.getmembers(stats, inspect.isfunction)
    if name not in ARITHMETIC
    and {"X", "gram", "covariance", "p"} & set(inspect.signature(function).parameters)
]


@pytest.mark.parametrize("function", ENTRY_POINTS)
def test_too_many_columns_are_refused_in_little_memory(function):
    parameters = inspect.signature(function).parameters.values()
    arguments = [ARGUMENTS[each.name] for each in parameters if each.default is each.empty]
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="1,000,000 columns, and the limit is 10,000"):
            function(*arguments)
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()


def test_a_transposed_matrix_is_named():
    with pytest.raises(ValueError, match=r"transposed.*X\.T"):
        stats.lasso_path(np.ones((3, 8)), np.arange(8))


def test_the_limit_is_exact_and_counts_knockoffs():
    X, y, *_ = stats.simulate(3, 10_000, 1, 1, 0, 1)
    with pytest.raises(ValueError, match="10,001 columns"):
        stats.simulate(3, 10_001, 1, 1, 0, 1)
    with pytest.raises(ValueError, match="with its knockoffs has 10,002 columns"):
        stats.fixed_knockoffs(X[:, :5001], y, 1)


def test_too_many_rows_to_simulate_are_refused():
    with pytest.raises(ValueError, match="30 columns may have 1,000,000 rows"):
        stats.simulate(10**9, 30, 4, 1, 0, 1)
