"""Which of a book's Python files are labs, which hold facts, and which are modules to import."""

import ast
import re
from pathlib import Path

from lassobook.errors import ContentError, Problem
from lassobook.files import is_litter, read_if_present


def lab_files(folder: Path) -> dict[str, Path]:
    """By name, each labs/NAME/lab.py, and each labs/NAME.py that defines `lab`."""
    labs = {file.stem: file for file in folder.glob("labs/[!_]*.py") if _defines_lab(file)}
    for file in folder.glob("labs/[!_]*/lab.py"):
        if (other := labs.setdefault(file.parent.name, file)) != file:
            message = f"the folder {other.stem}/ is a lab of this name too. Rename or remove one."
            raise ContentError(Problem(other, None, message))
    return {name: labs[name] for name in sorted(labs) if not is_litter(name)}


def fact_files(folder: Path) -> list[Path]:
    """facts.py, each labs/NAME/facts.py, and each workings/NAME.py unless facts.py gathers them."""
    main = read_if_present(folder / "facts.py")
    files = [lab.with_name("facts.py") for lab in sorted(folder.glob("labs/[!_.]*/lab.py"))]
    if not re.search(rb"(?m)^\s*(?:from|import)\s.*\bworkings\b", main or b""):
        files += sorted(folder.glob("workings/[!_]*.py"))
    return [f for f in (folder / "facts.py", *files) if f.is_file() and not is_litter(f.name)]


def own_modules(folder: Path) -> set[str]:
    """The names for which `import` means the book's own, whatever is installed.

    Labs are not among them, so that a lab about random numbers can be called random.py.
    """
    files = [*folder.glob("*.py"), *folder.glob("labs/*.py")]
    packages = [*folder.glob("*/*.py"), *folder.glob("labs/*/*.py")]
    names = {file.stem for file in files} | {file.parent.name for file in packages} | {"labs"}
    return set(filter(str.isidentifier, names)) - lab_files(folder).keys() - {"lassobook"}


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
