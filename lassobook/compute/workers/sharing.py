"""A slow result that every lab needs, such as a table's numbers, is made by the first to ask.

The build holds it in memory. In the cache it would be one more copy of rows that may be private.
"""

import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

from lassobook.compute.workers.child import can_ask_favours, in_the_build

T = TypeVar("T")


def shared(key: bytes, make: Callable[[], T]) -> T:
    """A copy of its own of what `make` gives, which depends on `key` alone."""
    if not can_ask_favours():
        return make()
    if (held := in_the_build(_held, key)) is None:
        in_the_build(_hold, key, held := pickle.dumps(make()))
    return cast(T, pickle.loads(held))


def _held(key: bytes) -> bytes | None:
    return _slot(key)[0]


def _hold(key: bytes, data: bytes) -> None:
    _slot(key)[0] = data


@lru_cache(maxsize=8)  # A preview meets a new table at each edit of it.
def _slot(key: bytes) -> list[bytes | None]:
    return [None]
