"""What a chart prints: its text marks and tooltips.

Vega has a formatter of its own, which rounds ties otherwise. So a field that is printed as it is
gets a column of ready-made text, and the chart prints that. What a chart works out for itself is
left to Vega, and is made from exact values.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import orjson

from lassobook.codec.reading import Row
from lassobook.exhibit.fields import made_by
from lassobook.exhibit.model import Label, Spec
from lassobook.exhibit.views import Unit, copied, every_view, units
from lassobook.formats import is_format, show

# The transforms after which a row still has the columns that it came with.
_KEEPING = {"filter", "calculate", "window", "joinaggregate", "fold", "stack", "bin", "timeUnit"}
_SUMMARIES = {"aggregate", "bin", "timeUnit", "condition", "formatType"}


@dataclass(frozen=True)
class Labelled:
    spec: Spec
    labels: dict[str, list[Label]]  # For each dataset, the columns of text that `spec` needs.
    inputs: set[str]  # The names that may go into what Vega prints by itself, or "*" for all.


def label(drawn: Spec) -> Labelled:
    found = Labelled(spec := copied(drawn), {}, set())
    layers, views = units(spec), list(every_view(spec))
    for view in views:
        if "mark" not in view:  # Text and tooltips move down to the views that have a mark.
            view.get("encoding", {}).pop("text", None)
            view.get("encoding", {}).pop("tooltip", None)
    # A facet's header is its field's value, as Vega prints it.
    headings = [part for view in views for part in (view.get("title"), view.get("facet"))]
    for layer in layers:
        printed = [*_take_over(layer, found), *headings]
        found.inputs.update(_inputs(printed, [*spec.get("params", ()), *layer.steps]))
    return found


def with_labels(rows: list[Row], labels: list[Label]) -> list[Row]:
    return [
        row | {x["name"]: show(row.get(x["field"]), x["format"]) for x in labels} for row in rows
    ]


def _take_over(layer: Unit, found: Labelled) -> Iterator[Any]:
    """Point a layer's text and tooltip at labels. Yields the parts that Vega still prints."""
    config, mark = found.spec["config"], layer.mark
    mark = config.get("mark", {}) | config.get(mark["type"], {}) | mark
    channels = {key: layer.encoding[key] for key in ("text", "tooltip") if key in layer.encoding}
    if mark.get("tooltip") in (True, {"content": "encoding"}) and "tooltip" not in channels:
        every = {e["field"]: _as_tip(e) for e in _entries(layer.encoding) if "field" in e}
        if every and all(_is_plain(entry, layer, found.spec) for entry in every.values()):
            channels["tooltip"] = list(every.values())
        else:
            yield layer.encoding
    elif mark.get("tooltip") == {"content": "data"}:
        found.inputs.add("*")
    yield from (mark.get(key) for key in ("text", "tooltip"))

    def relabelled(entry: Any) -> Any:
        if isinstance(entry, list):
            return [relabelled(each) for each in entry]
        if not (layer.dataset and _is_plain(entry, layer, found.spec)):
            left.append(entry)
            return entry
        spec = entry.get("format", config.get("numberFormat", ""))
        name = f"{entry['field']} as {spec.encode().hex()}"
        if (new := Label(name=name, field=entry["field"], format=spec)) not in (
            labels := found.labels.setdefault(layer.dataset, [])
        ):
            labels.append(new)
        return {"field": name, "type": "nominal", "title": entry.get("title", entry["field"])}

    left: list[Any] = []
    if channels:
        layer.view.setdefault("encoding", {}).update(
            {k: relabelled(e) for k, e in channels.items()}
        )
    yield from left


def _as_tip(entry: Spec) -> Spec:
    """The line that a mark with `tooltip=True` has for one of its encodings."""
    guide = entry.get("axis") or entry.get("legend") or {}
    return {key: guide[key] for key in ("format", "title") if key in guide} | entry


def _entries(encoding: Spec) -> Iterator[Spec]:
    for entry in encoding.values():
        yield from entry if isinstance(entry, list) else [entry or {}]


def _is_plain(entry: Spec | None, layer: Unit, spec: Spec) -> bool:
    """Whether it prints a column of its dataset as it is, in one of our formats."""
    if not (layer.dataset and entry and str(field := entry.get("field", "")).isidentifier()):
        return False
    constant: list[Mapping[str, Any]] = spec.get("datasets", {}).get(layer.dataset, [])
    return (
        entry.get("type") != "temporal"
        and not _SUMMARIES & entry.keys()
        and is_format(entry.get("format", spec["config"].get("numberFormat", "")))
        and not any("aggregate" in other for other in _entries(layer.encoding))
        and all(_KEEPING & step.keys() and field not in made_by(step) for step in layer.steps)
        and all(
            isinstance(row, dict) and isinstance(row.get(field), int | float) for row in constant
        )
    )


def _inputs(printed: list[Any], steps: list[Spec]) -> set[str]:
    """The names in `printed`, and those in the parameters and transforms that make them."""
    names = _names([part for part in printed if not isinstance(part, str)])
    for step in reversed(steps):
        if names & {step.get("name"), *made_by(step)} or (names and {"pivot", "lookup"} & {*step}):
            names |= _names(step)
    return names


def _names(part: Any) -> set[str]:
    return set(re.findall(r"\w+", orjson.dumps(part).decode())) - {"null"}
