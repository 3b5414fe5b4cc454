"""An author's values as facts: built-in types under dotted names."""

import dataclasses
import pickle
from collections.abc import Iterator, Mapping, Sized
from datetime import date
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from lassobook.authors.outputs import Unusable
from lassobook.formats import date_in_words

# Of one name in a cell. Cells hold whole datasets, which no sentence quotes.
MOST_ITEMS = 10_000


def public(names: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if not name.startswith("_")}


def flatten(prefix: str, group: Mapping[Any, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in group.items():
        if (members := _members(value)) is not None:
            yield from flatten(f"{prefix}{key}.", members)
        elif (plain := _plain(value)) is not NotImplemented:
            yield f"{prefix}{key}", plain


class Changes:
    """Follows the facts in a namespace from cell to cell."""

    def __init__(self) -> None:
        self._known: dict[str, bytes] = {}  # Pickled, since NaN is unequal to itself and 1 == True.

    def since_last(self, names: Mapping[str, Any]) -> dict[str, object]:
        now = dict(fact for name, value in public(names).items() for fact in _small(name, value))
        now = dict.fromkeys(self._known, Unusable("a cell above has removed it.")) | now
        before, self._known = self._known, {name: pickle.dumps(now[name]) for name in now}
        return {name: now[name] for name in now if self._known[name] != before.get(name)}


def _small(name: str, value: Any) -> list[tuple[str, object]]:
    advice = "In a cell, give the number that you want a name of its own."
    try:
        if isinstance(value, ModuleType) or callable(value):
            facts = []
        elif _room_left(value, MOST_ITEMS) < 0:
            return [(name, Unusable(f"it holds over {MOST_ITEMS:,} items. {advice}"))]
        else:
            facts = list(flatten("", {name: value}))
    except Exception:  # A cell may hold anything, such as a list that holds itself.
        facts = []
    return facts or [(name, Unusable(f"its type is {type(value).__name__}. {advice}"))]


def _room_left(value: Any, room: int) -> int:
    """Below zero if the value has more items than that. It stops counting there."""
    if hasattr(type(value), "tolist") and getattr(value, "dtype", None) != "O":
        return room - int(getattr(value, "size", 0) or (isinstance(value, Sized) and len(value)))
    if isinstance(value, str):
        return room - 1 - len(value) // 10
    if (members := _members(value)) is not None:
        value = members.values()
    elif hasattr(type(value), "tolist"):
        value = np.ravel(value)
    elif not isinstance(value, list | tuple | range):
        return room - 1
    room -= not len(value)
    for item in value:
        if (room := _room_left(item, room)) < 0:
            break
    return room


def _members(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, type):
        return None
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if getattr(value, "ndim", None) == 1 and hasattr(value, "to_dict"):  # A pandas Series.
        return value.to_dict() if all(isinstance(key, str) for key in value.index) else None
    return value if isinstance(value, dict) else None


def _plain(value: Any) -> Any:
    """The value in built-in types, or NotImplemented for a function, module or the like."""
    if getattr(getattr(value, "dtype", None), "kind", None) in ("M", "m"):  # Not as integers.
        if value.dtype.kind == "m":
            return NotImplemented
        value = list(value) if value.ndim else date_in_words(value)
    elif hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, date):
        return date_in_words(value)
    if isinstance(value, list | tuple | range):
        items = [_plain(item) for item in value]
        return NotImplemented if any(item is NotImplemented for item in items) else items
    kinds = (kind for kind in (bool, int, float, str) if isinstance(value, kind))
    return None if value is None else next((kind(value) for kind in kinds), NotImplemented)
