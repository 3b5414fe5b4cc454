"""Run the cells of a page, in order and in one namespace. The process is theirs to change."""

import ast
import builtins
import random
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lassobook.authors import plots
from lassobook.authors.capture import Capture
from lassobook.authors.inputs import Inputs
from lassobook.authors.loader import Loader
from lassobook.authors.outputs import Cell, CellResult, Draw
from lassobook.authors.reads import Reads
from lassobook.authors.values import Changes
from lassobook.errors import Problem, Problems

# They only set up a notebook's window.
_IDLE_MAGIC = re.compile(
    r"%(?:matplotlib|config\s+InlineBackend|(?:re)?load_ext\s+autoreload|autoreload)\b.*"
)
_MAGIC_ADVICE = {
    r"[!%](?:uv |python3? -m )?(?:pip|conda)": "Remove it, and install that beside lassobook.",
    r"!|%%(?:ba)?sh": "Use subprocess.run, or do this once outside the book.",
    r"%|\?|[\w.]+\?+$": "Remove it, or write it in plain Python.",
}


def run_page(
    folder: Path, page: Path, cells: Sequence[Cell], draw: Draw
) -> tuple[list[CellResult], Reads]:
    loader, capture, changes = Loader(folder), Capture(draw), Changes()
    trees = _parse_all(page, cells)
    parsed = [ast.unparse(tree) for tree in trees if isinstance(tree, ast.Module)]
    names = vars(loader.main_module(page, "\n".join(parsed).encode()))
    vars(builtins)["display"] = capture.display
    _seed()
    results = []
    for cell, tree in zip(cells, trees, strict=True):
        blame = partial(Problem, page, cell.line, "this cell failed: ")
        with loader.running(blame), capture.capturing():
            try:
                if isinstance(tree, SyntaxError):
                    raise tree
                value = _execute(tree, page, names)
                capture.finish(None if re.search(r";\s*(#.*)?\Z", cell.code.rstrip()) else value)
            except Exception as error:
                if not cell.may_fail:
                    raise
                capture.fail(error)
            results.append(CellResult(capture.take(), changes.since_last(names)))
    for file in plots.settings_files(folder):
        loader.watch.note_path("file", file)
    return results, Inputs(loader, page, None, _transparent()).everything()


def _parse_all(page: Path, cells: Sequence[Cell]) -> list[ast.Module | SyntaxError]:
    """Raises every syntax error that no cell expects, before any cell has taken time."""
    trees, problems = [_parse(page, cell) for cell in cells], Problems()
    for cell, tree in zip(cells, trees, strict=True):
        if isinstance(tree, SyntaxError) and not cell.may_fail:
            problems.found.append(_syntax_problem(page, cell, tree))
    problems.check()
    return trees


def _parse(page: Path, cell: Cell) -> ast.Module | SyntaxError:
    """With the page's line numbers, so that tracebacks lead there."""
    lines = [""] * (cell.line - 1) + cell.code.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), page)
        except SyntaxError as error:
            index = min(error.lineno or cell.line, len(lines)) - 1
            if not _IDLE_MAGIC.fullmatch(lines[index]):
                error.text = lines[index]
                return error
            lines[index] = ""


def _syntax_problem(page: Path, cell: Cell, error: SyntaxError) -> Problem:
    line, text = error.lineno or cell.line, (error.text or "").strip()
    for pattern, advice in _MAGIC_ADVICE.items():
        if re.match(pattern, text):
            return Problem(page, line, f'"{text}" is for IPython, and cells are Python. {advice}')
    return Problem(page, line, f"{type(error).__name__}: {error.msg}")


def _execute(tree: ast.Module, page: Path, names: dict[str, Any]) -> object:
    """The value of the last statement, if it is an expression."""
    last = tree.body[-1] if tree.body else None
    body = tree.body[:-1] if isinstance(last, ast.Expr) else tree.body
    exec(compile(ast.Module(body, []), page, "exec", dont_inherit=True), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), page, "eval", dont_inherit=True), names)
    return None


def _seed() -> None:
    """So that a page that names no seed is the same in every build, `default_rng()` included."""
    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits


def _transparent() -> set[str]:
    """These open files where Python can see it, unless pandas has called on a reader in C."""
    in_c = {"pyarrow.parquet", "pyarrow.dataset", "tables"} & sys.modules.keys()
    libraries = {"matplotlib", "mpl_toolkits", "patsy", "seaborn", "statsmodels", "tqdm"}
    return libraries if in_c else libraries | {"pandas"}
