"""What the values in a chart's fields are, and so which types an author need not write."""

import re
from typing import Any

from lassobook.exhibit.converter import compiled, literal, probe, render
from lassobook.exhibit.fields import made_by, with_dots_escaped
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import FACETS, Unit, copied, definitions, facets_of, scopes

_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?")
# These take the type of the channel that they go with.
_SECONDARY = re.compile(r".*2|[xy]Error")
_DISCRETE = {*FACETS, "shape", "strokeDash", "xOffset", "yOffset"}
_KINDS = {"n": "quantitative", "d": "temporal", "w": "nominal"}


class UnknownType(ValueError):
    """The state at hand has no value in a field. Another state may."""


def with_types(spec: Spec, state: Spec) -> Spec:
    """A copy in which every field has a type. `state` has the `datasets` and `params` to go by."""
    every = list(scopes(spec := copied(spec)))
    for scope in every:
        own = scope.view.get("encoding", {}) | facets_of(scope.view)
        for channel, entry in definitions(own):
            inherited = scope.encoding.get(channel)
            typed = "type" in entry or (isinstance(inherited, dict) and "type" in inherited)
            if typed or _SECONDARY.fullmatch(channel):
                continue
            if "expr" in (datum if isinstance(datum := entry.get("datum"), dict) else ()):
                entry["type"] = "quantitative"
            elif "field" in entry:
                # A layer's own data or transforms may hold the field that it inherits.
                entry["type"] = _type(
                    channel, entry, list(scopes(scope.view, _above(scope))), state
                )
    return spec


def _above(scope: Unit) -> Unit:
    return Unit({}, scope.data, scope.steps[: -len(scope.view.get("transform", ())) or None], {})


def _type(channel: str, entry: Spec, sources: list[Unit], state: Spec) -> str:
    if "timeUnit" in entry:
        return "ordinal" if channel in _DISCRETE else "temporal"
    if entry.get("bin") or entry.get("aggregate", "min") not in ("min", "max"):
        return "quantitative"
    field = entry["field"]
    kinds = next(filter(None, (_kinds(field, source, state) for source in sources)), set())
    if len(kinds) != 1 and "nominal" not in kinds:
        raise UnknownType(
            f'the type of "{field}" cannot be told from its values. Write "{field}:Q" for '
            f'numbers, "{field}:N" for names or "{field}:T" for dates.'
        )
    if "nominal" in kinds or channel == "shape":
        return "nominal"
    return "ordinal" if channel in _DISCRETE and "temporal" not in kinds else kinds.pop()


def _kinds(field: str, source: Unit, state: Spec) -> set[str]:
    steps = [step for step in source.steps if "filter" not in step]
    return {kind for kind, _ in _values(field, source, steps, state)}


def distinct(field: str, source: Unit, state: Spec) -> list[str]:
    """The values of a field as Vega spells them, in order, while nothing is selected."""
    steps = [step for step in source.steps if '"param"' not in literal(step.get("filter"))]
    found = set(_values(field, source, steps, state))
    numbers = all(kind == "quantitative" for kind, _ in found)
    return sorted((text for _, text in found), key=float if numbers else str)


def _values(field: str, source: Unit, steps: list[Spec], state: Spec) -> list[tuple[str, str]]:
    """The type and text of each. Only Vega knows what its transforms make, so it is asked."""
    rows = source.data.get("values", state["datasets"].get(source.dataset))
    name = field.replace("\\", "")
    if isinstance(rows, list) and all(isinstance(row, dict) and name in row for row in rows):
        untouched = not any("filter" in step or name in made_by(step) for step in steps)
        if untouched and rows:
            return [_described(row[name]) for row in rows if row[name] is not None]
    asked = {
        "datasets": state["datasets"],
        "params": [param for param in state["params"] if "select" not in param],
        "data": source.data or {"values": []},
        "transform": steps,
        "mark": "text",
        "encoding": {"text": {"field": field, "type": "nominal"}},
    }
    vega = compiled(with_dots_escaped(asked, state["datasets"]))
    value = f"datum[{literal(name)}]"  # Vega-Lite copies the member b of a to "a.b".
    kind = f"isNumber({value}) ? 'n' : isDate({value}) ? 'd' : 'w'"
    asking = probe(vega["marks"][0]["from"]["data"], [kind, value], f"isValid({value})")
    _, said = render(vega | {"marks": []}, [asking])
    return [_described(text) if kind == "w" else (_KINDS[kind], text) for kind, text in said]


def _described(value: Any) -> tuple[str, str]:
    if isinstance(value, str):
        return "temporal" if _DATE.fullmatch(value) else "nominal", value
    kind = "quantitative" if type(value) in (int, float) else "nominal"
    return kind, literal(value).removesuffix(".0")
