"""What a build has to do about each lab: recall its exhibit, or make a new one."""

from typing import TYPE_CHECKING

from lassobook.authors.reads import Reads
from lassobook.compute.cache import Record
from lassobook.exhibit import Exhibit, Outline
from lassobook.exhibit.model import Model
from lassobook.frozen import frozen

if TYPE_CHECKING:
    from lassobook.compute.work import Work


@frozen
class Plan:
    """A lab that has changed."""

    outline: Outline
    model: Model
    work: "Work"
    reads: Reads


@frozen
class Plans:
    records: dict[str, Record]  # Of every lab, even one that has a mistake.
    recalled: dict[str, Exhibit]
    changed: dict[str, Plan]

    @property
    def names(self) -> list[str]:
        return list(self.records)

    @property
    def outlines(self) -> dict[str, Outline]:
        changed = {name: plan.outline for name, plan in self.changed.items()}
        return dict(sorted({**self.recalled, **changed}.items()))

    @property
    def work(self) -> list["Work"]:
        return [plan.work for plan in self.changed.values()]
