"""A lab as frozen, plain data for the templates and the browser, so a prose edit loads no lab."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from markupsafe import Markup

from lassobook.compute.calls import digest_of
from lassobook.compute.stored import Stored
from lassobook.errors import Problem
from lassobook.exhibit.model import ControlModel
from lassobook.exhibit.parts import Excerpt, Parts, Refusal
from lassobook.frozen import frozen
from lassobook.text import PartWanted


@frozen
class Outline:
    """What is known of a lab before its states are computed and its charts are drawn."""

    name: str
    title: str
    place: Problem  # Of the Lab.
    states: int
    factors: str  # The controls that multiply to its states.
    parts: Parts
    controls: Sequence[ControlModel]  # Of the full grid, so that a draft checks links against it.
    downloads: Mapping[str, bytes]
    excerpts: Mapping[PartWanted, Excerpt | Refusal]

    @cached_property
    def digest(self) -> bytes:
        """Once asked for, it is pickled with the rest."""
        return digest_of(self)


@frozen
class Exhibit(Outline):
    script: Markup  # The Model, as JSON.
    shards: Mapping[str, Stored]
    shard_index: Sequence[tuple[str, int]]  # As in the Model; excerpts share it.
