"""A typeset formula."""

from lassobook.frozen import frozen
from lassobook.text.maths.macros import Macros


@frozen
class Number:
    r"""A `\label` or a `\tag`, which asks for a number. `row` counts the outermost table's rows."""

    command: str
    text: str
    line: int
    row: int | None


@frozen
class Cell:
    alignment: str
    mathml: str


@frozen
class Row:
    cells: tuple[Cell, ...]
    style: str
    continues: bool
    """Whether it says nothing without the row above, as "= c" does."""


@frozen
class Formula:
    mathml: str
    """Empty if the formula only defines macros."""
    macros: Macros
    """Those that hold after it."""
    numbers: tuple[Number, ...] = ()
    rows: tuple[Row, ...] = ()
    """The same formula in pieces, if its numbers belong to its rows."""
    kind: str = ""
    """How those rows are laid out."""
