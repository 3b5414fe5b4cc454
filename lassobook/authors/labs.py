"""Load a lab, and say where it went wrong."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lassobook.authors.inputs import Inputs
from lassobook.authors.layout import lab_files
from lassobook.authors.loader import Loader
from lassobook.errors import ContentError, Problem

if TYPE_CHECKING:
    from lassobook.lab import Lab


def at_state(setting: Mapping[str, Any], seed: object) -> str:
    """Such as " at n=20, seed=3", or "" for a lab's only state. `seed` is None without seeds."""
    chosen = setting if seed is None else {**setting, "seed": seed}
    where = ", ".join(f"{name}={value}" for name, value in chosen.items())
    return f" at {where}" if where else ""


@dataclass(frozen=True)
class Blame:
    """Where to point when a state of a lab goes wrong."""

    lab: str
    file: Path
    line: int
    has_seeds: bool

    def at(self, setting: Mapping[str, Any], seed: int | str, cause: str = "") -> Problem:
        where = at_state(setting, seed if self.has_seeds else None)
        return Problem(self.file, self.line, f'the lab "{self.lab}" failed{where}: {cause}')


@dataclass(frozen=True)
class LoadedLab:
    name: str
    lab: "Lab"
    loader: Loader
    inputs: Inputs
    blame: Blame


def load_lab(folder: Path, name: str) -> LoadedLab:
    from lassobook.lab import Lab

    file = lab_files(folder)[name]
    if not re.fullmatch(r"[\w -]+", name):
        message = "a lab's name goes into links. Use only letters, digits, spaces, - and _."
        raise ContentError(Problem(file, None, message))
    loader = Loader(folder)
    lab = getattr(loader.load(file), "lab", None)
    if not isinstance(lab, Lab):
        message = "there is no `lab = Lab(...)` here. If it is not a lab, start its name with _."
        raise ContentError(Problem(file, None, message))
    code, place = getattr(lab.compute, "__code__", None), lab.place
    if code and loader.owns(code.co_filename):
        place = Path(code.co_filename), code.co_firstlineno
    blame = Blame(name, *place, bool(lab.seeds))
    return LoadedLab(name, lab, loader, Inputs(loader, file, "lab"), blame)
