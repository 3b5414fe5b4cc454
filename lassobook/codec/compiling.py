"""The two ways in which the codec compiles a function."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = crc32(
    b"".join(
        Path(__file__).with_name(f"{m}.py").read_bytes()
        for m in ("compiling", "corridor", "shards", "values")
    )
)


def compiled(function: Function) -> Function:
    """For Python to call."""
    # numba's cache watches only a function's own file, and would miss an edit to one that it calls.
    function.__qualname__ += f"_{_SOURCES:08x}"
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """For compiled code to call. It allocates nothing, and so need count no references."""
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)
