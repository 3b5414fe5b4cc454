"""Legends of names. Vega cannot wrap one, so it only lists the entries, and the page shows them.

Legends of numbers, which are short, stay in the picture.
"""

from collections.abc import Sequence

from lassobook.exhibit.converter import compiled, every_group, literal, probe, render, signal_name
from lassobook.exhibit.locales import with_decimal_mark
from lassobook.exhibit.model import LegendModel, Spec
from lassobook.exhibit.parts import EntryPart, LegendPart
from lassobook.exhibit.views import definitions, selections, units

_CHANNELS = {"color", "fill", "stroke", "shape", "strokeDash", "opacity", "size", "strokeWidth"}
_SCALED = ("fill", "stroke", "shape", "strokeDash", "opacity", "size", "strokeWidth")
# In a box from −1 to 1, as an author's own shapes are.
_SHAPES = {
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "square": "M-1-1h2v2h-2z",
    "stroke": "M-2.2 0h4.4",
    "cross": "M-1-.4h.6v-.6h.8v.6h.6v.8h-.6v.6h-.8v-.6h-.6z",
    "diamond": "M0-1.2l1.2 1.2-1.2 1.2-1.2-1.2z",
    "triangle": "M0-1l1.1 2h-2.2z",
    "triangle-up": "M0-1l1.1 2h-2.2z",
    "triangle-down": "M0 1l1.1-2h-2.2z",
    "triangle-right": "M1 0l-2 1.1v-2.2z",
    "triangle-left": "M-1 0l2 1.1v-2.2z",
    "arrow": "M0-1l.6 1h-.4v1h-.4v-1h-.4z",
    "wedge": "M0-1l.4 2h-.8z",
}
_OF_AN_ENTRY = ("label", "path", "fill", "stroke", "dash", "opacity")


def describe_legends(spec: Spec) -> list[tuple[LegendPart, LegendModel]]:
    if not any(
        channel in _CHANNELS
        and (entry.get("type") in ("nominal", "ordinal") or "datum" in entry)
        and None not in (entry.get("legend", {}), entry.get("scale", {}))
        for unit in units(spec)
        for channel, entry in definitions(unit.encoding)
    ):
        return []
    vega = compiled(spec)
    named = {s["name"]: s for s in vega.get("scales", ()) if s["type"] == "ordinal"}
    found = [
        legend
        for group in every_group(vega)
        for legend in group.get("legends", ())
        if _scales(legend) and set(_scales(legend)) <= named.keys()
    ]
    models = [_model(legend, f"legend {i}", spec) for i, legend in enumerate(found)]
    columns = [f"datum.{name}" for name in _OF_AN_ENTRY]
    probes = [probe(m["data"]["name"], [str(i), *columns]) for i, m in enumerate(models)]
    _, said = render(vega | {"data": [*vega["data"], *(m["data"] for m in models)]}, probes)
    return [
        (
            LegendPart(
                title=_title(legend),
                entries=[EntryPart(*row) for number, *row in said if number == str(i)],
                selects=model["selection"] is not None,
            ),
            model,
        )
        for i, (legend, model) in enumerate(zip(found, models, strict=True))
    ]


def drop_legends(vega: Spec, legends: Sequence[LegendModel]) -> None:
    """Take them out of a compiled chart."""
    shown = {legend["scale"] for legend in legends}
    for group in every_group(vega):
        if "legends" in group:
            group["legends"] = [x for x in group["legends"] if not shown.intersection(_scales(x))]


def _scales(legend: Spec) -> list[str]:
    return [legend[channel] for channel in _SCALED if channel in legend]


def _title(legend: Spec) -> str:
    title = legend.get("title")
    return " ".join(title) if isinstance(title, list) else title if isinstance(title, str) else ""


def _model(legend: Spec, name: str, spec: Spec) -> LegendModel:
    """A Vega dataset with a row for each entry."""
    encode, scale = legend.get("encode", {}), _scales(legend)[0]
    symbols = encode.get("symbols", {}).get("update", {})

    def look(channel: str, otherwise: object) -> str:
        if channel in legend:
            return f"scale({literal(legend[channel])}, datum.value)"
        fixed = symbols.get(channel)
        return literal(fixed.get("value", otherwise) if isinstance(fixed, dict) else otherwise)

    label, form = with_decimal_mark("'' + datum.value"), legend.get("format")
    if form:
        formatter = "timeFormat" if legend.get("formatType") in ("time", "utc") else "format"
        form = form["signal"] if isinstance(form, dict) else literal(form)
        label = f"{formatter}(datum.value, {form})"
    reworded = encode.get("labels", {}).get("update", {}).get("text", {}).get("signal")
    shape, is_line = legend.get("symbolType", "circle"), legend.get("symbolType") == "stroke"
    path = literal(_SHAPES.get(shape, shape))
    if "shape" in legend:
        path = f"{literal(_SHAPES)}[{look('shape', shape)}] || {look('shape', shape)}"
    plain = "var(--muted)"
    is_hollow = symbols.get("fill") == {"value": "transparent"}
    columns = {
        "label": label,
        "path": path,
        "fill": look("fill", "none" if "stroke" in legend or is_line else plain),
        "stroke": look("stroke", plain if is_line or is_hollow else "none"),
        "dash": f"join({look('strokeDash', [])}, ' ')",
        "opacity": look("opacity", 1) if "opacity" in legend else "1",
    }
    values = legend.get("values")
    listed = literal(values) if isinstance(values, list) else f"domain({literal(scale)})"
    steps = [
        {"type": "formula", "as": "value", "expr": listed},
        {"type": "flatten", "fields": ["value"]},
        *({"type": "formula", "as": key, "expr": expr} for key, expr in columns.items()),
        *([{"type": "formula", "as": "label", "expr": reworded}] if reworded else []),
    ]
    data = {"name": name, "values": [{}], "transform": steps}
    return LegendModel(scale=scale, data=data, selection=_selection(legend, spec))


def _selection(legend: Spec, spec: Spec) -> str | None:
    """The selection that is bound to a legend. Vega-Lite names its labels after the field."""
    labels = legend.get("encode", {}).get("labels", {})
    for param in selections(spec):
        name = signal_name(param["name"])
        if labels.get("interactive") and f'"{name}_store' in literal(labels).replace("\\", ""):
            return name
    return None
