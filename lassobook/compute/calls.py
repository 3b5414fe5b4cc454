"""Work that has to be done again mostly repeats its calls: a page's formulas, a lab's pictures."""

import pickle
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from lassobook.authors.installation import installation_stats
from lassobook.compute.cache import read_entry, write_entry

P = ParamSpec("P")
T = TypeVar("T")

# The result of each call, by what it depends on.
Calls = dict[Hashable, Any]

_CALLS: ContextVar[tuple[Calls, Calls] | None] = ContextVar("calls", default=None)


@contextmanager
def reusing(earlier: Calls) -> Iterator[Calls]:
    """Lets the body have the results of `earlier`, and gathers those that it wanted."""
    token = _CALLS.set((earlier, calls := Calls()))
    try:
        yield calls
    finally:
        _CALLS.reset(token)


@contextmanager
def reusing_from(file: Path) -> Iterator[None]:
    """The same, with the calls kept in an entry of the cache."""
    with reusing(read_entry(file, installation_stats()) or {}) as calls:
        yield
    write_entry(file, calls, installation_stats())


def reuse(key: Hashable, make: Callable[[], T], holds: Callable[[T], bool] = lambda _: True) -> T:
    """What `make` gives, which depends on `key` alone, or else on what `holds` can check."""
    earlier, calls = _CALLS.get() or ({}, {})
    if key not in calls:
        calls[key] = earlier[key] if key in earlier and holds(earlier[key]) else make()
    return cast(T, calls[key])


def reused(function: Callable[P, T]) -> Callable[P, T]:
    """For a pure function of small, hashable arguments."""
    cached = cast(Callable[..., T], lru_cache(maxsize=1 << 16)(function))

    @wraps(function)
    def call(*args: P.args, **options: P.kwargs) -> T:
        return reuse((function.__name__, args, *options.items()), lambda: cached(*args, **options))

    return call


def digest_of(value: object) -> bytes:
    """Of plain data. Unlike its repr, its pickle leaves nothing out."""
    pickler = pickle.Pickler(data := BytesIO())
    pickler.fast = True  # Or it would matter which equal strings are one object.
    pickler.dump(value)
    return sha256(data.getbuffer()).digest()[:16]
