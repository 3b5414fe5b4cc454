"""Run the pieces of a book's Python that have changed: in parallel, each in a process of its own.

A piece is a file of facts, or the cells of a page.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from lassobook.authors.installation import digest
from lassobook.authors.layout import own_modules
from lassobook.authors.reads import Reads
from lassobook.compute.cache import Record, keep_only, recall_each
from lassobook.compute.options import Options
from lassobook.compute.steps import look
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems
from lassobook.frozen import frozen


@frozen
class Piece:
    folder: Path
    file: Path

    @property
    def lab(self) -> str:
        """The name by which workers tell apart what may not share a process."""
        return self.file.relative_to(self.folder).as_posix()

    @property
    def key(self) -> object:
        """What its result depends on, besides what it reads."""
        return None


P = TypeVar("P", bound=Piece)
R = TypeVar("R")


def modules_of(book: Book) -> str:
    """A digest of the names that `import` finds in the book, on which every result depends."""
    return look(_modules_in, book.folder)


def _modules_in(folder: str) -> str:
    return digest(sorted(own_modules(Path(folder))))


def run_pieces(
    kind: str,
    run: Callable[[P], tuple[R, Reads]],
    pieces: Sequence[P],
    book: Book,
    options: Options,
    problems: Problems,
) -> dict[Path, R | None]:
    """The result for each file, or None if it failed. The cache forgets any other of this kind."""
    modules = modules_of(book) if pieces else ""
    records = {
        p.file: Record(book, f"by-file/{kind}/{digest(p.lab)[:32]}", modules, p.key) for p in pieces
    }
    keep_only(
        book.cache / "records" / "by-file" / kind, {each.path.name for each in records.values()}
    )
    results: dict[Path, R | None] = recall_each(records)
    failures: dict[Path, Sequence[Problem]] = {}
    if stale := [piece for piece in pieces if results[piece.file] is None]:
        from lassobook.compute.workers.pool import in_processes  # A prose edit needs no workers.

        with in_processes(run, [stale], book, options.workers) as outcomes:
            for piece, outcome in outcomes:
                if isinstance(outcome, ContentError):
                    failures[piece.file] = outcome.problems
                else:
                    results[piece.file] = outcome[0]
                    records[piece.file].remember(*outcome)
    # A broken module fails each piece that imports it, and is one mistake.
    found = (problem for piece in reversed(stale) for problem in failures.get(piece.file, ()))
    problems.found += {(problem.file, problem.line): problem for problem in found}.values()
    return results
