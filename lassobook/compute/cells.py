"""Run the cells of the pages on which they, or something that they read, have changed."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lassobook.authors.outputs import Cell, CellResult, Draw
from lassobook.authors.reads import Reads
from lassobook.compute.pieces import Piece, Ran
from lassobook.config import Book
from lassobook.frozen import frozen
from lassobook.languages import speaking
from lassobook.languages.catalogue import Catalogue

Cells = Mapping[Path, Sequence[Cell]]
# For each page that has cells, their results by their opening lines, or None if one failed.
Results = Mapping[Path, Mapping[int, CellResult] | None]


@frozen
class _Page(Piece):
    cells: Sequence[Cell]
    draw: Draw
    words: Catalogue | None  # For the numbers and dates on a chart's axes.

    @property
    def key(self) -> object:
        """Without the lines, which an edit of the prose moves."""
        return [(cell.code, cell.may_fail) for cell in self.cells], self.words

    def run(self) -> tuple[list[CellResult], Reads]:
        from lassobook.authors.cells import run_page

        with speaking(self.words):
            return run_page(self.folder, self.file, self.cells, self.draw)


def pages_with_cells(book: Book, cells: Cells, draw: Draw) -> list[Piece]:
    return [_Page(book.folder, file, cells[file], draw, book.words) for file in cells]


def gather_cells(cells: Cells, ran: Ran) -> Results:
    openings = {file: [cell.opening for cell in cells[file]] for file in cells}
    return {f: dict(zip(openings[f], ran[f], strict=True)) if ran[f] else None for f in cells}
