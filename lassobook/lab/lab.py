"""The lab itself: what to compute, and how to show it."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lassobook.errors import unknown
from lassobook.lab.charts import Chart
from lassobook.lab.controls import MOST_VALUES, Choice, Control, Cursor, built_in
from lassobook.lab.display import Answer, Events, Handoff, ModelAnswer, Readout, Say, Scenario
from lassobook.lab.place import Placed
from lassobook.lab.state import State


@dataclass
class Export(Placed):
    """The inputs of a state, for `lassobook export` and for each scenario's download.

    `inputs` takes the same arguments as `compute` and returns named arrays. `columns` names
    those with one entry, or row, for each observation; they make the CSV file. `recipe` is code
    shown beside a download, in which `$file` is its name and `$n` the value of the control `n`.
    `private` inputs are for the command alone, and no scenario gets a download.
    """

    inputs: Callable[..., Mapping[str, Any]]
    columns: Sequence[str]
    recipe: str = ""
    private: bool = False


@dataclass(kw_only=True)
class Lab(Placed):
    """A pure function from a setting and a seed to a state, and the way to show that state.

    `compute` takes each `Choice` by name. With `seeds`, it may also take `seed`, from 1, or
    `rng`, a numpy Generator made from it. `snippet` is code that reproduces what is on screen,
    in which `$n` is the current value of `n`. `reference` is what `lassobook verify` runs.
    """

    title: str
    compute: Callable[..., State]
    cursor: Cursor | None = None
    controls: Sequence[Control] = ()
    seeds: int | None = None
    seed_hint: str = ""
    seed_menu: bool = False
    charts: Sequence[Chart] = ()
    readouts: Sequence[Readout] = ()
    sentence: Sequence[Say] = ()
    scenarios: Sequence[Scenario] = ()
    events: Events | None = None
    handoffs: Sequence[Handoff] = ()
    snippet: str = ""
    export: Export | None = None
    answers: Sequence[Answer] = ()
    model_answers: Sequence[ModelAnswer] = ()
    reference: Callable[..., object] | None = None

    def __post_init__(self) -> None:
        self.seeds = built_in(self.seeds)
        if self.seeds is not None and not (type(self.seeds) is int and self.seeds >= 1):
            raise ValueError("seeds is how many there are: a whole number from 1")
        if (self.seeds or 0) > MOST_VALUES:
            raise ValueError(f"{self.seeds:,} seeds are too many. The limit is {MOST_VALUES:,}")
        if isinstance(self.sentence, str):
            self.sentence = [Say(self.sentence, place=self.place)]
        parts = {"controls": Control, "charts": Chart, "readouts": Readout, "sentence": Say}
        parts |= {"scenarios": Scenario, "answers": Answer, "handoffs": Handoff}
        parts |= {"model_answers": ModelAnswer}
        for part, kind in parts.items():
            if not isinstance(getattr(self, part), Sequence):
                raise TypeError(f"{part} takes a list, even of one: {part}=[...]")
            for item in getattr(self, part):
                if isinstance(item, Cursor):
                    raise TypeError(f"{part} cannot hold a Cursor. Pass it as cursor=")
                if not isinstance(item, kind):  # type: ignore[arg-type]
                    raise TypeError(f"{part} cannot hold a {type(item).__name__}")
        names = Counter(control.name for control in self.all_controls)
        if twice := [name for name, count in names.items() if count > 1]:
            raise ValueError(f'two controls are named "{twice[0]}"')
        names = Counter(chart.name for chart in self.charts if chart.name)
        if twice := [name for name, count in names.items() if count > 1]:
            raise ValueError(f'two charts are named "{twice[0]}"')
        self._check_arguments()

    @property
    def choices(self) -> list[Choice]:
        """The controls that span the grid of settings."""
        return [control for control in self.controls if isinstance(control, Choice)]

    @property
    def all_controls(self) -> list[Control]:
        """Every control in the order shown: cursor, choices, seed, then dials and toggles."""
        cursor = [self.cursor] if self.cursor else []
        seed = [_seed_control(self.seeds, self.seed_hint)] if self.seeds else []
        others = [control for control in self.controls if not isinstance(control, Choice)]
        return [*cursor, *self.choices, *seed, *others]

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.name: control.default for control in self.all_controls}

    def call(self, function: Callable[..., Any], setting: Mapping[str, Any], seed: int) -> Any:
        """Call `compute`, or a function with the same arguments, for one state."""
        wanted = _parameters(function)
        arguments = dict(setting)
        if self.seeds and ("seed" in wanted or ("**" in wanted and "rng" not in wanted)):
            arguments["seed"] = seed
        if self.seeds and "rng" in wanted:
            arguments["rng"] = np.random.default_rng(seed)
        return function(**arguments)

    def _check_arguments(self) -> None:
        wanted = _parameters(self.compute)
        choices = [choice.name for choice in self.choices]
        given = [*choices, *(["seed", "rng"] if self.seeds else [])]
        for name, required in wanted.items():
            if required and name in ("seed", "rng") and name not in given:
                raise TypeError(f'compute takes "{name}", so say how many seeds: seeds=20')
            if required and name not in given and name in self.defaults:
                raise TypeError(
                    f'compute cannot take "{name}", since only a Choice is computed for each '
                    "value. Make it a Choice or, for the cursor, return a Track"
                )
            if required and name not in given:
                raise TypeError(f"compute takes an {unknown('control', name, given)}")
        if "**" not in wanted and (left := [name for name in choices if name not in wanted]):
            raise TypeError(f'compute needs an argument for the control "{left[0]}"')


@lru_cache(maxsize=4)  # Making one takes time for each seed, and each state asks for it.
def _seed_control(seeds: int, hint: str) -> Choice:
    return Choice("seed", "Seed", range(1, seeds + 1), hint=hint)


@lru_cache(maxsize=32)
def _parameters(function: Callable[..., Any]) -> dict[str, bool]:
    """Each parameter's name, with `**` for a catch-all, and whether it must be given."""
    return {
        "**" if p.kind is p.VAR_KEYWORD else name: p.default is p.empty
        and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        for name, p in inspect.signature(function).parameters.items()
    }
