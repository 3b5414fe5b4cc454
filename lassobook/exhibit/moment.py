"""A lab with every control at a known value: its opening, a scenario, or an answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from lassobook.codec.reading import Reading, Row
from lassobook.compute.states import States
from lassobook.errors import ContentError, unknown
from lassobook.exhibit.controls import control_named, describe_controls, read_value
from lassobook.exhibit.slots import check_backslashes, fill
from lassobook.lab import Lab
from lassobook.lab.controls import tidy
from lassobook.lab.place import Placed
from lassobook.text import inline, plain


@dataclass(frozen=True)
class Moment:
    """Its look-ups raise ValueError for a name that the state does not have."""

    states: States
    reading: Reading
    at: float | None
    controls: Row
    values: Row

    @property
    def macros(self) -> Mapping[str, str]:
        return self.states.book.macros

    def label(self, text: str) -> Markup:
        check_backslashes(text)
        return inline(text, self.macros)

    def plain(self, text: str) -> str:
        return plain(text, self.macros)

    def labelled(self, text: str) -> tuple[Markup, str]:
        """The fields of a `Labelled` part."""
        return self.label(text), self.plain(text)

    def withheld(self, text: str, needs: str | None) -> tuple[Markup, str, str | None, bool]:
        """The fields of a `Withheld` part."""
        return *self.labelled(text), needs, needs is not None and not self.value(needs)

    def text(self, template: str) -> Markup:
        return fill(template, self.values, self.macros)

    def value(self, name: str) -> Any:
        if name not in self.values:
            raise ValueError(unknown("value", name, self.values))
        return self.values[name]

    def track(self, name: str) -> str:
        if name not in (tracks := self.reading.tracks()):
            raise ValueError(unknown("track", name, tracks))
        return name

    def columns(self, dataset: str) -> list[str]:
        """Those of a table are known even while it has no rows."""
        if dataset in self.reading.tables:
            return list(self.reading.tables[dataset])
        table = dataset.removeprefix("curves:").rpartition(".")[0]
        return list(self.reading.tables.get(table, ()))

    def dataset(self, name: str) -> list[Row]:
        if name.startswith("curves:"):
            return self.reading.curves(self.track(name.removeprefix("curves:")))
        if name != "now" and name not in self.reading.tables:
            raise ValueError(unknown("table", name, self.reading.tables))
        return [self.values] if name == "now" else self.reading.rows(name, self.at)


def moment_at(states: States, setting: Mapping[str, Any], source: Placed) -> Moment:
    """The lab at `setting`, with other controls at their defaults. Mistakes are `source`'s."""
    return moment_of(states, completed(states.lab, setting, source), source)


def completed(lab: Lab, setting: Mapping[str, Any], source: Placed) -> Row:
    """A checked value for every control."""
    controls, chosen = describe_controls(lab), lab.defaults
    with source.blaming():
        for name, value in setting.items():
            chosen[name] = read_value(control_named(controls, name), str(tidy(value)))
    return chosen


def moment_of(states: States, chosen: Row, source: Placed) -> Moment:
    """The lab at a setting that is `completed`."""
    lab, reading = states.lab, states.reading(chosen)
    at = chosen[lab.cursor.name] if lab.cursor else None
    if lab.cursor and isinstance(at, str):
        target, at = at, reading.cursor_at(at)
        if at is None:
            raise ContentError(source.problem(f'the state has no number "{target}" to go to.'))
    chosen = chosen | reading.cursor_values(at)
    if clash := sorted({*reading.fields} & {*chosen} | {*reading.tables} & {"now"}):
        raise ContentError(lab.problem(f'the name "{clash[0]}" is taken. Rename it in the state.'))
    return Moment(states, reading, at, chosen, chosen | reading.values(at))
