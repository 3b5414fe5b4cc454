"""Run a book's files of facts, each by itself, and gather what they define."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lassobook.authors.layout import fact_files
from lassobook.authors.reads import Reads
from lassobook.compute.pieces import Piece, Ran
from lassobook.compute.progress import show_warnings
from lassobook.config import Book
from lassobook.errors import BadState, Problem, Problems
from lassobook.frozen import frozen


@frozen
class _Facts(Piece):
    def run(self) -> tuple[dict[str, Any], Reads]:
        from lassobook.authors.inputs import Inputs
        from lassobook.authors.loader import Loader
        from lassobook.authors.values import flatten, public

        loader, prefix = Loader(self.folder), _prefix(Path(self.lab))
        names = public(vars(loader.load(self.file)))
        if prefix and callable(function := names.get("facts")):
            with loader.running(lambda: Problem(self.file, None, "")):
                if not isinstance(names := function(), dict):
                    raise BadState(f"facts() must return a dict, not {type(names).__name__}.")
        show_warnings(self.lab, loader.warnings)
        return dict(flatten(prefix, names)), Inputs(loader, self.file, None).everything()


def files_of_facts(book: Book) -> list[Piece]:
    return [_Facts(book.folder, file) for file in fact_files(book.folder)]


def gather_facts(pieces: Sequence[Piece], ran: Ran, problems: Problems) -> dict[str, Any] | None:
    """The facts, or None if a file of them failed."""
    facts: dict[str, Any] = {}
    for piece in pieces:
        if (found := ran[piece.file]) is None:
            return None
        for name in sorted(found.keys() & facts.keys()):
            if repr(found[name]) != repr(facts[name]):
                other = next(p.lab for p in pieces if name in (ran[p.file] or ()))
                problems.add(piece.file, None, f'{other} gives "{name}" another value. Rename one.')
        facts |= found
    return facts


def _prefix(file: Path) -> str:
    match file.parts:
        case ("labs", name, _):
            return f"{name}."
        case ("workings", _):
            return f"{file.stem}."
    return ""
