"""A control as plain data: what the page, the browser and the link checker know of it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from lassobook.errors import unknown
from lassobook.exhibit.model import ControlModel

if TYPE_CHECKING:
    from lassobook.lab import Dial, Lab

SWITCHES = {"1": True, "true": True, "0": False, "false": False}


def describe_controls(lab: "Lab") -> list[ControlModel]:
    from lassobook.lab import Choice, Cursor, Dial

    described = []
    for control in lab.all_controls:
        about: ControlModel = {"name": control.name, "default": control.default, "kind": "toggle"}
        if isinstance(control, Choice):
            if not isinstance(control.default, bool):
                listed = control.name == "seed" and lab.seed_menu
                about["kind"] = "menu" if listed or isinstance(control.default, str) else "choice"
            about["values"] = list(control.values)
        elif isinstance(control, Dial):
            about = describe_dial(control)
        if isinstance(control, Cursor):
            targets = [readout.name for readout in lab.readouts if readout.go]
            about |= {"kind": "cursor", "exp": control.exp, "targets": targets}
        described.append(about)
    return described


def describe_dial(dial: "Dial") -> ControlModel:
    about: ControlModel = {"name": dial.name, "default": dial.default, "kind": "dial"}
    about |= {"low": dial.low, "high": dial.values[-1]}
    about |= {"step": dial.step, "decimals": _decimals(dial.low, dial.step)}
    if dial.optional:
        about["unset"] = dial.default
    return about


def _decimals(*numbers: float) -> int:
    return max(0, *(-int(Decimal(str(n)).normalize().as_tuple().exponent) for n in numbers))


def control_named(controls: Iterable[ControlModel], name: str) -> ControlModel:
    """Raises ValueError, with the likeliest intended name, if there is none."""
    by_name = {control["name"]: control for control in controls}
    if name not in by_name:
        raise ValueError(unknown("control", name, by_name))
    return by_name[name]


def read_value(control: ControlModel, text: str) -> Any:
    """The value that `text` spells. Raises ValueError, saying what is allowed, if there is none."""
    if control["kind"] == "toggle":
        if text.lower() in SWITCHES:
            return SWITCHES[text.lower()]
        allowed = "0 or 1"
    elif "values" in control:
        wanted = text if isinstance(control["default"], str) else _number(text)
        values = control["values"]
        if wanted in values:
            return values[values.index(wanted)]
        allowed = ", ".join(
            map(str, values if len(values) < 25 else [*values[:3], "…", values[-1]])
        )
    else:
        if text in control.get("targets", ()):
            return text
        number = _number(text)
        steps = (number - control["low"]) / control["step"]
        if control["low"] <= number <= control["high"] and abs(steps - round(steps)) < 1e-6:
            return number
        span = "{low} to {high} in steps of {step}".format_map(control)
        allowed = " or ".join([span, *control.get("targets", ())])
    raise ValueError(f'"{text}" is not a value of "{control["name"]}". It takes {allowed}.')


def _number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return float("nan")
