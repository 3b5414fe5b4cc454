"""Array types, the checks on what callers pass, and the two ways we compile a function."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])


LARGEST = 1e100  # so that sums of squares cannot overflow
MOST_COLUMNS = 10_000  # Σ then takes 800 MB, and a fit holds a few matrices of that size.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
SOURCES = crc32(b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: Function) -> Function:
    """Compile with strict IEEE arithmetic and no BLAS, so the bits do not depend on threads."""
    # numba's cache watches only a function's own file, and would miss an edit to one that it calls.
    function.__qualname__ += f"_{SOURCES:08x}"
    return cast(Function, numba.njit(cache=True, **OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile, for compiled callers, a small function that allocates nothing.

    It is inlined and counts no references, as calls and counts cost more than its short loops.
    """
    return register_jitable(_nrt=False, forceinline=True, **OPTIONS)(function)


@compiled
def all_in_range(values: Vector) -> bool:
    in_range = True
    for i in range(values.size):
        in_range &= abs(values[i]) < LARGEST
    return in_range


def check_columns(p: int, subject: str) -> None:
    if p > MOST_COLUMNS:
        raise ValueError(
            f"{subject} has {p:,} columns, and the limit is {MOST_COLUMNS:,}, because the solver "
            "holds every pair's correlation in memory; use fewer columns"
        )


def as_array(name: str, values: ArrayLike, ndim: int) -> NDArray[np.float64]:
    """`values` as finite, contiguous floats with `ndim` axes, or a ValueError that says why not."""
    array = np.asarray(values)
    if array.ndim == 2:  # before any copy is made
        check_columns(array.shape[1], name)
    array = np.asarray(array, dtype=np.float64, order="C")
    if array.ndim != ndim or array.size == 0:
        kind = "vector" if ndim == 1 else "matrix"
        raise ValueError(f"{name} must be a non-empty {kind}, but its shape is {array.shape}")
    # numba would compile every kernel a second time for a read-only array.
    if not array.flags.writeable:
        array = array.copy()
    if not all_in_range(array.ravel()):
        if np.isfinite(array).all():
            raise ValueError(f"{name} has values of {LARGEST:g} or more; rescale it")
        where = ", ".join(map(str, np.argwhere(~np.isfinite(array))[0]))
        raise ValueError(f"{name}[{where}] is NaN or infinite; remove or replace it")
    return array


def as_vector(name: str, values: ArrayLike, size: int, each: str) -> Vector:
    """A vector with one value for each of `size` things, which the message calls `each`."""
    vector = as_array(name, values, 1)
    if vector.size != size:
        raise ValueError(f"{name} has {vector.size} values, but needs {size}: one for each {each}")
    return vector


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    X = as_array("X", X, 2)
    if (y := np.asarray(y)).shape == X.shape[1:] != X.shape[:1]:
        raise ValueError(
            f"X is transposed: its shape is {X.shape}, and it needs a row for each of y's "
            f"{X.shape[1]} values; pass X.T"
        )
    return X, as_vector("y", y, len(X), "row of X")


def as_gram(gram: ArrayLike) -> Matrix:
    gram = as_array("gram", gram, 2)
    if gram.shape[0] != gram.shape[1]:
        raise ValueError(f"gram must be square, but its shape is {gram.shape}")
    if np.abs(gram - gram.T).max() > 1e-10 * np.abs(gram).max():
        raise ValueError("gram must be symmetric")
    return gram


def as_penalty(lam: float) -> float:
    if not lam >= 0:
        raise ValueError(f"lambda must be zero or positive, not {lam}")
    return float(lam)


def as_share(name: str, value: float) -> float:
    if not 0 < value < 1:
        raise ValueError(f"{name} must be between 0 and 1, not {value}")
    return float(value)


def as_positive(name: str, value: float) -> float:
    if not 0 < value < np.inf:
        raise ValueError(f"{name} must be positive and finite, not {value}")
    return float(value)


def as_penalties(lambdas: ArrayLike) -> Vector:
    """One λ or many, as a vector."""
    vector = np.array(lambdas, dtype=np.float64, ndmin=1)
    if vector.ndim != 1 or vector.size == 0:
        raise ValueError(f"lambdas must be a non-empty vector, but its shape is {vector.shape}")
    as_penalty(vector[vector.argmin()])
    return vector
