"""The three charts of the impostor lab. Their λ axis is linear, so straight lines look straight."""

from typing import Any

import altair as alt

from lassobook.lab import Chart, Column, Key, colour, curves, data

from common.drawing import PADDING, WINDOW, cursor_rule, panel, when, zero_rule

# The axes suit the size of the signals, and stretch only when the reader's λ would leave them.
EDGE = "max(reach, lambda)"
PARAMS = ["reach", "lambda"]
ROOM = PADDING | {"left": 54}


def penalty(field: str = "lambda") -> alt.X:
    scale = alt.Scale(domain={"expr": f"[0, {EDGE}]"}, nice=False)
    return alt.X(f"{field}:Q", title="penalty λ", scale=scale, axis=alt.Axis(tickCount=5))


def height(field: str, title: str, depth: str = "1") -> alt.Y:
    scale = alt.Scale(domain={"expr": f"[-{depth} * {EDGE}, {EDGE}]"}, nice=False)
    return alt.Y(f"{field}:Q", title=title, scale=scale, axis=alt.Axis(tickCount=5))


def window_band() -> alt.Chart:
    band: alt.Chart = (
        alt.Chart(data())
        .transform_filter("isValid(datum.window_low)")
        .mark_rect(color=colour("window"), opacity=0.18, clip=True)
        .encode(x=penalty("window_low"), x2="window_high:Q")
    )
    return band


def impossible() -> alt.Chart:
    """Say why a chart is empty, since a small figure has no sentence to do so."""
    notice: alt.Chart = (
        alt.Chart(data())
        .transform_filter("!datum.possible")
        .mark_text(
            text=["No linearly independent columns", "have these correlations"], color=colour("ink")
        )
        .encode(x=alt.value({"expr": "width / 2"}), y=alt.value(12))
    )
    return notice


def draw_wedge() -> alt.LayerChart:
    def y(field: str) -> alt.Y:
        return height(field, "residual correlation of X₃")

    sides = alt.Chart(data()).transform_calculate(side="[1, -1]").transform_flatten(["side"])
    edges = sides.transform_calculate(origin="0", far=EDGE, top=f"datum.side * {EDGE}")
    labels = sides.transform_calculate(
        at=f"0.9 * {EDGE}", level=f"0.72 * datum.side * {EDGE}", text="datum.side > 0 ? '+λ' : '−λ'"
    )
    here = alt.Chart(data()).transform_filter("datum.possible")
    return panel(
        window_band(),
        zero_rule(),
        impossible(),
        edges.mark_rule(color=colour("ink"), strokeDash=[5, 3]).encode(
            x=penalty("origin"), y=y("origin"), x2="far:Q", y2="top:Q"
        ),
        labels.mark_text(color=colour("ink")).encode(x=penalty("at"), y=y("level"), text="text:N"),
        alt.Chart(curves("third.line"))
        .mark_line(color=colour("zero"), strokeWidth=2.5, clip=True)
        .encode(x=penalty(), y=y("line")),
        cursor_rule(penalty()),
        here.mark_point(filled=True, opacity=1, size=110, clip=True).encode(
            x=penalty(),
            y=y("correlation"),
            color=when("datum.stays_out || datum.on_edge", colour("muted"), colour("false")),
            shape=when("datum.stays_out || datum.on_edge", "circle", "triangle-up"),
        ),
    ).properties(padding=ROOM)


def draw_path() -> alt.LayerChart:
    def y(field: str) -> alt.Y:
        return height(field, "coefficient", "depth")

    paths = alt.Chart(curves("lasso.estimate")).encode(
        x=penalty(), y=y("estimate").stack(None), detail="name:N"
    )
    here = alt.Chart(data("lasso")).transform_filter("abs(datum.estimate) > 1e-5")
    here = here.transform_calculate(at="lambda", label="{x1: 'X₁', x2: 'X₂', x3: 'X₃'}[datum.name]")
    here = here.encode(x=penalty("at"), y=y("estimate"))
    paint = when("datum.beta", colour("signal"), colour("false"))
    return panel(
        window_band(),
        zero_rule(),
        paths.transform_filter("!datum.beta").mark_area(
            color=colour("false"), opacity=0.25, clip=True
        ),
        alt.Chart(curves("kept.candidate"))
        .transform_filter("dashes")
        .mark_line(color=colour("signal"), strokeWidth=1.2, strokeDash=[5, 3], clip=True)
        .encode(x=penalty(), y=y("candidate"), detail="name:N"),
        paths.transform_filter("datum.beta").mark_line(
            color=colour("signal"), strokeWidth=2.5, clip=True
        ),
        paths.transform_filter("!datum.beta").mark_line(
            color=colour("zero"), strokeWidth=2, clip=True
        ),
        cursor_rule(penalty()),
        here.mark_point(filled=True, opacity=1, size=70, clip=True).encode(
            color=paint, shape=when("datum.beta", "circle", "triangle-up")
        ),
        here.mark_text(
            align="left", dx=7, dy={"expr": "datum.estimate > 0 ? -9 : 9"}, clip=True
        ).encode(text="label:N", color=paint),
    ).properties(padding=ROOM)


def draw_map() -> alt.LayerChart:
    scale = alt.Scale(domain=[-1, 1], nice=False)
    axis = alt.Axis(values=[-1, 0, 1], format="d")

    def place(x: str, y: str) -> dict[str, Any]:
        return {
            "x": alt.X(f"{x}:Q", title="correlation of X₃ with X₁", scale=scale, axis=axis),
            "y": alt.Y(f"{y}:Q", title="correlation of X₃ with X₂", scale=scale, axis=axis),
        }

    # The ellipse on which Σ is singular, and the same points pulled in until IC is at most 1.
    rim = (
        alt.Chart(data())
        .transform_calculate(angle="sequence(0, 361, 2)")
        .transform_flatten(["angle"])
        .transform_calculate(
            u="cos(datum.angle * PI / 180)", v="cos(datum.angle * PI / 180 - acos(datum.r12))"
        )
        .transform_calculate(over="max(1, abs(datum.w1 * datum.u + datum.w2 * datum.v))")
        .transform_calculate(safe_u="datum.u / datum.over", safe_v="datum.v / datum.over")
        .encode(order="angle:Q")
    )
    outline: dict[str, Any] = {"stroke": colour("muted"), "strokeWidth": 1}
    return panel(
        rim.mark_line(fill=colour("false"), fillOpacity=0.3, **outline).encode(**place("u", "v")),
        rim.mark_line(fill=colour("paper"), **outline).encode(**place("safe_u", "safe_v")),
        alt.Chart(data())
        .mark_text(text="IC < 1", color=colour("muted"), dy=12, dx=-12)
        .encode(x=alt.datum(0), y=alt.datum(0)),
        alt.Chart(data())
        .mark_point(color=colour("ink"), filled=True, opacity=1, size=70)
        .encode(**place("r31", "r32")),
    )


WEDGE = Chart(
    draw_wedge,
    "Does $X_3$ stay out?",
    "The correlation of x3 with the candidate's residual is a straight line in λ. The variable "
    "stays out while that line is inside the wedge between minus λ and plus λ.",
    name="wedge",
    span=4,
    height=300,
    legend=[Key("$X_3$", "zero"), Key("wedge", "ink", "dash"), WINDOW],
    table="third",
    columns=[Column("name", "Variable"), Column("line", "Residual correlation", ".4f")],
    params=PARAMS,
    drag=True,
)
PATH = Chart(
    draw_path,
    "The estimates",
    "The candidate's two coefficients are straight dashed lines in λ. The Lasso's paths lie on "
    "them inside the recovery window, and part from them outside it.",
    name="estimates",
    span=4,
    height=300,
    legend=[
        Key("signals", "signal"),
        Key("$X_3$ selected", "false", "band"),
        Key("candidate", "signal", "dash", needs="dashes"),
    ],
    table="lasso",
    columns=[
        Column("name", "Variable"),
        Column("beta", "True value"),
        Column("estimate", "Lasso estimate", ".4f!"),
    ],
    params=[*PARAMS, "depth", "dashes"],
    drag=True,
)
MAP = Chart(
    draw_map,
    "Where impostors live",
    "The possible correlations of x3 with the two signals fill an ellipse. IC is below 1 in a "
    "strip across it, and above 1 in the two caps that remain. A dot marks the current pair.",
    name="map",
    span=4,
    height=300,
    legend=[Key("IC > 1", "false", "band"), Key("your $X_3$: drag it", "ink", "dot")],
    columns=[
        Column("r31", "$X_3$ with $X_1$"),
        Column("r32", "$X_3$ with $X_2$"),
        Column("ic", "IC", ".3f"),
    ],
    drag=("r31", "r32"),
)
