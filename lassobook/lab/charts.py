"""Charts: Altair drawings of a state's named datasets."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, get_args

from lassobook.errors import unknown
from lassobook.lab.controls import check_name
from lassobook.lab.place import Placed

Colour = Literal["signal", "zero", "false", "accent", "window", "ink", "muted", "rule", "paper"]
Mark = Literal["line", "thin", "dash", "dots", "dot", "ring", "diamond", "triangle", "band", "bar"]


def colour(name: Colour) -> str:
    """A colour of the page, which follows the reader's light or dark setting."""
    _check_among("colour", name, Colour)
    return f"var(--{name})"


def _check_among(kind: str, name: str, names: object) -> None:
    """A browser paints an unknown colour as black or as nothing, and does not complain."""
    if name not in get_args(names):
        raise ValueError(unknown(kind, name, get_args(names)))


def data(table: str = "now") -> Any:
    """The rows of a table, with its tracks read at the cursor.

    Without a name, one row that holds every control, value and single track.
    """
    import altair

    return altair.NamedData(name=table)


def curves(track: str) -> Any:
    """A track along the whole cursor, for a line mark: "selected" or "table.column".

    A row holds the cursor, the track's value, and the table's plain columns.
    """
    return data(f"curves:{track}")


@dataclass
class Key(Placed):
    """One entry of a chart's legend; hidden while the value named by `needs` is false."""

    label: str
    colour: Colour
    mark: Mark = "line"
    needs: str | None = None

    def __post_init__(self) -> None:
        _check_among("colour", self.colour, Colour)
        _check_among("mark", self.mark, Mark)


@dataclass
class Column(Placed):
    """One column of the table of a chart's values."""

    name: str
    label: str
    format: str = ""
    needs: str | None = None


@dataclass
class Hover(Placed):
    """Name the curve under the pointer. The template's fields are the columns of its row.

    The chart also gets a parameter `hovered`: that row's `key` column, or null.
    """

    track: str
    template: str
    key: str = "name"


@dataclass
class Chart(Placed):
    """One panel of a lab.

    `draw` returns an Altair chart. `description` is for readers who cannot see
    it, as is the table of its values: `columns` of the dataset `table`, by default all of the
    first one drawn. `params` names current values that its expressions use. `span` is its share
    of twelve columns. With `drag=True`, its x axis is the cursor and the reader can drag along it.
    With `drag=("a", "b")`, its axes are those two controls, and the reader can drag their point.
    A page can show it alone by its `name`.
    """

    draw: Callable[[], Any]
    title: str
    description: str
    _: KW_ONLY
    name: str | None = None
    span: int = 12
    height: int = 260
    square: bool = False
    legend: Sequence[Key] = ()
    table: str | None = None
    columns: Sequence[Column] = ()
    params: Sequence[str] = ()
    drag: bool | tuple[str, str] = False
    hover: Hover | None = None

    def __post_init__(self) -> None:
        if not callable(self.draw):
            raise TypeError("a Chart takes the function that draws it; leave out the brackets")
        if self.name is not None:
            check_name(self.name)
        pair = isinstance(self.drag, tuple | list) and len(self.drag) == len(set(self.drag)) == 2
        if not (pair or isinstance(self.drag, bool)):
            raise ValueError('drag takes True for the cursor, or two controls: drag=("a", "b")')
        if self.span not in range(3, 13):
            raise ValueError("a chart's span is a whole number from 3 to 12")
