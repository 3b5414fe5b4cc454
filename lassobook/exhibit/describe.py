"""Turn a lab and its opening state into parts and a model, checking every name that it mentions."""

import base64
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

import orjson
from markupsafe import Markup, escape

from lassobook.codec.shards import SEEDS_IN_A_BLOCK, pack_block
from lassobook.compute.states import States
from lassobook.errors import Problems, unknown
from lassobook.exhibit import Outline
from lassobook.exhibit.controls import describe_controls
from lassobook.exhibit.downloads import inputs_as_csv
from lassobook.exhibit.model import ControlModel, EventsModel, Model
from lassobook.exhibit.moment import Moment, moment_at
from lassobook.exhibit.panels import check_extremes, describe_chart
from lassobook.exhibit.parts import (
    ControlPart,
    HandoffPart,
    Parts,
    ReadoutPart,
    SayPart,
    ScenarioPart,
)
from lassobook.exhibit.slots import fill, fill_code, slot
from lassobook.lab import Choice, Dial, Events, Handoff, Readout, Say, Scenario
from lassobook.lab.controls import Control, built_in, tidy
from lassobook.lab.place import Placed
from lassobook.languages import say

P = TypeVar("P", bound=Placed)
R = TypeVar("R")


def describe(states: States, whole: States) -> tuple[Outline, Model]:
    """`whole` has the lab's full grid, even if `states` are a draft's."""
    lab, problems = states.lab, Problems()
    opening = moment_at(states, {}, lab)

    def each(things: Iterable[P], part: Callable[[P, Moment], R]) -> list[R]:
        described = []
        for thing in things:
            with problems.gathering(), thing.blaming():
                described.append(part(thing, opening))
        return described

    controls = describe_controls(lab)
    charts = each(lab.charts, describe_chart)
    events = each([lab.events] if lab.events else [], _events)
    scenarios, readouts = each(lab.scenarios, _scenario), each(lab.readouts, describe_readout)
    sentence, handoffs = each(lab.sentence, _say), each(lab.handoffs, _handoff)
    each(lab.answers, lambda a, m: slot(a.name, a.format, moment_at(whole, a.setting, a).values))
    each(lab.model_answers, lambda a, m: [m.label(text) for text in (a.question, *a.paragraphs)])
    with problems.gathering(), lab.blaming():
        title, plain_title = opening.labelled(lab.title)
        shown = [
            describe_control(*pair, opening)
            for pair in zip(lab.all_controls, controls, strict=True)
        ]
    problems.check()
    for chart, (part, drawn) in zip(lab.charts, charts, strict=True):
        if part.has_log_scale:
            check_extremes(chart, drawn, opening)

    scenarios, downloads = _with_downloads(states, scenarios)
    parts = Parts(
        title=title,
        controls=shown,
        charts=[part for part, _ in charts],
        readouts=readouts,
        sentence=sentence,
        scenarios=scenarios,
        handoffs=handoffs,
        events=bool(events),
        snippet=fill_code(lab.snippet.strip("\n"), opening.values),
    )
    model = Model(
        controls=controls,
        axes=list(states.grid.axes),
        seeds=lab.seeds,
        seedsInABlock=SEEDS_IN_A_BLOCK,
        events=events[0] if events else None,
        charts=[model for _, model in charts],
        formats={n: sorted(map(list, each)) for n, each in sorted(states.store.formats.items())},
        opening=packed_state(opening),
        shards=[],
    )
    return Outline(
        name=states.loaded.name,
        title=plain_title,
        place=states.lab.problem(""),
        states=states.grid.states,
        factors=states.grid.factors(),
        parts=parts,
        controls=describe_controls(whole.lab),
        downloads=downloads,
        excerpts={},
    ), model


def packed_state(moment: Moment) -> str:
    return base64.b64encode(pack_block([moment.reading.encoded])).decode()


def describe_control(control: Control, about: ControlModel, opening: Moment) -> ControlPart:
    shown = f"{{{control.name}}}"
    if isinstance(control, Choice):
        shown = f"{{{control.name}:{control.format}}}"
    elif isinstance(control, Dial):
        shown = control.shown or f"{{{control.name}:.{about['decimals']}f}}"
    values, unset = dict(opening.controls), about.get("unset")
    if values[control.name] == unset:
        values[control.name] = None
    output = fill(shown, values, opening.macros)
    if unset is not None:
        field = Markup('data-field="{}"').format(control.name)
        output = output.replace(field, field + Markup(' data-unset="{}"').format(unset))
    is_seed = control.name == "seed" and opening.states.lab.seeds
    return ControlPart(
        *((escape(say("seed")), say("seed")) if is_seed else opening.labelled(control.label)),
        name=control.name,
        kind=about["kind"],
        default=about["default"],
        values=about.get("values", ()),
        low=about.get("low"),
        high=about.get("high"),
        step=about.get("step"),
        output=output,
        spoken=output.striptags(),
        hint=opening.label(control.hint),
    )


def describe_readout(readout: Readout, opening: Moment) -> ReadoutPart:
    html = slot(readout.name, readout.format, opening.values, readout.missing)
    if readout.go and readout.name not in opening.reading.fixed_values():
        raise ValueError("with go=True, a readout must be a plain value on the cursor's scale.")
    value = opening.values[readout.name]
    return ReadoutPart(
        *opening.withheld(readout.label, readout.needs),
        name=readout.name,
        html=html,
        value="" if value is None else int(value) if isinstance(value, bool) else value,
        note=opening.text(readout.note),
        go=readout.go,
    )


def _say(say: Say, opening: Moment) -> SayPart:
    when = {name: built_in(value) for name, value in say.when.items()}
    for control in opening.states.lab.choices:
        if control.name in when:
            when[control.name] = tidy(when[control.name])
    holds = {name: opening.value(name) for name in when} == when
    return SayPart(html=opening.text(say.template), when=orjson.dumps(when).decode(), holds=holds)


def _handoff(handoff: Handoff, opening: Moment) -> HandoffPart:
    label = opening.label(handoff.label)
    return HandoffPart(lab=handoff.lab, label=label, place=handoff.problem(""))


def _scenario(scenario: Scenario, opening: Moment) -> ScenarioPart:
    moment = moment_at(opening.states, scenario.setting, scenario)
    with moment.states.loaded.loader.running(lambda: scenario.problem("")):
        holds = scenario.check is None or scenario.check(moment.values)
    if not holds:
        facts = ", ".join(f"{name}={value}" for name, value in moment.values.items())
        raise ValueError(
            f'the scenario "{scenario.name}" fails its check. Change its setting, or its caption '
            f"and check. It shows {facts}."
        )
    defaults = moment.states.lab.defaults
    return ScenarioPart(
        *moment.labelled(scenario.name),
        caption=Markup(re.sub(r' data-field="\w+"', "", moment.text(scenario.caption))),
        setting={name: moment.values[name] for name in scenario.setting or [*defaults][:1]},
        open=all(moment.values[name] == value for name, value in defaults.items()),
    )


def _events(events: Events, opening: Moment) -> EventsModel:
    table, _, column = opening.track(events.track).rpartition(".")
    if events.label not in (columns := opening.reading.tables.get(table, {})):
        raise ValueError(unknown("column", events.label, columns))
    words = [
        say(word) if word in ("leaves", "enters") else word for word in (events.off, events.on)
    ]
    return EventsModel(table=table, column=column, label=events.label, words=words)


def _with_downloads(
    states: States, scenarios: list[ScenarioPart]
) -> tuple[list[ScenarioPart], dict[str, bytes]]:
    """The scenarios with the address and recipe of a CSV file each, and those files."""
    if not (export := states.lab.export) or export.private:
        return scenarios, {}
    parts, files = [], dict[str, bytes]()
    for number, scenario in enumerate(scenarios, 1):
        name = "-".join(re.findall(r"\w+", f"{states.loaded.name} {scenario.text}")).lower()
        name += f"-{number}.csv" if f"data/{name}.csv" in files else ".csv"
        values = {**states.lab.defaults, **scenario.setting, "file": name}
        recipe = re.sub(r' data-literal="\w+"', "", fill_code(export.recipe.strip("\n"), values))
        parts.append(replace(scenario, download=f"data/{name}", recipe=Markup(recipe)))
        files[f"data/{name}"] = inputs_as_csv(states.loaded, scenario.setting).encode()
    return parts, files
