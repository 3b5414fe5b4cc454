"""Find the cells that are to run, before any page is written."""

import re
from contextlib import suppress
from pathlib import Path

from lassobook.authors.outputs import Cell
from lassobook.compute.steps import file_digest, look, step, step_each
from lassobook.config import Book
from lassobook.errors import ContentError, Problems
from lassobook.text.cells.options import is_cell, page_defaults, read_cell
from lassobook.text.outline import TooDeepError, outline
from lassobook.text.sources.front_matter import read_source
from lassobook.text.sources.page_files import page_files


def find_cells(book: Book) -> dict[Path, list[Cell]]:
    """By page. Mistakes are left to `read_pages`, which meets them again."""
    cells = step_each("cells", page_files(book), lambda file: _if_any(file, book))
    having = step("having cells", lambda: [file for file in cells if cells[file]])
    return {Path(file): cells[file] for file in having.value}


def _if_any(name: str, book: Book) -> list[Cell]:
    look(file_digest, file := Path(name))
    with suppress(ContentError, OSError, TooDeepError):
        if re.search(rb"(?i)[`~]\s*\{\s*i?py", file.read_bytes()):
            return _cells(file, book)
    return []


def _cells(file: Path, book: Book) -> list[Cell]:
    def ignore(line: int, message: str) -> None:
        pass

    source = read_source(file, book, Problems())
    if source.is_draft:
        return []
    root = outline(source.lines, source.first_line, book.limits.nesting, ignore)
    defaults = page_defaults(source, ignore)
    cells = (read_cell(node, defaults, ignore) for node in root.walk() if is_cell(node))
    return [Cell(c.opening, c.line, c.code, c.flag("error")) for c in cells if c.runs]
