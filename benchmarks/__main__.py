"""Every benchmark in one run: `python -m benchmarks [NAME]...`. Use an otherwise idle machine."""

import argparse
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import authoring, browser, build, commands, length, search, solver
from benchmarks.report import print_table

NAMES = ["solver", "build", "browser", "authoring", "commands", "search", "length"]
SITES = ["chapter", "paths", "large"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
    parser.add_argument("--keep", type=Path, help="an empty folder in which to leave the sites")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}")
    wanted = set(arguments.names or NAMES)
    if wanted & {"browser", "commands"}:
        wanted.add("build")  # They use the sites that it makes.

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "scikit-learn", "mkdocs"))
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}, {libraries}")
    with TemporaryDirectory() as scratch:
        work = (arguments.keep or Path(scratch)).resolve()
        runs = {
            "solver": solver.run,
            "build": lambda: build.run(work),
            "browser": lambda: browser.run(*(work / name / "site" for name in SITES)),
            "authoring": authoring.run,
            "commands": lambda: commands.run(work / "chapter"),
            "search": search.run,
            "length": length.run,
        }
        for name in (name for name in NAMES if name in wanted):
            print(f"\n## {name.title()}\n", flush=True)
            print_table(runs[name]())


if __name__ == "__main__":
    main()
