"""One chart of an exhibit: its spec with the opening state, its legend and its table."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

from markupsafe import Markup, escape

from lassobook.codec.reading import Row
from lassobook.compute.calls import digest_of, reuse
from lassobook.errors import ContentError, unknown
from lassobook.exhibit import specs
from lassobook.exhibit.bindings import describe_inputs
from lassobook.exhibit.controls import describe_controls
from lassobook.exhibit.converter import literal, signal_name
from lassobook.exhibit.fields import check_fields, with_dots_escaped
from lassobook.exhibit.gestures import dragged_controls, free_legends, make_way
from lassobook.exhibit.inference import UnknownType, with_types
from lassobook.exhibit.labels import label, with_labels
from lassobook.exhibit.layouts import TIERS, arranged
from lassobook.exhibit.legends import describe_legends
from lassobook.exhibit.model import ChartModel, Spec, Value
from lassobook.exhibit.moment import Moment, moment_at
from lassobook.exhibit.parts import ChartPart, ColumnPart, KeyPart
from lassobook.exhibit.pictures import NARROW, log_fields, picture
from lassobook.exhibit.printing import spec_of, table_of
from lassobook.exhibit.slots import fill
from lassobook.exhibit.unions import unite
from lassobook.exhibit.views import copied, is_compound, selections
from lassobook.exhibit.wording import with_plain_titles, wrap_title
from lassobook.formats import show
from lassobook.lab import Chart, Column, Lab
from lassobook.languages import spoken

TABLE_ROWS = 250


def describe_chart(
    chart: Chart, opening: Moment, shown: Collection[str] | None = None
) -> tuple[ChartPart, ChartModel]:
    """What the template shows of a chart, and what the runtime needs to redraw it.

    A part of a lab moves only the controls that are `shown`.
    """
    lab, spec = opening.states.lab, copied(_completed(chart, opening))
    live, drag = specs.live_datasets(spec), dragged_controls(chart, lab)
    if shown is not None and not all(name in shown for name in drag):
        drag = []
    shifted = make_way(spec, drag, lab)
    labels, spec = label(spec).labels, _at(chart, spec, live, opening)
    unions = unite(
        spec, lambda name: opening.columns(name) if name in live else _own_columns(spec, name)
    )
    inputs = describe_inputs(spec, f"chart{lab.charts.index(chart)}", opening)
    legends = describe_legends(spec)
    free_legends(spec, [model["selection"] for _, model in legends])
    tiers = TIERS if is_compound(spec) else {}
    layouts = {tier: arranged(spec, width, chart.height) for tier, width in tiers.items()}
    logged = log_fields(layouts.get("wide", spec))
    table = table_of(chart, live)
    rows = opening.dataset(table) if table else _own_rows(spec)
    columns = _columns(chart, list(rows[0]) if rows else [], opening)
    listed, named = rows[:TABLE_ROWS], specs.named_datasets(spec)
    part = ChartPart(
        title=opening.label(chart.title),
        text=opening.plain(chart.title),
        description=opening.plain(chart.description),
        span=chart.span,
        height=chart.height,
        square=chart.square and not layouts,
        drag=len(drag),
        brushed='"interval"' in literal([param["select"] for param in selections(spec)]),
        shifted=sorted(shifted),
        has_log_scale=bool(logged),
        legend=[
            KeyPart(*opening.withheld(key.label, key.needs), colour=key.colour, mark=key.mark)
            for key in chart.legend
        ],
        legends=[part for part, _ in legends],
        inputs=[part for part, _ in inputs],
        tip=_tip(chart, opening),
        place=chart.problem(""),
        columns=columns,
        body=_body(listed, columns),
        shown=len(listed),
        rows=len(rows),
    )
    return part, ChartModel(
        spec=spec,
        layouts={tier: layout | {"datasets": {}} for tier, layout in layouts.items()},
        legends=[model for _, model in legends],
        inputs=[model for _, model in inputs],
        selections=sorted({signal_name(param["name"]) for param in selections(spec)}),
        datasets=live,
        feeds={name: [name] for name in live if name in named} | unions,
        labels=labels,
        params=list(chart.params),
        drag=drag,
        hover={"track": chart.hover.track, "key": chart.hover.key} if chart.hover else None,
        table=table,
        tableRows=TABLE_ROWS,
        logFields=[(each.data, each.field, each.scale) for each in logged],
    )


def check_extremes(chart: Chart, model: ChartModel, opening: Moment) -> None:
    """Look for a zero on a log scale where one is likeliest: in scenarios, and at controls' ends.

    Drawing every state would take hours, so the browser watches over the others.
    """
    states, fields = opening.states, {field for _, field, _ in model["logFields"]}
    bare, settings = _completed(chart, opening), list(_extremes(states.lab))

    def check() -> None:
        for setting in settings:
            with chart.blaming():
                spec = _at(chart, bare, model["datasets"], moment_at(states, setting, chart))
            if not all(_is_positive(field, spec) for field in fields):
                picture(spec, NARROW, chart.height, chart.problem(""), setting)

    lab = states.store.shelf.edition, describe_controls(states.lab), states.book.limits
    reuse(digest_of((lab, settings, bare, model["spec"], chart.height)), check)


def _extremes(lab: Lab) -> Iterator[Mapping[str, Value]]:
    """The opening, the scenarios, and both ends of each control."""
    yield {}
    yield from (scenario.setting for scenario in lab.scenarios)
    for c in lab.all_controls:
        if c.name != "seed":
            yield from ({c.name: v} for v in (c.values[0], c.values[-1]) if v != c.default)


def _completed(chart: Chart, moment: Moment) -> Spec:
    """The spec with the types that its author left out, and with titles that Vega can set.

    It is the same for the lab and all its parts, so the chart keeps it.
    """
    if "completed" in (kept := vars(chart)):
        return dict(kept["completed"])
    spec = with_plain_titles(spec_of(chart, moment.states.loaded), moment.plain)
    if not is_compound(spec):  # It has one layout for every width.
        wrap_title(spec, NARROW)
    for setting in _extremes(moment.states.lab):
        at = moment_at(moment.states, setting, chart) if setting else moment
        datasets = _datasets(spec, specs.live_datasets(spec), at)
        check_fields(with_dots_escaped(spec, datasets), datasets, None)
        drawable = {name: _short(datasets[name], {"*"}) for name in specs.live_datasets(spec)}
        state = specs.with_state(spec, datasets | drawable, _params(chart, at))
        try:
            kept["completed"] = with_dots_escaped(with_types(spec, state), datasets)
            return dict(kept["completed"])
        except UnknownType as error:
            unknown_type = error
    raise unknown_type


def _own_columns(spec: Spec, name: str) -> set[str]:
    rows = spec["datasets"][name]
    return {key for row in rows if isinstance(row, dict) for key in row}


def _own_rows(spec: Spec) -> list[Row]:
    """The first of the chart's own datasets, if that is a table."""
    rows: Any = next(iter(spec["datasets"].values()), [])
    is_table = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    return (
        [{k: v for k, v in row.items() if not isinstance(v, dict | list)} for row in rows]
        if is_table
        else []
    )


def _is_positive(field: str, spec: Spec) -> bool:
    """Whether the data alone shows it, which saves drawing."""
    values = [row[field] for rows in spec["datasets"].values() for row in rows if field in row]
    return bool(values) and all(isinstance(v, int | float) and v > 0 for v in values)


def _params(chart: Chart, moment: Moment) -> Row:
    params = {name: _drawable(moment.value(name)) for name in chart.params}
    return params | ({"hovered": None} if chart.hover else {})


def _datasets(spec: Spec, live: list[str], moment: Moment) -> Spec:
    datasets: Spec = spec.get("datasets", {}) | {name: moment.dataset(name) for name in live}
    rows = sum(map(len, datasets.values()))
    if rows > (limit := moment.states.book.limits.chart_rows):
        raise ValueError(
            f"this chart draws from {rows:,} rows, and the limit is {limit:,}. Bin or thin them "
            "in Python, or raise chart_rows under [limits] in book.toml."
        )
    return datasets


def _at(chart: Chart, spec: Spec, live: list[str], moment: Moment) -> Spec:
    datasets = _datasets(spec, live, moment)
    check_fields(spec, datasets, None)
    labelled = label(spec)
    datasets |= {name: with_labels(datasets[name], x) for name, x in labelled.labels.items()}
    datasets |= {name: _short(datasets[name], labelled.inputs) for name in live}
    return specs.with_state(labelled.spec, datasets, _params(chart, moment))


def _short(rows: list[Row], exact: set[str]) -> list[Row]:
    """Six digits draw the same picture as seventeen. What Vega prints from needs them all."""

    def short(name: str, value: Value) -> Value:
        cut = type(value) is float and name not in exact and "*" not in exact
        return float(f"{value:.6g}") if cut else _drawable(value)

    return [{name: short(name, value) for name, value in row.items()} for row in rows]


def _drawable(value: Value) -> Value:
    """Vega takes no integer that a double cannot hold."""
    return float(Decimal(value)) if type(value) is int and abs(value) > 2**53 else value


def _tip(chart: Chart, opening: Moment) -> Markup | None:
    if chart.hover is None:
        return None
    table = opening.track(chart.hover.track).rpartition(".")[0]
    row = opening.controls | next(iter(opening.dataset(table)), {})
    if chart.hover.key not in row:
        raise ValueError(unknown("column", chart.hover.key, row))
    return fill(chart.hover.template, row, opening.macros)


def _columns(chart: Chart, names: list[str], opening: Moment) -> list[ColumnPart]:
    for column in chart.columns:
        if names and column.name not in names:
            raise ContentError(column.problem(unknown("column", column.name, names)))
    return [
        ColumnPart(*opening.withheld(c.label, c.needs), name=c.name, format=c.format)
        for c in chart.columns or [Column(name, name.replace("_", " ")) for name in names]
    ]


def _body(rows: list[Row], columns: list[ColumnPart]) -> Markup:
    formats = [(column.name, column.format) for column in columns if not column.hidden]

    def line(row: Row) -> str:
        cells = (escape(show(row.get(name), spec)) for name, spec in formats)
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    return reuse(digest_of((rows, formats, spoken())), lambda: Markup("".join(map(line, rows))))
