"""What is left to compute of a lab."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import uuid4

from lassobook.authors.fingerprint import Fingerprint
from lassobook.compute.grid import Block, Grid
from lassobook.compute.job import Blocks, Job
from lassobook.compute.store import Store
from lassobook.errors import Problem

JOB_SECONDS = 0.5

# A block of one state, and that state as it was computed.
Sample = tuple[Block, bytes]


@dataclass(frozen=True)
class Work:
    store: Store
    grid: Grid
    place: Problem  # Of the Lab.
    missing: int
    seconds: float  # Of one core, for the missing states.
    size: float  # Published bytes, for all the states.
    samples: list[Sample]
    code: Fingerprint
    build: str = field(default_factory=lambda: uuid4().hex)

    @property
    def lab(self) -> str:
        return self.store.blame.lab

    def job(self, blocks: Blocks) -> Job:
        store = self.store
        return Job(store.book.folder, self.lab, self.build, blocks, store.formats, self.code)

    def jobs(self) -> Iterator[Job]:
        """The missing blocks, in batches long enough to be worth sending to a worker."""
        enough = JOB_SECONDS * self.missing / max(self.seconds, 1e-9)
        batch: list[tuple[Block, bytes | None]] = []
        for block in self.grid.blocks() if self.missing else ():
            if self.store.shelf.place(block).states < len(block.seeds):
                batch.append((block, self.store.shelf.entry(block)[1]))
            if batch and len(batch) * len(block.seeds) >= enough:
                yield self.job(batch)
                batch = []
        if batch:
            yield self.job(batch)
