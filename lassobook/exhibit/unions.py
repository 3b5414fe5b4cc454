"""Facets over layers that name datasets of their own.

Vega-Lite splits only the facet's dataset, and draws any other whole in every facet. So those that
have the facet's fields are joined into one, from which each layer takes its own rows.
"""

from collections.abc import Callable, Collection

from lassobook.exhibit.converter import literal
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import children, every_view, facets_of, scopes

# The column that says where a row of a union came from, as in `static/js/chart.js`.
SOURCE = "lassobook source"


def unite(spec: Spec, columns: Callable[[str], Collection[str]]) -> dict[str, list[str]]:
    """Changes `spec` and its datasets. Returns the datasets that make up each union."""
    unions = {}
    for scope in list(scopes(spec)):
        fields = [facet["field"].replace("\\", "") for facet in facets_of(scope.view).values()]
        if not (fields and scope.dataset):
            continue
        # The one row of current values belongs in every facet.
        named = [name for view in every_view(scope.view["spec"]) if (name := _own(view))]
        split = [n for n in named if n != "now" and all(field in columns(n) for field in fields)]
        if not split:
            continue
        members = list(dict.fromkeys([scope.dataset, *split]))
        if scope.steps or not _take_rows(scope.view["spec"], scope.dataset, members):
            raise ValueError(
                "facets cannot split these layers, which have data of their own under a shared "
                "transform. Give each layer its own transforms, and the facet none."
            )
        name = " and ".join(["rows", *members])
        scope.view["data"], unions[name] = {"name": name}, members
        datasets = spec["datasets"]
        datasets[name] = [row | {SOURCE: each} for each in members for row in datasets[each]]
    return unions


def _own(view: Spec) -> str | None:
    return (view.get("data") or {}).get("name")


def _take_rows(view: Spec, inherited: str, members: list[str]) -> bool:
    """Have each layer filter the union. Returns whether that can be done."""
    if "data" in view and _own(view) not in members:
        return True
    source = _own(view) or inherited
    view.pop("data", None)
    if any(_own(inner) in members for inner in every_view(view)):
        return "transform" not in view and all(
            _take_rows(c, source, members) for c in children(view)
        )
    own_rows = {"filter": f"datum[{literal(SOURCE)}] === {literal(source)}"}
    view["transform"] = [own_rows, *view.get("transform", ())]
    return True
