"""The parts of a lab that pages show as small figures, each at a setting of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from lassobook.compute.states import States
from lassobook.errors import unknown
from lassobook.exhibit.controls import control_named, describe_controls, read_value
from lassobook.exhibit.describe import describe_control, describe_readout, packed_state
from lassobook.exhibit.model import Model, as_script
from lassobook.exhibit.moment import moment_at
from lassobook.exhibit.panels import describe_chart
from lassobook.exhibit.parts import Excerpt, Refusal
from lassobook.lab import Chart, Lab
from lassobook.text import PartWanted


def settings_of(wanted: Sequence[PartWanted], lab: Lab) -> list[dict[str, Any]]:
    """The settings that a draft's grid has to hold."""
    settings = []
    for part in wanted:
        with suppress(ValueError):  # `describe_excerpts` reports it.
            settings.append(_setting(part, lab))
    return settings


def describe_excerpts(
    wanted: Sequence[PartWanted], states: States, whole: Lab, model: Model
) -> dict[PartWanted, Excerpt | Refusal]:
    """`whole` is the lab on its full grid, and `model` is that of its own figure."""
    return {part: _refusal(part, states, whole) or _excerpt(part, states, model) for part in wanted}


def _setting(part: PartWanted, lab: Lab) -> dict[str, Any]:
    controls = describe_controls(lab)
    return {name: read_value(control_named(controls, name), text) for name, text in part.setting}


def _refusal(part: PartWanted, states: States, whole: Lab) -> Refusal | None:
    mistakes = []

    @contextmanager
    def under(option: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            mistakes.append((option, str(error)))

    with under("chart"):
        _chart(part, whole)
    for option, names, known in [
        ("controls", part.controls, list(whole.defaults)),
        ("readouts", part.readouts, [readout.name for readout in whole.readouts]),
    ]:
        mistakes += [(option, unknown(option[:-1], n, known)) for n in names if n not in known]
    for pair in part.setting:
        with under("set"):
            _setting(replace(part, setting=(pair,)), whole)
    if not mistakes and whole.cursor:
        setting = _setting(part, whole)
        target = setting.get(whole.cursor.name)
        if isinstance(target, str) and states.reading(setting).cursor_at(target) is None:
            mistakes.append(("set", f'at this setting there is no "{target}" to go to.'))
    return Refusal(mistakes) if mistakes else None


def _chart(part: PartWanted, lab: Lab) -> Chart | None:
    named = {chart.name: chart for chart in lab.charts if chart.name}
    if part.chart and part.chart not in named:
        advice = f' Name one with Chart(..., name="{part.chart}").' * (len(named) < len(lab.charts))
        raise ValueError(unknown("chart", part.chart, named) + advice)
    return named.get(part.chart or "")


def _excerpt(part: PartWanted, states: States, whole: Model) -> Excerpt:
    lab = states.lab
    moment = moment_at(states, _setting(part, lab), lab)
    models = [about | {"default": moment.values[about["name"]]} for about in whole["controls"]]
    controls = {
        control.name: describe_control(control, about, moment)
        for control, about in zip(lab.all_controls, models, strict=True)
    }
    readouts = {readout.name: readout for readout in lab.readouts}
    model = whole | {"controls": models, "charts": [], "opening": packed_state(moment)}
    panel = None
    if chart := _chart(part, lab):
        with chart.blaming():
            panel, drawn = describe_chart(chart, moment, part.controls)
        model["charts"] = [drawn]
    return Excerpt(
        chart=panel,
        controls=[controls[name] for name in part.controls],
        readouts=[describe_readout(readouts[name], moment) for name in part.readouts],
        settings=[
            c for name, c in controls.items() if name in {*part.controls, *dict(part.setting)}
        ],
        setting={name: control.default for name, control in controls.items()},
        script=as_script(model),
    )
