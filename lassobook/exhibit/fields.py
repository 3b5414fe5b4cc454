"""Check the fields that a chart names. Vega draws nothing for a misspelt one, and says nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from lassobook.errors import unknown
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import children

# The fields that a transform makes when it is not told what to call them.
_MADE = {"fold": {"key", "value"}, "density": {"value", "density"}, "quantile": {"prob", "value"}}
# The fields that these make depend on the data.
_OPAQUE = {"pivot", "lookup", "params"}
# The keys whose values name fields.
_FIELDS = {"field", "fields", "groupby", "fold", "flatten", "pivot", "lookup", "key", "on"}
_FIELDS |= {"density", "regression", "loess", "quantile", "impute", "stack", "extent"}


def check_fields(view: Spec, datasets: Mapping[str, Any], known: set[str] | None) -> None:
    """Raises ValueError. `known` holds the fields of the enclosing view, if they can be told."""
    if "data" in view:
        rows = datasets.get(view["data"].get("name"))
        is_table = isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)
        known = set().union(*rows) if rows and is_table else None
        if known is not None and rows:
            _check_numbers(view, rows)
    for step in view.get("transform", ()):
        if known is not None:
            _check(step, known)
            known = None if _OPAQUE & step.keys() else known | set(made_by(step))
    if known is not None:
        # A layer's own transforms may make the fields that it inherits an encoding for.
        inherited = (made for layer in view.get("layer", ()) for made in made_by(layer))
        _check([view.get("encoding"), view.get("facet")], known.union(inherited))
        _check([param.get("select") for param in view.get("params", ())], known)
    for child in children(view):
        check_fields(child, datasets, known)


def with_dots_escaped(node: Any, datasets: Mapping[str, Any]) -> Any:
    """A copy of a spec that can read a column "a.b". Vega would look for a member b of a."""
    firsts = (rows[0] for rows in datasets.values() if isinstance(rows, list) and rows)
    names = (name for row in firsts if isinstance(row, dict) for name in row)
    escaped = {name: re.sub(r"[.\[\]'\"]", r"\\\g<0>", name) for name in names}

    def walk(node: Any, is_field: bool) -> Any:
        if isinstance(node, list):
            return [walk(child, is_field) for child in node]
        if not isinstance(node, dict):
            return escaped.get(node, node) if is_field and isinstance(node, str) else node
        copy = {
            k: v if k in ("data", "datasets") else walk(v, k in _FIELDS) for k, v in node.items()
        }
        titled = "type" in node and not {"aggregate", "title"} & node.keys()
        return (
            copy | {"title": node["field"]}
            if titled and copy.get("field") != node.get("field")
            else copy
        )

    return walk(node, False)


def _check_numbers(view: Spec, rows: list[Spec]) -> None:
    """Vega leaves out a row that has words where a number belongs."""
    if "transform" in view:
        return
    for channel in view.get("encoding", {}).values():
        if isinstance(channel, dict) and channel.get("type") == "quantitative":
            field = None if "aggregate" in channel else channel.get("field")
            for value in (row.get(field or "") for row in rows):
                if isinstance(value, str) and not re.fullmatch(r"[\d\s.eE+-]*", value):
                    raise ValueError(f'"{field}:Q" needs numbers, not "{value}". Use "{field}:N".')
    for layer in children(view):
        if "data" not in layer:
            _check_numbers(layer, rows)


def _check(part: Any, known: set[str]) -> None:
    for key, value in _entries(part):
        if key in ("filter", "calculate", "test") and isinstance(value, str):
            names = re.findall(r"\bdatum\.(\w+)", value)
        elif key == "field" and isinstance(value, str) and value not in ("", "*"):  # As in count().
            names = [value]
        else:
            names = value if key in ("fold", "groupby", "fields") else []
        for name in names:
            if _column(name).replace("\\", "") not in known:
                raise ValueError(unknown("field", name, known))


def _column(field: str) -> str:
    """The column that a field reads: Vega takes "a.b" for the member b of the column a."""
    return re.split(r"(?<!\\)[.\[]", field)[0]


def made_by(part: Spec) -> Iterator[str]:
    for key, value in _entries(part):
        yield from _MADE.get(key, ())
        if key == "as":
            for name in [value] if isinstance(value, str) else value:
                yield from (name, f"{name}_end")


def _entries(node: Any) -> Iterator[tuple[str, Any]]:
    """Every key with its value, at any depth, apart from what refers to other data."""
    if isinstance(node, dict):
        yield from node.items()
        node = [value for key, value in node.items() if key not in ("scale", "from", "data")]
    if isinstance(node, list):
        for child in node:
            yield from _entries(child)
