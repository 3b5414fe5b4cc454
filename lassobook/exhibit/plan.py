"""What a build has to do about each lab: recall its exhibit, or make a new one."""

from typing import TYPE_CHECKING

from lassobook.authors.reads import Reads
from lassobook.compute.cache import Record
from lassobook.exhibit import Exhibit, Outline
from lassobook.frozen import frozen

if TYPE_CHECKING:
    from lassobook.compute.work import Work
    from lassobook.exhibit.model import Model


@frozen
class Plan:
    """A lab that has changed."""

    outline: Outline
    model: "Model"
    work: "Work"
    reads: Reads
    drawn: Outline | None = None  # With its pictures, if they are made already.


@frozen
class Plans:
    records: dict[str, Record]  # Of every lab, even one that has a mistake.
    recalled: dict[str, Exhibit]
    changed: dict[str, Plan]

    @property
    def names(self) -> list[str]:
        return list(self.records)

    @property
    def outlines(self) -> dict[str, Outline | Exhibit]:
        changed = {name: plan.outline for name, plan in self.changed.items()}
        return {n: each for n in self.records if (each := changed.get(n) or self.recalled.get(n))}

    @property
    def work(self) -> list["Work"]:
        return [plan.work for plan in self.changed.values()]
