"""The charts along log λ, and that of the halves. Nothing is blue, since no signal is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

import altair as alt

from lassobook.lab import Chart, Column, Cursor, Hover, Key, colour, curves, data

from .marks import PADDING, chosen_rules, cursor_rule, layer, when, zero_rule
from .printing import axis_labels, fixed, significant

NAME = Column("name", "Variable")
CHOSEN = ["lambda_min", "lambda_1se"]
LEADER = 16  # Pixels between a path's name and its end.


@dataclass(frozen=True)
class Frame:
    """What the charts of one lab share."""

    cursor: Cursor
    names: Sequence[str]  # Those that are written in the charts.
    spread: float  # y's standard deviation, which sets the scale of every number.

    def gutter(self, more: int = 0) -> str:
        """An expression for the pixels that the names take, left of an axis."""
        return f"min({7 * max(5, *map(len, self.names)) + 4}, 0.3 * width) + {more}"

    def beside_names(self, low: float, high: float, more: int = 0) -> alt.Scale:
        pixels: Any = [{"expr": self.gutter(more)}, {"expr": "width"}]
        return alt.Scale(domain=[low, high], range=pixels, nice=False, zero=False)

    def x(self, field: str = "log_lambda", names: bool = True) -> alt.X:
        low, high = self.cursor.low, self.cursor.high
        bare = alt.Scale(domain=[low, high], nice=False, zero=False)
        scale = self.beside_names(low, high, LEADER) if names else bare
        ticks = list(range(ceil(low), floor(high) + 1))
        axis = alt.Axis(values=ticks, format="d", labelSeparation=8)
        return alt.X(f"{field}:Q", title="log λ", scale=scale, axis=axis)

    def y_axis(self) -> alt.Axis:
        return alt.Axis(tickCount=6, **axis_labels(self.spread))


def _panel(*layers: alt.Chart | alt.LayerChart) -> alt.LayerChart:
    """With room for labels such as −400k."""
    return layer(*layers).properties(padding=PADDING | {"left": 54})


def paths_chart(frame: Frame, table: str, noise: bool) -> Chart:
    """Of the table that `paths_of` makes. With `noise`, its unnamed rows are noise columns."""
    x, low = frame.x(), alt.datum(frame.cursor.low)

    def y(field: str) -> alt.Y:
        scale = alt.Scale(domain={"expr": "[-reach, reach]"}, nice=False)
        return alt.Y(f"{field}:Q", title="coefficient", scale=scale, axis=frame.y_axis())

    def draw() -> alt.LayerChart:
        paths = alt.Chart(curves(f"{table}.estimate"))
        paths = paths.transform_calculate(path="'path ' + datum.name")
        paths = paths.encode(x=x, y=y("estimate"), detail="path:N")
        labels = alt.Chart(data(table)).transform_filter("datum.named")
        labels = labels.transform_calculate(
            at="datum.label_at * reach", end="datum.ends_at * reach"
        )
        is_real = "datum.named" if noise else "true"
        return _panel(
            *chosen_rules(frame.cursor, x),
            zero_rule().encode(x=low, x2=alt.datum(frame.cursor.high)),
            paths.transform_filter("!datum.named").mark_line(
                color=colour("zero"), strokeWidth=0.8, opacity=0.6
            ),
            paths.transform_filter("datum.named").mark_line(color=colour("muted"), strokeWidth=1.8),
            paths.transform_filter("datum.name === hovered").mark_line(
                color=colour("ink"), strokeWidth=3
            ),
            labels.mark_rule(color=colour("zero"), xOffset=3 - LEADER, x2Offset=-2).encode(
                x=low, x2=low, y=y("at"), y2="end:Q"
            ),
            labels.mark_text(align="right", dx=-LEADER, limit={"expr": frame.gutter(-3)}).encode(
                x=low, y=y("at"), text="name:N"
            ),
            cursor_rule(x),
            alt.Chart(data(table))
            .transform_filter("datum.selected")
            .mark_point(filled=True, opacity=1, size=45)
            .encode(
                x=alt.XDatum({"expr": "log_lambda"}, type="quantitative"),
                y=y("estimate"),
                color=when(is_real, colour("ink"), colour("false")),
                shape=when(is_real, "square", "triangle-up"),
            ),
        )

    estimate = fixed(frame.spread)
    legend = [
        Key("variable", "muted", "line"),
        Key("noise column", "zero", "thin", needs="noise"),
        Key("noise kept", "false", "triangle", needs="noise"),
    ]
    return Chart(
        draw,
        "Coefficient paths",
        "Each variable's standardised coefficient against log λ, with the names of the first to "
        "enter at the left. A vertical line marks the current λ.",
        name="paths",
        span=7,
        height=320,
        legend=legend if noise else [],
        table=table,
        columns=[NAME, Column("estimate", "Estimate", estimate), Column("selected", "Selected")],
        params=["reach", "log_lambda", *CHOSEN],
        drag=True,
        hover=Hover(
            f"{table}.estimate", f"{{name}}: {{estimate:{estimate}}} at log λ = {{log_lambda:.2f}}"
        ),
    )


def errors_chart(frame: Frame) -> Chart:
    def draw() -> alt.LayerChart:
        scale = alt.Scale(zero=False)
        errors = alt.Chart(data("errors")).encode(x=frame.x("at", names=False))

        def y(field: str) -> alt.Y:
            return alt.Y(f"{field}:Q", title="held-out error", scale=scale, axis=frame.y_axis())

        return _panel(
            errors.mark_area(color=colour("accent"), opacity=0.15).encode(y=y("low"), y2="high:Q"),
            errors.mark_line(color=colour("accent"), strokeWidth=2).encode(y=y("error")),
            *chosen_rules(frame.cursor, frame.x(names=False)),
            cursor_rule(frame.x(names=False)),
        )

    digits = significant(frame.spread)
    return Chart(
        draw,
        "Cross-validation",
        "The root mean squared error on held-out rows against log λ, in the units of the response, "
        "with a band of one standard error to each side.",
        name="errors",
        span=5,
        height=320,
        table="errors",
        columns=[
            Column("at", r"$\log\lambda$", ".1f"),
            Column("error", "Error", digits),
            Column("low", "Less 1 se", digits),
            Column("high", "Plus 1 se", digits),
        ],
        params=CHOSEN,
        drag=True,
    )


def _row(frame: Frame) -> alt.Y:
    scale = alt.Scale(domain=[len(frame.names) + 0.7, -0.6], nice=False)
    return alt.Y("row:Q", scale=scale, axis=None)


def _row_names(frame: Frame, start: float) -> alt.LayerChart:
    real = alt.Chart(data("variables")).transform_filter("datum.named")
    noise = alt.Chart(data()).transform_filter("datum.noise > 0")
    noise = noise.transform_calculate(row=str(len(frame.names)), name="'noise'")
    style: dict[str, Any] = {"align": "right", "dx": -8, "limit": {"expr": frame.gutter(30)}}
    place = {"x": alt.datum(start), "y": _row(frame), "text": "name:N"}
    return layer(*(rows.mark_text(**style).encode(**place) for rows in (real, noise)))


def _noise_marks(table: str) -> alt.Chart:
    marks: alt.Chart = (
        alt.Chart(data(table))
        .transform_filter("!datum.named")
        .mark_point(shape="triangle-up", color=colour("false"), filled=True, size=50, opacity=0.8)
    )
    return marks


def entries_chart(frame: Frame) -> Chart:
    def draw() -> alt.LayerChart:
        start, end, row = "log(datum.enters)", "log(datum.leaves)", _row(frame)
        return _panel(
            *chosen_rules(frame.cursor, frame.x()),
            alt.Chart(data("spells"))
            .transform_filter("datum.named")
            .transform_calculate(start=start, end=end)
            .mark_rule(color=colour("muted"), strokeWidth=7, opacity=0.75)
            .encode(x=frame.x("start"), x2="end:Q", y=row),
            _noise_marks("spells")
            .transform_calculate(start=start)
            .encode(x=frame.x("start"), y=row),
            _row_names(frame, frame.cursor.low),
            cursor_rule(frame.x()),
        )

    digits = significant(frame.cursor.points[-1])
    return Chart(
        draw,
        "Who is in the model",
        "A bar for each named variable along log λ, wherever it is selected. The rows are in the "
        "order of entry for the whole study. A gap in a bar is a variable that left and came back.",
        name="entries",
        span=7,
        height=max(160, 70 + 15 * len(frame.names)),
        legend=[
            Key("selected", "muted", "bar"),
            Key("a noise column enters", "false", "triangle", needs="noise"),
        ],
        params=CHOSEN,
        table="spells",
        columns=[
            NAME,
            Column("enters", r"Enters at $\lambda$", digits),
            Column("leaves", r"Stays down to $\lambda$", digits),
        ],
        drag=True,
    )


def steadiness_chart(frame: Frame, count: int) -> Chart:
    def draw() -> alt.LayerChart:
        axis, row = alt.Axis(tickCount=5, grid=True), _row(frame)
        scale = frame.beside_names(0, count)
        halves = alt.X("halves:Q", title=f"halves, of {count}", scale=scale, axis=axis)
        real = alt.Chart(data("variables")).transform_filter("datum.named")
        ring: dict[str, Any] = {"color": colour("accent"), "fill": colour("paper"), "size": 60}
        return _panel(
            real.mark_rule(color=colour("muted"), strokeWidth=11, opacity=0.75).encode(
                x=halves, x2=alt.datum(0), y=row
            ),
            real.transform_calculate(halves="datum.tuned")
            .mark_point(**ring, strokeWidth=2, opacity=1)
            .encode(x=halves, y=row),
            _noise_marks("variables").encode(x=halves, y=row),
            _row_names(frame, 0),
        )

    return Chart(
        draw,
        "How many halves keep it",
        f"For each named variable, the number of the {count} random halves in which it is selected "
        "at the current λ, and at each half's own λ min. The noise columns share one row.",
        name="steadiness",
        span=5,
        height=320,
        legend=[
            Key(r"at your $\lambda$", "muted", "bar"),
            Key(r"at each half's own $\lambda_{\mathrm{min}}$", "accent", "ring"),
            Key("one noise column", "false", "triangle", needs="noise"),
        ],
        columns=[
            NAME,
            Column("halves", r"At your $\lambda$"),
            Column("tuned", r"At their own $\lambda_{\mathrm{min}}$"),
        ],
    )
