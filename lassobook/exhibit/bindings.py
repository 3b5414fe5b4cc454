"""The inputs that Altair binds to parameters. They are shown under their chart, as controls."""

from collections.abc import Iterator
from typing import Any

from lassobook.exhibit.controls import describe_dial
from lassobook.exhibit.converter import signal_name
from lassobook.exhibit.model import ControlModel, InputModel, Spec
from lassobook.exhibit.moment import Moment
from lassobook.exhibit.parts import ControlPart
from lassobook.exhibit.slots import fill
from lassobook.exhibit.views import Unit, scopes
from lassobook.formats import show
from lassobook.lab import Dial
from lassobook.languages import say


def describe_inputs(spec: Spec, name: str, moment: Moment) -> list[tuple[ControlPart, InputModel]]:
    """Their names start with `name`. A parameter without a value gets its input's, in `spec`."""
    found: dict[str, tuple[ControlPart, InputModel]] = {}
    for scope in scopes(spec):
        for param in scope.view.get("params", ()):
            for field, bind in _bound(param, scope):
                signal = signal_name(f"{param['name']}_{field}" if field else param["name"])
                about, words = _control(f"{name}_{signal}", bind, _value(param, field), field)
                _set_value(param, field, about["default"])
                label = (bind.get("name") or field or param["name"]).strip().removesuffix(":")
                model = InputModel(control=about, signal=signal)
                found[signal] = _part(about, words, label, moment), model
    return list(found.values())


def _bound(param: Spec, scope: Unit) -> Iterator[tuple[str | None, Spec]]:
    """Each input of a parameter, with the field that it selects by if it is a selection's."""
    bind = param.get("bind")
    if not isinstance(bind, dict) or "legend" in bind:
        return
    if "select" not in param:
        yield None, bind
        return
    select = param["select"] if isinstance(param["select"], dict) else {}
    fields = [*select.get("fields", ()), *map(scope.field, select.get("encodings", ()))]
    if not fields or None in fields:
        raise ValueError('a selection with an input needs a field: fields=["name"].')
    yield from ((field, bind.get(field, bind)) for field in fields)


def _value(param: Spec, field: str | None) -> Any:
    value = param.get("value")
    if field and isinstance(value, list):
        value = next(iter(value), None)
    return value.get(field) if field and isinstance(value, dict) else value


def _set_value(param: Spec, field: str | None, value: Any) -> None:
    if not field:
        param["value"] = value
    elif value is not None:
        held = param.get("value")
        others = held[0] if isinstance(held, list) and held else held
        param["value"] = [(others if isinstance(others, dict) else {}) | {field: value}]


def _control(
    name: str, bind: Spec, value: Any, field: str | None
) -> tuple[ControlModel, list[str]]:
    """The control, and the words of its menu."""
    kind = bind.get("input")
    if kind == "checkbox":
        return {"name": name, "kind": "toggle", "default": bool(value)}, []
    if kind == "range":
        low, high = bind.get("min", 0), bind.get("max", 100)
        step = bind.get("step") or (1 if high - low >= 10 else (high - low) / 100)
        steps = Dial("slider", "", low, high, default=low, step=step).values
        start = low if value is None else min(steps, key=lambda each: abs(each - value))
        return describe_dial(Dial(name, "", low, high, default=start, step=step)), []
    if kind not in ("select", "radio"):
        raise ValueError(
            f'a chart cannot show an input of the kind "{kind}". Bind the parameter with '
            "alt.binding_select, binding_radio, binding_range or binding_checkbox."
        )
    options = list(bind["options"])
    words = [say("all_values") if each is None else show(each, "") for each in options]
    words[: len(bind.get("labels", ()))] = bind.get("labels", ())
    if value is None and field and None not in options:
        options, words = [None, *options], [say("all_values"), *words]
    if value is not None and value not in options:
        raise ValueError(f"the value {value!r} of a parameter is not among its options, {options}.")
    default = value if value in options else options[0]
    return {"name": name, "kind": "menu", "default": default, "values": options}, words


def _part(about: ControlModel, words: list[str], label: str, moment: Moment) -> ControlPart:
    name, default = about["name"], about["default"]
    shown = f"{{{name}:.{about['decimals']}f}}" if "decimals" in about else ""
    output = fill(shown, {name: default}, moment.macros)
    return ControlPart(
        *moment.labelled(label),
        name=name,
        kind=about["kind"],
        default=moment.plain(words[about["values"].index(default)]) if words else default,
        values=[*map(moment.plain, words)],
        low=about.get("low"),
        high=about.get("high"),
        step=about.get("step"),
        output=output,
        spoken=output.striptags(),
        hint=moment.label(""),
    )
