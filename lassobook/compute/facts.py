"""Run a book's files of facts, each by itself, and gather what they define."""

from pathlib import Path
from typing import Any

from lassobook.authors.layout import fact_files
from lassobook.authors.reads import Reads
from lassobook.compute.options import Options
from lassobook.compute.pieces import Piece, run_pieces
from lassobook.compute.progress import show_warnings
from lassobook.config import Book
from lassobook.errors import BadState, Problem, Problems


def read_facts(book: Book, options: Options, problems: Problems) -> dict[str, Any] | None:
    """The facts, or None if a file of them fails."""
    pieces = [Piece(book.folder, file) for file in fact_files(book.folder)]
    results = run_pieces("facts", _run, pieces, book, options, problems)
    facts: dict[str, Any] = {}
    for file, found in results.items():
        if found is None:
            return None
        for name in sorted(found.keys() & facts.keys()):
            if repr(found[name]) != repr(facts[name]):
                other = next(p.lab for p in pieces if name in (results[p.file] or ()))
                problems.add(file, None, f'{other} gives "{name}" another value. Rename one.')
        facts |= found
    return facts


def _run(piece: Piece) -> tuple[dict[str, Any], Reads]:
    from lassobook.authors.inputs import Inputs
    from lassobook.authors.loader import Loader
    from lassobook.authors.values import flatten, public

    loader, prefix = Loader(piece.folder), _prefix(Path(piece.lab))
    names = public(vars(loader.load(piece.file)))
    if prefix and callable(function := names.get("facts")):
        with loader.running(lambda: Problem(piece.file, None, "")):
            if not isinstance(names := function(), dict):
                raise BadState(f"facts() must return a dict, not {type(names).__name__}.")
    show_warnings(piece.lab, loader.warnings)
    return dict(flatten(prefix, names)), Inputs(loader, piece.file, None).everything()


def _prefix(file: Path) -> str:
    match file.parts:
        case ("labs", name, _):
            return f"{name}."
        case ("workings", _):
            return f"{file.stem}."
    return ""
