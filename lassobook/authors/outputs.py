"""A page's cells, and what running them gives. None of it says where on the page a cell stands."""

from collections.abc import Callable
from typing import Any, Literal

from lassobook.frozen import frozen


@frozen
class Cell:
    opening: int  # The line of its fence.
    line: int  # That of its code.
    code: str
    may_fail: bool = False


@frozen
class Text:
    kind: Literal["printed", "value", "warning", "error"]
    text: str
    is_cut: bool = False


@frozen
class Table:
    html: str
    # How many the whole has, where only some are shown.
    rows: int | None
    columns: int | None


@frozen
class Plot:
    """A matplotlib figure, with its size in CSS pixels."""

    light: bytes
    dark: bytes | None  # Unless other colours would change its meaning.
    suffix: str
    width: int
    height: int
    words: str  # Its titles and the names of its axes.


@frozen
class Drawing:
    """An Altair chart, as SVG for a laptop and for a phone."""

    wide: str
    narrow: str
    words: str


@frozen
class Unusable:
    """A value that a page cannot show or quote. That is a mistake only if the page tries to."""

    reason: str


Output = Text | Table | Plot | Drawing | Unusable
Draw = Callable[[Any], Drawing]


@frozen
class CellResult:
    outputs: list[Output]
    facts: dict[str, object]  # Those that the cell changed.
