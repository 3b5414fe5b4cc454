"""A lab as frozen, plain data for the templates and the browser, so a prose edit loads no lab."""

import pickle
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from lassobook.compute.calls import digest_of
from lassobook.compute.stored import Stored
from lassobook.errors import Problem
from lassobook.frozen import frozen
from lassobook.text import PartWanted

if TYPE_CHECKING:
    from lassobook.exhibit.model import ControlModel
    from lassobook.exhibit.parts import Excerpt, Parts, Refusal


@frozen
class Outline:
    """What is known of a lab before its states are computed and its charts are drawn."""

    name: str
    title: str
    place: Problem  # Of the Lab.
    states: int
    factors: str  # The controls that multiply to its states.
    parts: "Parts"
    controls: Sequence["ControlModel"]  # Of the full grid, so that a draft checks links against it.
    downloads: Mapping[str, bytes]
    excerpts: Mapping[PartWanted, "Excerpt | Refusal"]

    @cached_property
    def digest(self) -> bytes:
        return digest_of(self)

    @property
    def handoffs(self) -> list[tuple[str, Problem]]:
        """The lab that each leads to, and where it is declared."""
        return [(handoff.lab, handoff.place) for handoff in self.parts.handoffs]


@frozen
class Display:
    """What only a page that shows the lab needs."""

    parts: "Parts"
    controls: Sequence["ControlModel"]
    excerpts: Mapping[PartWanted, "Excerpt | Refusal"]
    script: Markup  # The Model, as JSON.
    shard_index: Sequence[tuple[str, int]]  # As in the Model; excerpts share it.


@frozen
class Exhibit:
    """A finished lab. Every build reads this much of it, and its `Display` only when asked."""

    name: str
    title: str
    place: Problem
    states: int
    factors: str
    digest: bytes
    has_charts: bool
    handoffs: list[tuple[str, Problem]]
    downloads: Mapping[str, Stored]
    shards: Mapping[str, Stored]
    pickled: Stored

    @cached_property
    def display(self) -> Any:
        return pickle.loads(self.pickled.read())

    parts = property(attrgetter("display.parts"))
    controls = property(attrgetter("display.controls"))
    excerpts = property(attrgetter("display.excerpts"))
    script = property(attrgetter("display.script"))
    shard_index = property(attrgetter("display.shard_index"))
