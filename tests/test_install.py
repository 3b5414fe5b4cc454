"""What is installed is what is used. `.ci/wheels` checks that it all comes as wheels."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.running import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def modules_imported():
    for file in [*ROOT.glob("lassobook/**/*.py"), *ROOT.glob("content/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_dependencies_are_the_libraries_that_the_engine_and_the_chapter_import():
    of_books = [*ROOT.glob("content/*"), *ROOT.glob("lassobook/starter/*/*")]
    own = {
        "lassobook",
        *(path.name.partition(".")[0] for path in of_books),
        *sys.stdlib_module_names,
    }
    modules = {name.partition(".")[0] for name in modules_imported()} - own
    providers = packages_distributions()
    imported = {canonicalize_name(providers.get(module, [module])[0]) for module in modules}
    declared = {Requirement(line).name for line in PYPROJECT["project"]["dependencies"]}
    # The cluster's extra, and what comes with the matplotlib that an author's cell has imported.
    assert imported - {"dask", "distributed", "pillow"} == declared


def test_uv_and_pip_have_the_same_pins():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [line for line in lines if not line.startswith("#")]
    assert PYPROJECT["tool"]["uv"]["constraint-dependencies"] == pins, "run .ci/pin"
