"""Small pieces of charts along a cursor, which the chapter's charts are made of too."""

from typing import Any, Literal, cast

import altair as alt

from lassobook.lab import Cursor, colour, data

# Fixed, so that axes stay still as the state changes, and line up from chart to chart.
PADDING = {"left": 44, "right": 12, "top": 16, "bottom": 36}


def layer(*layers: alt.Chart | alt.LayerChart) -> alt.LayerChart:
    """`alt.layer`, for charts that have no facets."""
    return cast(alt.LayerChart, alt.layer(*layers))


def panel(*layers: alt.Chart | alt.LayerChart) -> alt.LayerChart:
    return layer(*layers).properties(padding=PADDING)


def when(test: str, then: object, otherwise: object) -> dict[str, Any]:
    """An encoding that depends on a Vega expression."""
    return {"condition": {"test": test, "value": then}, "value": otherwise}


def cursor_rule(x: alt.X) -> alt.Chart:
    rule: alt.Chart = alt.Chart(data()).mark_rule(color=colour("ink"), strokeWidth=1.5).encode(x=x)
    return rule


def zero_rule() -> alt.Chart:
    rule: alt.Chart = alt.Chart(data()).mark_rule(color=colour("rule")).encode(y=alt.datum(0))
    return rule


def log_of(cursor: Cursor, penalty: str) -> str:
    """An expression for where a λ lies on a log axis, kept inside the chart."""
    return f"clamp(log({penalty}), {cursor.low}, {cursor.high})"


def place(**expressions: str) -> alt.Chart:
    """One row made from parameters. Unlike `data()`, it is redrawn only when they change."""
    return alt.Chart(alt.InlineData(values=[{}])).transform_calculate(**expressions)


def chosen_rules(cursor: Cursor, x: alt.X) -> list[alt.LayerChart]:
    """Mark the two λs that cross-validation chose. The chart needs them among its `params`."""

    def mark(
        name: str, dash: list[float], label: str, align: Literal["left", "right"], shift: int
    ) -> alt.LayerChart:
        base, accent = place(**{cursor.name: log_of(cursor, name)}), colour("accent")
        # At either end of the axis the label stops short of the edge.
        at = {"expr": f"clamp(scale('x', datum.{cursor.name}), 30, width - 22) + {shift}"}
        rule = base.mark_rule(color=accent, strokeDash=dash, strokeWidth=1.5).encode(x=x)
        labelled: alt.LayerChart = rule + base.mark_text(
            text=label, color=accent, align=align, x=at, y=-8
        )
        return labelled

    return [
        mark("lambda_min", [5, 3], "λ min", "right", -3),
        mark("lambda_1se", [1.5, 2.5], "λ 1se", "left", 3),
    ]
