"""What the templates show of a lab, at its opening state."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, field

from markupsafe import Markup

from lassobook.errors import Problem
from lassobook.exhibit.model import Value
from lassobook.frozen import frozen


@frozen
class Labelled:
    label: Markup
    text: str  # The same, for where there can be no maths.


@frozen
class Withheld(Labelled):
    """A part that is hidden while the value that it `needs` is false."""

    needs: str | None
    hidden: bool


@frozen
class ControlPart(Labelled):
    _: KW_ONLY
    name: str
    kind: str
    default: Value
    values: Sequence[Value]
    low: float | None
    high: float | None
    step: float | None
    output: Markup
    spoken: str
    hint: Markup


@frozen
class ReadoutPart(Withheld):
    _: KW_ONLY
    name: str
    html: Markup
    value: Value
    note: Markup
    go: bool


@frozen
class SayPart:
    _: KW_ONLY
    html: Markup
    when: str
    holds: bool


@frozen
class ScenarioPart(Labelled):
    _: KW_ONLY
    caption: Markup
    setting: Mapping[str, Value]
    open: bool
    download: str = ""
    recipe: Markup = field(default_factory=Markup)


@frozen
class HandoffPart:
    _: KW_ONLY
    lab: str
    label: Markup
    place: Problem


@frozen
class KeyPart(Withheld):
    _: KW_ONLY
    colour: str
    mark: str


@frozen
class ColumnPart(Withheld):
    _: KW_ONLY
    name: str
    format: str


@frozen
class EntryPart:
    """One name in a legend, with the SVG attributes of its symbol."""

    label: str
    path: str
    fill: str
    stroke: str
    dash: str
    opacity: str


@frozen
class LegendPart:
    _: KW_ONLY
    title: str
    entries: Sequence[EntryPart]
    selects: bool


@frozen
class ChartPart:
    _: KW_ONLY
    title: Markup
    text: str
    description: str
    span: int
    height: int
    square: bool
    drag: int  # How many controls a drag sets.
    brushed: bool
    shifted: Sequence[str]  # What a drag does with Shift held: "pan" or "select".
    has_log_scale: bool
    legend: Sequence[KeyPart]
    legends: Sequence[LegendPart]  # Those of its encodings.
    inputs: Sequence[ControlPart]
    tip: Markup | None
    place: Problem
    # Its table of values, which shows the first of its rows.
    columns: Sequence[ColumnPart]
    body: Markup
    shown: int
    rows: int
    pictures: Mapping[str, Markup] = field(default_factory=dict)
    heights: Mapping[str, int] = field(default_factory=dict)  # Of each layout of a compound chart.


@frozen
class Parts:
    _: KW_ONLY
    title: Markup
    controls: Sequence[ControlPart]
    charts: Sequence[ChartPart]
    readouts: Sequence[ReadoutPart]
    sentence: Sequence[SayPart]
    scenarios: Sequence[ScenarioPart]
    handoffs: Sequence[HandoffPart]
    events: bool
    snippet: Markup


@frozen
class Excerpt:
    """What a page shows of a lab as a small figure. Pages and readers call it a part."""

    _: KW_ONLY
    chart: ChartPart | None
    controls: Sequence[ControlPart]
    readouts: Sequence[ReadoutPart]
    settings: Sequence[ControlPart]  # Those that it shows or sets, for its caption on paper.
    setting: Mapping[str, Value]  # Of every control.
    script: Markup


@frozen
class Refusal:
    """Why there is no such excerpt: the options of its block that are wrong, and how."""

    mistakes: Sequence[tuple[str, str]]
