"""What the browser's runtime reads of a lab. The page carries it as JSON."""

from typing import Any, Literal, NotRequired, TypedDict

import orjson
from markupsafe import Markup

Value = float | str | bool | None
# Vega-Lite has a schema of its own, which Altair checks.
Spec = dict[str, Any]


class ControlModel(TypedDict):
    name: str
    default: Value
    kind: Literal["toggle", "menu", "choice", "dial", "cursor"]
    values: NotRequired[list[Value]]  # Of a Choice. The rest belong to a Dial or a Cursor.
    low: NotRequired[float]
    high: NotRequired[float]
    step: NotRequired[float]
    decimals: NotRequired[int]
    unset: NotRequired[float]  # The value that stands for none, of an optional Dial.
    exp: NotRequired[str | None]
    targets: NotRequired[list[str]]


class EventsModel(TypedDict):
    table: str
    column: str
    label: str
    words: list[str]


class Label(TypedDict):
    """A column of text that a chart's dataset gains: `field`, printed in `format`."""

    name: str
    field: str
    format: str


class LegendModel(TypedDict):
    """A legend that the page shows in place of Vega's."""

    scale: str
    data: Spec  # A Vega dataset of its entries.
    selection: str | None  # The one that its entries set.


class InputModel(TypedDict):
    """An input that Altair has bound to a parameter."""

    control: ControlModel
    signal: str


class ChartModel(TypedDict):
    spec: Spec
    layouts: dict[str, Spec]  # Of a compound chart: for each width, `spec` without its datasets.
    legends: list[LegendModel]
    inputs: list[InputModel]
    selections: list[str]
    datasets: list[str]
    feeds: dict[str, list[str]]  # For each of Vega's datasets, those whose rows it holds.
    labels: dict[str, list[Label]]
    params: list[str]
    drag: list[str]  # The control that a drag sets along x, and then any along y.
    hover: dict[Literal["track", "key"], str] | None
    table: str | None
    tableRows: int
    logFields: list[tuple[str, str, str]]  # Dataset, field and scale, as Vega names them.


class Model(TypedDict):
    controls: list[ControlModel]
    axes: list[str]
    seeds: int | None
    seedsInABlock: int
    events: EventsModel | None
    charts: list[ChartModel]
    formats: dict[str, list[list[int]]]  # The precisions of each name, which `verify` compares.
    opening: str
    shards: list[tuple[str, int]]  # The name of each, and its number of blocks.


def as_script(model: Model) -> Markup:
    """With < escaped, no text of the author's can end the script element that holds this."""
    return Markup(orjson.dumps(model).replace(b"<", b"\\u003c").decode())
