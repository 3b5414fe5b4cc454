"""Run the cells of the pages on which they, or something that they read, have changed."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lassobook.authors.outputs import Cell, CellResult, Draw
from lassobook.authors.reads import Reads
from lassobook.compute.options import Options
from lassobook.compute.pieces import Piece, run_pieces
from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.frozen import frozen
from lassobook.languages import speaking
from lassobook.languages.catalogue import Catalogue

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


def run_cells(
    book: Book,
    cells: Mapping[Path, Sequence[Cell]],
    draw: Draw,
    options: Options,
    problems: Problems,
) -> Results:
    pages = [_Page(book.folder, file, cells[file], draw, book.words) for file in cells]
    ran = run_pieces("cells", _run, pages, book, options, problems)
    openings = {file: [cell.opening for cell in cells[file]] for file in cells}
    return {f: dict(zip(openings[f], r, strict=True)) if r else None for f, r in ran.items()}


def _run(page: _Page) -> tuple[list[CellResult], Reads]:
    from lassobook.authors.cells import run_page

    with speaking(page.words):
        return run_page(page.folder, page.file, page.cells, page.draw)
