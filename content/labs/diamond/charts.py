"""The three charts of the diamond lab."""

from typing import Any

import altair as alt

from lassobook.lab import Chart, Column, Key, colour, curves, data

from .model import LAMBDA
from common.drawing import WINDOW, along, layer, panel, verdict_marks
from common.pair_charts import ESTIMATES, TITLE, pair_paths

# Equal spans and equal padding on both axes, so that the disc is round.
X_SCALE = alt.Scale(domain=[-1.1, 2.9], nice=False)
Y_SCALE = alt.Scale(domain=[-1.6, 2.4], nice=False)
PADDING = {"left": 40, "right": 4, "top": 8, "bottom": 36}
FAINT_CONTOURS = [0.3, 0.6, 0.9, 1.2, 1.5, 1.8]


def place(chart: alt.Chart, x: str, y: str) -> alt.Chart:
    """Put a chart's marks in the plane of the two coefficients, at the expressions x and y."""
    ticks = alt.Axis(values=[-1, 0, 1, 2], format="d")
    return chart.transform_calculate(u=x, v=y).encode(
        x=alt.X("u:Q", title="β₁ (signal)", scale=X_SCALE, axis=ticks),
        y=alt.Y("v:Q", title="β₂ (true zero)", scale=Y_SCALE, axis=ticks),
    )


def outline(corners: int, x: str, y: str, **style: Any) -> alt.Chart:
    """A closed curve, from expressions in the angle `datum.t`."""
    turns = alt.Chart(alt.sequence(0, corners, as_="i"))
    turns = turns.transform_calculate(t=f"2 * PI * datum.i / {corners}")
    line = turns.mark_line(interpolate="linear-closed", clip=True, **style)
    return place(line, x, y).encode(order="i:Q")


def ellipse(size: object, **style: Any) -> alt.Chart:
    """The β at which (β − b)ᵀΣ(β − b) = size², where b is least squares. Σ's axes are diagonal."""
    wide, narrow = "cos(datum.t) / sqrt(2 + 2 * r)", "sin(datum.t) / sqrt(2 - 2 * r)"
    x, y = f"b1 + {size} * ({wide} + {narrow})", f"b2 + {size} * ({wide} - {narrow})"
    return outline(72, x, y, **style)


def fitted(first: str, second: str, is_zero: str) -> alt.Chart:
    """The fit whose two coefficients have these names."""
    names = {first: "β₁", second: "β₂"}
    tip = [alt.Tooltip(f"{name}:Q", title=title, format=".2f!") for name, title in names.items()]
    marks = verdict_marks(alt.Chart(data()), is_zero, size=130).encode(tooltip=tip)
    return place(marks, f"datum.{first}", f"datum.{second}")


def plane(method: str, corners: int, fit: alt.Chart) -> alt.LayerChart:
    now = alt.Chart(data())
    size = f"{method}_size"
    budget = {"fill": colour("muted"), "fillOpacity": 0.25, "stroke": colour("muted")}
    least_squares = place(now, "b1", "b2")
    label: dict[str, Any] = {"text": "least squares", "dy": -19}
    return layer(
        *(ellipse(each, color=colour("rule"), strokeWidth=0.75) for each in FAINT_CONTOURS),
        now.mark_rule(color=colour("zero")).encode(x=alt.datum(0)),
        now.mark_rule(color=colour("zero")).encode(y=alt.datum(0)),
        outline(corners, f"{size} * cos(datum.t)", f"{size} * sin(datum.t)", **budget),
        ellipse(f"{method}_contour", color=colour("ink"), strokeWidth=1.5),
        least_squares.mark_point(color=colour("ink"), size=36, strokeWidth=1.5, opacity=1).encode(
            tooltip=[alt.Tooltip("b1:Q", title="β₁"), alt.Tooltip("b2:Q", title="β₂")]
        ),
        least_squares.mark_text(**label, stroke=colour("paper"), strokeWidth=3),
        least_squares.mark_text(**label),
        fit,
    ).properties(padding=PADDING)


def draw_diamond() -> alt.LayerChart:
    return plane("lasso", 4, fitted("first", "second", "abs(datum.second) < 1e-6"))


def draw_disc() -> alt.LayerChart:
    return plane("ridge", 72, fitted("ridge_first", "ridge_second", "datum.ridge_second === 0"))


def draw_paths() -> alt.LayerChart:
    scale = alt.Scale(domain={"expr": "[min(b2, 0) - 0.1, max(b1, 1.8) + 0.1]"}, nice=False)
    y = alt.Y("estimate:Q", title="estimate", scale=scale, axis=alt.Axis(tickCount=4))
    ridge = alt.Chart(curves("ridge.estimate")).transform_filter("datum.name === 'x2'")
    ridge = ridge.mark_line(color=colour("muted"), strokeDash=[5, 3], strokeWidth=1.25)
    return panel(ridge.encode(x=along(LAMBDA, TITLE), y=y), pair_paths(LAMBDA, y))


LEGEND = [
    Key("budget", "muted", "band"),
    Key("equal error", "ink", "thin"),
    Key(r"$\hat\beta_2 = 0$", "signal", "dot"),
    Key(r"$\hat\beta_2 \ne 0$", "false", "triangle"),
]
DIAMOND = Chart(
    draw_diamond,
    "Lasso: the best fit in a diamond",
    "The plane of the two coefficients. An ellipse of equal error, centred on least squares, just "
    "touches a diamond centred on zero. As λ grows, the point of contact slides to a corner.",
    name="diamond",
    span=6,
    height=330,
    square=True,
    legend=LEGEND,
    table="lasso",
    columns=ESTIMATES,
    params=["r", "b1", "b2", "lasso_size", "lasso_contour"],
    drag=("b1", "b2"),
)
DISC = Chart(
    draw_disc,
    "Ridge: the best fit in a disc",
    "The same plane, with a disc in place of the diamond. As λ grows, the point of contact moves "
    "towards zero and does not stop on an axis.",
    span=6,
    height=330,
    square=True,
    legend=LEGEND,
    table="ridge",
    columns=[Column("name", "Variable"), Column("estimate", "Ridge estimate", ".2f")],
    params=["r", "b1", "b2", "ridge_size", "ridge_contour"],
    drag=("b1", "b2"),
)
PATHS = Chart(
    draw_paths,
    "The path",
    "The Lasso's two estimates against λ: straight pieces that reach zero and stay there. Ridge's "
    "second estimate is a smooth curve.",
    span=7,
    height=170,
    legend=[
        Key(r"Lasso $\hat\beta_1$", "signal"),
        Key(r"Lasso $\hat\beta_2$", "zero", "thin"),
        Key(r"ridge $\hat\beta_2$", "muted", "dash"),
        WINDOW,
    ],
    table="lasso",
    columns=ESTIMATES,
    params=["lambda", "b1", "b2"],
    drag=True,
)
