"""Imports run one way, and the engine and the statistics know nothing of each other."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in (ROOT / "lassobook").rglob("*.py")
    if "starter" not in file.relative_to(ROOT).parts
}
# Each part may import only those after it. The last is the package's own __init__.py.
ORDER = [
    *[
        "__main__",
        "cli",
        "commands",
        "analysis",
        "table",
        "verify",
        "pipeline",
        "site",
        "exhibit",
        "text",
        "compute",
    ],
    *["codec", "authors", "lab", "config", "formats", "languages", "files", "errors"],
    *["frozen", "patching", "stats", ""],
]


def imported_by(source, package):
    """The modules of lassobook that a module imports, at its top or inside a function."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            members = (f"{module}.{alias.name}" for alias in node.names)
            names |= {member if member in FILES else module for member in members}
    return names & FILES.keys()


IMPORTS = {
    name: imported_by(file.read_bytes(), ".".join(file.relative_to(ROOT).parts[:-1]))
    for name, file in FILES.items()
}


def part_of(module):
    return f"{module}.".split(".")[1]


def between_parts():
    pairs = {(part_of(name), part_of(other)) for name in IMPORTS for other in IMPORTS[name]}
    return {(part, other) for part, other in pairs if part != other}


def test_every_way_of_writing_an_import_is_seen():
    source = "import lassobook.cli\nfrom lassobook import files\ndef f():\n    from ..text import x"
    found = imported_by(source, "lassobook.lab")
    assert found == {"lassobook.cli", "lassobook.files", "lassobook.text"}
    assert ("cli", "pipeline") in between_parts()


def test_no_modules_import_each_other_in_a_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == FILES.keys()


def test_no_import_runs_upward():
    assert [(a, b) for a, b in between_parts() if ORDER.index(a) > ORDER.index(b)] == []


def test_the_engine_imports_neither_the_statistics_nor_the_analysis():
    importers = {part for part, imported in between_parts() if imported in ("stats", "analysis")}
    assert importers == {"analysis", "verify"}
