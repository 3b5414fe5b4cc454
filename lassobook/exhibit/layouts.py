"""Arrange the views of a compound chart for a width: how many to a row, and how large each is.

The sizes are a first guess. Whoever draws the chart stretches them until it fits exactly.
"""

import math
from dataclasses import dataclass

from lassobook.exhibit.converter import literal
from lassobook.exhibit.inference import distinct
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import Unit, copied, facets_of, is_compound, plots, scopes, units
from lassobook.exhibit.wording import wrap_title
from lassobook.lab import colour

# The least width for which each layout is made. `static/css/chart.css` chooses among them.
TIERS = {"narrow": 328, "middle": 480, "wide": 720}

AXIS, GAP, LETTER = 44, 16, 5.6
# The least width of a plot: one among others of its kind, one in a table of facets, and any other.
SMALL, TABLED, PLOT = 100, 64, 180
# A plot that its author made no wider than this is a margin of its neighbour, and keeps its width.
MARGIN = 100
LEAST_HEIGHT = 120
_BOTH = "row and column"


def arranged(spec: Spec, width: int, height: int) -> Spec:
    """A copy. The plots of a column share `height`, as far as that leaves each enough."""
    spec = copied(spec)
    padding = spec["padding"]["left"] + spec["padding"]["right"]
    _Layout(spec, {id(s.view): s for s in scopes(spec)}).place(spec, width - padding, height)
    return spec


@dataclass(frozen=True)
class _Layout:
    """A view's `room` is its width with its axes."""

    spec: Spec
    scopes: dict[int, Unit]

    def place(self, view: Spec, room: float, height: float) -> None:
        wrap_title(view, room)
        if "concat" in view:
            self.place_concat(view, room, height)
        elif "facet" in view:
            self.place_facets(view, room, height)
        else:
            width = max(room - self.axis(view), 24)
            for layer in scopes(view):
                if layer.view is not view:
                    layer.view.pop("width", None)
                    if "height" in layer.view:
                        view.setdefault("height", layer.view.pop("height"))
            view["width"] = round(width)
            if view.get("height") == "container" or ("height" not in view and _is_tall(view)):
                view["height"] = round(max(height - AXIS, LEAST_HEIGHT))

    def place_concat(self, view: Spec, room: float, height: float) -> None:
        views = view["concat"]
        wanted = min(view.get("columns") or len(views), len(views))
        if wanted == 1:  # Those with a height of their own take no share.
            height /= max(1, sum("height" not in each for each in views))
        else:
            height /= math.ceil(len(views) / wanted)
        gap = _gap(view)
        small = any(map(_is_margin, views)) or (len(views) > 2 and _alike(views))
        least = [self.least(each, small=small) for each in views]
        if wanted == len(views) > 1 and sum(least) + gap * (wanted - 1) <= room:
            columns, rooms = wanted, self.shares(views, least, room - gap * (wanted - 1))
        else:
            columns = _balanced(len(views), wanted, int((room + gap) // (max(least) + gap)))
            rooms = [(room + gap) / columns - gap] * len(views)
        if columns == 1:
            # A plot above one that has a margin lines up with it.
            margin = max(map(self.margins, views))
            rooms = [room if is_compound(each) else room - margin for each in views]
        view["columns"] = columns
        if any("facet" in each for each in views):
            view.setdefault("align", "none")
        for each, its_room in zip(views, rooms, strict=True):
            self.place(each, its_room, min(height, max(rooms)))

    def shares(self, views: list[Spec], least: list[float], room: float) -> list[float]:
        """What is left over in a row goes to its views in proportion to their own widths."""
        weights = [0 if _is_margin(v) else sum(_width(p) or 300 for p in plots(v)) for v in views]
        weights = weights if any(weights) else [1] * len(views)
        spare = (room - sum(least)) / sum(weights)
        return [each + spare * weight for each, weight in zip(least, weights, strict=True)]

    def margins(self, view: Spec) -> float:
        beside = view.get("concat", ()) if view.get("columns") != 1 else ()
        return sum(self.least(each) + _gap(view) for each in beside if _is_margin(each))

    def place_facets(self, view: Spec, room: float, height: float) -> None:
        facets, cell, gap = facets_of(view), view["spec"], _gap(view)
        values = {way: self.values(facet, view) for way, facet in facets.items()}
        counts = {way: len(each) or 3 for way, each in values.items()}
        axis = self.axis(cell)
        own_axes = view.get("resolve", {}).get("scale", {}).get("y") == "independent"
        shared = 0 if own_axes else axis
        least = self.least(cell, small=True) - shared
        columns = counts.get("column", 1)
        height /= counts.get("row", 1)
        if len(facets) == 2:
            # In every layout, so that Vega-Lite names the data alike in all of them.
            both = " + ', ' + ".join(_column(facets[way]) for way in ("row", "column"))
            view["transform"] = [*view.get("transform", ()), {"calculate": both, "as": _BOTH}]
            tabled = min(least, TABLED + axis - shared)
            if columns * (tabled + gap) - gap > room - shared - AXIS:
                facets = {"facet": _joined(facets, values)}
                counts, view["columns"] = {"facet": counts["row"] * columns}, columns
        if "row" in facets:
            room -= AXIS
        else:
            (way, view["facet"]), fit = facets.popitem(), (room - shared + gap) // (least + gap)
            if wanted := view.get("columns"):
                height /= math.ceil(counts[way] / wanted)
            # Another state may have more facets, which then fill the row before they wrap.
            most = max(1, min(wanted or int(fit), int(fit)))
            columns = _balanced(counts[way], wanted or counts[way], most)
            view["columns"] = most if counts[way] <= most else columns
            # A shared x axis would stand under the empty places of the last row.
            view.setdefault("resolve", {}).setdefault("axis", {}).setdefault("x", "independent")
            if not isinstance(view.get("spacing", 0), int | float):
                view["spacing"] = gap
        width = (room - shared + gap) / columns - gap
        across = facets_of(view).get("facet") or facets.get("column")
        if across and (header := across.get("header", {})) is not None:
            across["header"] = {"labelLimit": round(width + gap / 2)} | header
        if gap and not is_compound(cell):
            cell.setdefault("view", {"stroke": colour("rule"), "strokeOpacity": 0.6})
        self.place(cell, width + shared, min(height, width + AXIS))

    def values(self, facet: Spec, view: Spec) -> list[str]:
        """Nothing, if the facet is by bins or by units of time."""
        if facet.get("bin") or "timeUnit" in facet:
            return []
        return distinct(facet["field"], self.scopes[id(view)], self.spec)

    def least(self, view: Spec, *, small: bool = False) -> float:
        if "concat" in view:
            return max(self.least(each, small=small) for each in view["concat"]) + self.margins(
                view
            )
        if "facet" in view:
            return self.least(view["spec"])
        return min(_width(view) or PLOT, SMALL if small else PLOT) + self.axis(view)

    def axis(self, view: Spec) -> float:
        """The room that its y axis takes, which for names depends on the longest."""
        widths = [0.0]
        for unit in (self.scopes[id(each.view)] for each in units(view)):
            y = unit.encoding.get("y") or {}
            if not {"field", "aggregate"} & y.keys() or y.get("axis", {}) is None:
                continue
            named = y.get("type") in ("nominal", "ordinal") and "timeUnit" not in y
            names = distinct(y["field"], unit, self.spec) if named and "field" in y else []
            widths.append(max(AXIS, min(LETTER * max(map(len, names), default=0), 180) + 26))
        return max(widths)


def _width(view: Spec) -> float | None:
    widths = [scope.view.get("width") for scope in scopes(view)]
    return next((width for width in widths if isinstance(width, int | float)), None)


def _is_margin(view: Spec) -> bool:
    return not is_compound(view) and (_width(view) or PLOT) <= MARGIN


def _alike(views: list[Spec]) -> bool:
    return len({literal([unit.mark["type"] for unit in units(view)]) for view in views}) == 1


def _is_tall(view: Spec) -> bool:
    """Whether it needs a height. Vega-Lite gives a line to each name on a y axis."""
    return any(
        unit.mark["type"] in ("arc", "geoshape")
        or "latitude" in unit.encoding
        or (unit.encoding.get("y") or {}).get("type") in ("quantitative", "temporal")
        for unit in units(view)
    )


def _gap(view: Spec) -> float:
    spacing = view.setdefault("spacing", GAP)
    return float(spacing.get("column", GAP) if isinstance(spacing, dict) else spacing)


def _balanced(count: int, wanted: int, fit: int) -> int:
    """The columns for `count` views. Four that must wrap make two rows of two."""
    if wanted <= fit:
        return min(count, wanted)
    return math.ceil(count / math.ceil(count / max(fit, 1)))


def _column(facet: Spec) -> str:
    name = facet["field"].replace("\\", "")
    return f"datum[{literal(name)}]"


def _joined(facets: dict[str, Spec], values: dict[str, list[str]]) -> Spec:
    """One facet for each pair of a row and a column, where their table would be too wide."""
    if not all(values.values()):
        raise ValueError(
            "a table of facets by bins or units of time cannot wrap on a phone. Make the field "
            "with transform_bin or transform_timeunit, or in Python, and facet by that."
        )

    def ordered(way: str) -> list[str]:
        if isinstance(sort := facets[way].get("sort"), list):
            return [str(value) for value in sort]
        return values[way][:: -1 if sort == "descending" else 1]

    titles = (facets[way].get("title", facets[way]["field"]) for way in ("row", "column"))
    order = [f"{row}, {column}" for row in ordered("row") for column in ordered("column")]
    return {
        "field": _BOTH,
        "type": "nominal",
        "title": ", ".join(title for title in titles if isinstance(title, str)) or None,
        # A list knows nothing of the values that only other states have.
        "sort": "ascending" if order == sorted(order) else order,
    }
