"""Work that has to be done again mostly repeats its calls: a page's formulas, a lab's pictures."""

import pickle
from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator, MutableMapping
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
_Earlier = MutableMapping[Hashable, Any]

_CALLS: ContextVar[tuple[_Earlier, Calls] | None] = ContextVar("calls", default=None)


@contextmanager
def reusing(earlier: _Earlier) -> Iterator[Calls]:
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


def reuse(key: Hashable, make: Callable[[], T]) -> T:
    """What `make` gives, which depends on `key` alone."""
    earlier, calls = _CALLS.get() or ({}, {})
    if key not in calls:
        calls[key] = earlier[key] if key in earlier else make()
    return cast(T, calls[key])


def reuse_whole(key: Hashable, make: Callable[[], T], holds: Callable[[T], bool]) -> T:
    """The same while it `holds`. The calls inside it are kept too, for when it no longer does."""
    earlier, calls = _CALLS.get() or ({}, {})
    kept = calls.get(key) or earlier.get(key)
    if not (kept and holds(kept[0])):
        with reusing(ChainMap(calls, earlier)) as inner:
            kept = make(), inner
    calls[key] = kept
    calls |= kept[1]
    return cast(T, kept[0])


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
