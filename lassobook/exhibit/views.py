"""A Vega-Lite spec as a tree of views, in the few forms that the rest of the package knows.

After `simplified`, a view has a `mark`, a `layer`, a `concat` with `columns`, or a `facet` with a
`spec`. Each selection stands in the view whose marks it selects.
"""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from lassobook.exhibit.model import Spec

FACETS = ("row", "column", "facet")
# What stays with the marks when a facet channel becomes a view around them.
_OF_THE_CELL = ("mark", "encoding", "width", "height", "projection", "view", "name")


@dataclass(frozen=True)
class Unit:
    """A view that has a mark, with what it inherits."""

    view: Spec
    data: Spec
    steps: list[Spec]
    encoding: Spec

    @property
    def dataset(self) -> str | None:
        return None if "values" in self.data else self.data.get("name")

    @property
    def mark(self) -> Spec:
        mark = self.view["mark"]
        return {"type": mark} if isinstance(mark, str) else dict(mark)

    def field(self, channel: str) -> str | None:
        return (self.encoding.get(channel) or {}).get("field")


def copied(spec: Spec) -> Spec:
    """As `deepcopy`, at a tenth of the cost."""
    copy: Spec = pickle.loads(pickle.dumps(spec))
    return copy


def is_compound(view: Spec) -> bool:
    return "concat" in view or "facet" in view


def children(view: Spec) -> list[Spec]:
    return [view["spec"]] if "spec" in view else view.get("layer") or view.get("concat") or []


def every_view(view: Spec) -> Iterator[Spec]:
    yield view
    for child in children(view):
        yield from every_view(child)


def scopes(view: Spec, outer: Unit | None = None) -> Iterator[Unit]:
    """Every view from this one down, with what it inherits, whether or not it has a mark."""
    outer = outer or Unit({}, {}, [], {})
    data, steps = (view["data"] or {}, []) if "data" in view else (outer.data, outer.steps)
    encoding = outer.encoding | {
        key: outer.encoding[key] | entry
        if isinstance(entry, dict) and type(outer.encoding.get(key)) is dict
        else entry
        for key, entry in view.get("encoding", {}).items()
    }
    yield (scope := Unit(view, data, [*steps, *view.get("transform", ())], encoding))
    for child in children(view):
        yield from scopes(child, scope)


def units(view: Spec) -> list[Unit]:
    return [scope for scope in scopes(view) if "mark" in scope.view]


def plots(view: Spec) -> list[Spec]:
    """The views that have axes of their own: single or layered."""
    return [p for child in children(view) for p in plots(child)] if is_compound(view) else [view]


def facets_of(view: Spec) -> dict[str, Spec]:
    """The definition of each of its facet channels."""
    facet = view.get("facet", {})
    return {"facet": facet} if "field" in facet else facet


def definitions(encoding: Spec) -> Iterator[tuple[str, Spec]]:
    """Each channel with each of its definitions, those under a condition too."""
    for channel, entry in encoding.items():
        for each in entry if isinstance(entry, list) else [entry or {}]:
            yield channel, each
            yield from definitions({channel: each["condition"]} if "condition" in each else {})


def selections(view: Spec) -> list[Spec]:
    return [p for each in every_view(view) for p in each.get("params", ()) if "select" in p]


def simplified(spec: Spec) -> Spec:
    """Changes `spec`, too."""
    aimed = [param for param in spec.get("params", ()) if param.get("views")]
    if aimed:
        spec["params"] = [param for param in spec["params"] if param not in aimed]
    return _simplified(spec, aimed)


def _simplified(view: Spec, aimed: list[Spec]) -> Spec:
    if "hconcat" in view:
        view |= {"columns": len(view["hconcat"]), "concat": view.pop("hconcat")}
    elif "vconcat" in view:
        view |= {"columns": 1, "concat": view.pop("vconcat")}
    for key in {"layer", "concat"} & view.keys():
        view[key] = [_simplified(child, aimed) for child in view[key]]
    if "spec" in view:
        view["spec"] = _simplified(view["spec"], aimed)
    for param in aimed:
        if any(_is_named(view, name) for name in param["views"]):
            own = {key: value for key, value in param.items() if key != "views"}
            units(view)[0].view.setdefault("params", []).append(own)
    if "repeat" in view:
        return _unrolled(view)
    return _faceted(view) if view.get("encoding", {}).keys() & FACETS else view


def _is_named(view: Spec, wanted: str) -> bool:
    """Altair adds to the name of a view that is repeated, before or after it."""
    name = view.get("name")
    return name is not None and (
        wanted == name
        or wanted.startswith(f"{name}_child__")
        or (wanted.startswith("child__") and wanted.endswith(f"_{name}"))
    )


def _faceted(view: Spec) -> Spec:
    facets = {key: view["encoding"].pop(key) for key in FACETS if key in view["encoding"]}
    cell = {key: view.pop(key) for key in _OF_THE_CELL if key in view}
    if selecting := [param for param in view.get("params", ()) if "select" in param]:
        cell["params"] = selecting
        view["params"] = [param for param in view["params"] if param not in selecting]
    for facet in facets.values():
        view |= {key: facet.pop(key) for key in ("columns", "spacing", "align") if key in facet}
    return view | {"facet": facets.get("facet", facets), "spec": cell}


def _unrolled(view: Spec) -> Spec:
    repeat, cell = view.pop("repeat"), view.pop("spec")
    lists = {"repeat": repeat} if isinstance(repeat, list) else repeat
    for each in every_view(cell):
        each.pop("name", None)
    if "layer" in lists:
        layers = [_filled(cell, {"layer": field}) for field in lists["layer"]]
        for unit in (unit for layer in layers[1:] for unit in units(layer)):
            unit.view.pop("params", None)
        cell = {key: cell[key] for key in ("width", "height") if key in cell} | {"layer": layers}
    ways = [way for way in ("repeat", "row", "column") if way in lists]
    if not ways:
        return {**view, **cell}
    if "repeat" not in lists:
        view["columns"] = len(lists.get("column", [None]))
    combinations = product(*(lists[way] for way in ways))
    return view | {"concat": [_filled(cell, dict(zip(ways, c, strict=True))) for c in combinations]}


def _filled(node: Any, fields: dict[str, str]) -> Any:
    """A copy, with a field in place of each reference to what is repeated."""
    if isinstance(node, list):
        return [_filled(child, fields) for child in node]
    if not isinstance(node, dict):
        return node
    if node.keys() == {"repeat"} and node["repeat"] in fields:
        return fields[node["repeat"]]
    return {key: _filled(child, fields) for key, child in node.items()}
