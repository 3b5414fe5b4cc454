"""Which of a book's Python files are labs, which hold facts, and which are modules to import."""

import ast
import os
import re
from pathlib import Path

from lassobook.errors import ContentError, Problem
from lassobook.files import is_litter, read_if_present


def lab_files(folder: Path) -> dict[str, Path]:
    """By name, each labs/NAME/lab.py, and each labs/NAME.py that defines `lab`."""
    paths = [path for path in _python(folder / "labs") if not path[0].startswith("_")]
    alone = (folder / "labs" / path[0] for path in paths if len(path) == 1)
    labs = {file.stem: file for file in alone if _defines_lab(file)}
    for file in (folder.joinpath("labs", *path) for path in paths if path[1:] == ("lab.py",)):
        if (other := labs.setdefault(file.parent.name, file)) != file:
            message = f"the folder {other.stem}/ is a lab of this name too. Rename or remove one."
            raise ContentError(Problem(other, None, message))
    return {name: labs[name] for name in sorted(labs) if not is_litter(name)}


def fact_files(folder: Path) -> list[Path]:
    """facts.py, each labs/NAME/facts.py, and each workings/NAME.py unless facts.py gathers them."""
    main = read_if_present(folder / "facts.py")
    labs = sorted(path[0] for path in _python(folder / "labs") if path[1:] == ("lab.py",))
    files = [folder / "labs" / lab / "facts.py" for lab in labs if lab[0] not in "_."]
    if not re.search(rb"(?m)^\s*(?:from|import)\s.*\bworkings\b", main or b""):
        files += sorted(folder.glob("workings/[!_]*.py"))
    return [f for f in (folder / "facts.py", *files) if f.is_file() and not is_litter(f.name)]


def own_modules(folder: Path) -> set[str]:
    """The names for which `import` means the book's own, whatever is installed.

    Labs are not among them, so that a lab about random numbers can be called random.py.
    """
    paths = [*_python(folder), *_python(folder / "labs")]
    names = {"labs", *(path[0] if path[1:] else path[0].removesuffix(".py") for path in paths)}
    return set(filter(str.isidentifier, names)) - lab_files(folder).keys() - {"lassobook"}


def _python(folder: Path) -> list[tuple[str, ...]]:
    """The parts of each *.py and */*.py. Each build asks often, and `Path.glob` is slow."""
    found: list[tuple[str, ...]] = []
    for name in _names(str(folder)):
        found += [(name,)] * name.endswith(".py")
        found += [(name, inner) for inner in _names(f"{folder}/{name}") if inner.endswith(".py")]
    return found


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []


def _defines_lab(file: Path) -> bool:
    if is_litter(file.name):
        return False
    if re.search(rb"(?m)^lab\b", source := file.read_bytes()):
        return True
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return True  # Loading it reports the mistake.
    return any(isinstance(node, ast.Name) and node.id in ("lab", "Lab") for node in nodes)
