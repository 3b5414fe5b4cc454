"""The charts that give each variable a row, with room for a long name."""

from typing import Any

import altair as alt

from lassobook.lab import Chart, Column, Key, colour, data

from .lists import METHODS
from .marks import layer, when
from .path_charts import NAME
from .printing import axis_labels, fixed
from .split import JOINT_RISK, LEVEL

ROWS = 20  # The most that are drawn. A chart's table has the others too.
PADDING = {"left": 12, "right": 12, "top": 20, "bottom": 36}


def _rows(count: int) -> alt.Chart:
    scale = alt.Scale(domain=[max(count, 1) - 0.5, -0.7], nice=False)
    rows: alt.Chart = (
        alt.Chart(data("variables"))
        .transform_filter(f"datum.row < {ROWS}")
        .encode(y=alt.Y("row:Q", scale=scale, axis=None))
    )
    return rows


def _captions(rows: alt.Chart, figures: alt.Text, room: int, **encoding: Any) -> alt.LayerChart:
    """Above each row, its name at the left and its `figures` at the right."""
    return layer(
        rows.mark_text(align="left", x=0, dy=-12, limit={"expr": f"width - {room}"}).encode(
            text="name:N", **encoding
        ),
        rows.mark_text(align="right", x={"expr": "width"}, dy=-12).encode(text=figures, **encoding),
    )


def _standardised(field: str, spread: float, **scale: Any) -> alt.X:
    axis = alt.Axis(tickCount=5, labelSeparation=8, **axis_labels(spread))
    title = "standardised coefficient"
    return alt.X(f"{field}:Q", title=title, scale=alt.Scale(**scale), axis=axis)


def coefficients_chart(variables: int, spread: float, per_unit: str) -> Chart:
    count = min(variables, ROWS)

    def draw() -> alt.LayerChart:
        rows = _rows(count)
        x = _standardised("estimate", spread, domain={"expr": "[-reach, reach]"}, nice=False)
        faded = when("datum.selected", colour("ink"), colour("muted"))
        return layer(
            rows.mark_rule(color=colour("rule"), x=0, x2={"expr": "width"}),
            rows.mark_tick(color=colour("muted"), size=9, orient="vertical").encode(x=alt.datum(0)),
            rows.mark_rule(color=colour("muted"), strokeWidth=7).encode(x=x, x2=alt.datum(0)),
            _captions(rows, alt.Text("per_unit:Q", format=per_unit), 80, color=faded),
        ).properties(padding=PADDING)

    return Chart(
        draw,
        "Coefficients: bars standardised, numbers per unit",
        "A bar for each variable's standardised coefficient at the current λ, in the order of "
        "entry. The number at the right is the coefficient in the table's own units.",
        name="coefficients",
        span=7,
        height=max(140, 60 + 28 * count),
        columns=[
            NAME,
            Column("estimate", "Standardised", fixed(spread)),
            Column("per_unit", "Per unit", per_unit),
            Column("selected", "Selected"),
        ],
        params=["reach"],
    )


def intervals_chart(variables: int, spread: float, per_unit: str) -> Chart:
    count = min(variables, ROWS)

    def draw() -> alt.LayerChart:
        ink = when("datum.clear", colour("ink"), colour("muted"))
        rows = _rows(count).encode(color=ink)
        return layer(
            alt.Chart(data())
            .mark_rule(color=colour("zero"), strokeDash=[3, 3])
            .encode(x=alt.datum(0)),
            rows.mark_rule().encode(x=_standardised("joint_low", spread), x2="joint_high:Q"),
            rows.mark_rule(strokeWidth=4).encode(x=_standardised("low", spread), x2="high:Q"),
            rows.mark_point(size=70, opacity=1, strokeWidth=2).encode(
                x=_standardised("estimate", spread),
                fill=when("datum.clear", colour("ink"), colour("paper")),
            ),
            _captions(rows, alt.Text("words:N"), 175),
        ).properties(padding=PADDING)

    return Chart(
        draw,
        "Intervals: lines standardised, numbers per unit",
        f"For each tested variable, its estimate with a thick {LEVEL:.0%} interval, and a thin one "
        "that allows for the whole list. The numbers are the thick one in the table's own units.",
        name="intervals",
        span=8,
        height=max(140, 60 + 36 * count),
        legend=[
            Key(f"{LEVEL:.0%}, one at a time", "muted", "bar"),
            Key(f"{1 - JOINT_RISK:.0%}, all at once", "muted", "thin"),
            Key("clear of zero", "ink", "dot"),
        ],
        table="variables",
        columns=[
            NAME,
            Column("per_unit", "Per unit", per_unit),
            Column("unit_low", "From", per_unit),
            Column("unit_high", "To", per_unit),
            Column("estimate", "Standardised", fixed(spread)),
            Column("clear", "Clear of zero"),
        ],
    )


def lists_chart(variables: int, methods: list[str]) -> Chart:
    count = min(variables, ROWS)
    gutter = f"max(0.42 * width, width - {80 * len(methods)})"

    def draw() -> alt.LayerChart:
        pixels: Any = [{"expr": gutter}, {"expr": "width"}]
        angle: Any = {"expr": "width < 520 ? -55 : 0"}
        align: Any = {"expr": "width < 520 ? 'left' : 'center'"}
        axis = alt.Axis(orient="top", labelAngle=angle, labelAlign=align, domain=False, ticks=False)
        scale = alt.Scale(domain=methods, range=pixels)
        rows = _rows(count)
        return layer(
            rows.mark_rule(color=colour("rule"), x={"expr": gutter}, x2={"expr": "width"}),
            rows.mark_text(align="right", x={"expr": gutter}, dx=-8, limit={"expr": gutter}).encode(
                text="name:N"
            ),
            rows.transform_fold(list(methods), as_=["method", "on"])
            .transform_filter("datum.on")
            .mark_point(shape="square", filled=True, size=110, opacity=1, color=colour("ink"))
            .encode(x=alt.X("method:N", title=None, scale=scale, axis=axis), tooltip="name:N"),
        ).properties(padding=PADDING | {"top": 52, "right": 22, "bottom": 8})

    shares = [Column("frequency", "Share of halves", ".0%")] * ("stable" in methods)
    return Chart(
        draw,
        "Who is on which list",
        "A row for each variable and a column for each method, with a square where the method "
        "lists the variable. Those on the most lists come first.",
        name="lists",
        span=8,
        height=max(140, 70 + 22 * count),
        columns=[NAME, *(Column(m, m.title()) for m in METHODS if m in methods), *shares],
    )
