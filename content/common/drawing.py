"""The look that the chapter's charts share.

Blue and round is a true signal. Grey and thin is a true zero, and an orange triangle is a true
zero that was selected. A green band is the recovery window. Purple marks what cross-validation
chose, and a black line marks the reader's own λ.
"""

from typing import Any

import altair as alt

from lassobook.analysis.marks import PADDING as PADDING
from lassobook.analysis.marks import chosen_rules as chosen_rules
from lassobook.analysis.marks import cursor_rule as cursor_rule
from lassobook.analysis.marks import layer as layer
from lassobook.analysis.marks import log_of as log_of
from lassobook.analysis.marks import panel as panel
from lassobook.analysis.marks import place as place
from lassobook.analysis.marks import when as when
from lassobook.analysis.marks import zero_rule as zero_rule
from lassobook.lab import Cursor, Key, colour, data

SIGNAL = Key("true signal", "signal", "line")
ZERO = Key("true zero", "zero", "thin")
WINDOW = Key("recovery window", "window", "band")


def share_panel(*layers: alt.Chart | alt.LayerChart) -> alt.LayerChart:
    """A panel with room for an axis that runs to 100%."""
    return layer(*layers).properties(padding=PADDING | {"left": 52})


def along(cursor: Cursor, title: str, field: str | None = None) -> alt.X:
    """An x encoding that spans the cursor."""
    scale = alt.Scale(domain=[cursor.low, cursor.high], nice=False, zero=False)
    axis = alt.Axis(tickCount=8, labelSeparation=8)  # On a phone, labels would run together.
    return alt.X(f"{field or cursor.name}:Q", title=title, scale=scale, axis=axis)


def window_band(cursor: Cursor, title: str) -> alt.Chart:
    """Shade a log axis from `window_low` to `window_high`, if the state has a window."""
    band: alt.Chart = (
        alt.Chart(data())
        .transform_filter("isValid(datum.window_low)")
        .transform_calculate(
            low=log_of(cursor, "datum.window_low"), high=log_of(cursor, "datum.window_high")
        )
        .mark_rect(color=colour("window"), opacity=0.18)
        .encode(x=along(cursor, title, "low"), x2="high:Q")
    )
    return band


def linear_window_band(cursor: Cursor, title: str) -> alt.Chart:
    """Shade a linear axis from `window_low` to `window_high`, if the state has a window."""
    limits = f"{cursor.low}, {cursor.high}"
    band: alt.Chart = (
        alt.Chart(data())
        .transform_filter("isValid(datum.window_low)")
        .transform_calculate(
            low=f"clamp(datum.window_low, {limits})", high=f"clamp(datum.window_high, {limits})"
        )
        .mark_rect(color=colour("window"), opacity=0.18)
        .encode(x=along(cursor, title, "low"), x2="high:Q")
    )
    return band


def verdict_marks(rows: alt.Chart, signal: str, size: int = 70) -> alt.Chart:
    """A blue dot where the expression `signal` holds, and an orange triangle where it does not."""
    marks: alt.Chart = rows.mark_point(filled=True, opacity=1, size=size, clip=True).encode(
        shape=when(signal, "circle", "triangle-up"),
        color=when(signal, colour("signal"), colour("false")),
    )
    return marks


def pile_label(cursor: Cursor, x: alt.X, one: str, many: str) -> alt.LayerChart:
    """Small estimates pile up at the cursor, so write the state's `false_positives` beside it."""
    count = "datum.false_positives"
    words = (
        alt.Chart(data())
        .transform_filter(f"{count} > 0")
        .transform_calculate(words=f"{count} + ' ' + ({count} > 1 ? '{many}' : '{one}')")
        .encode(x=x, text="words:N")
    )
    room_on_the_left = f"scale('x', datum.{cursor.name}) > 130"
    style: dict[str, Any] = {
        "y": {"expr": "height - 9"},
        "align": {"expr": f"{room_on_the_left} ? 'right' : 'left'"},
        "dx": {"expr": f"{room_on_the_left} ? -6 : 6"},
        "fontWeight": 600,
    }
    return layer(
        words.mark_text(**style, stroke=colour("paper"), strokeWidth=4),
        words.mark_text(**style, color=colour("false")),
    )
