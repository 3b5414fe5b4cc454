"""An author's values as facts: built-in types under dotted names."""

import dataclasses
from collections.abc import Iterator, Mapping
from datetime import date
from types import SimpleNamespace
from typing import Any

from lassobook.formats import date_in_words


def public(names: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if not name.startswith("_")}


def flatten(prefix: str, group: Mapping[Any, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in group.items():
        if (members := _members(value)) is not None:
            yield from flatten(f"{prefix}{key}.", members)
        elif (plain := _plain(value)) is not NotImplemented:
            yield f"{prefix}{key}", plain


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
