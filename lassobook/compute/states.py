"""The states of a loaded lab: read them, test the cache's, and estimate what the rest will cost."""

import random
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from typing import Any

from lassobook.authors.installation import code_stamp, digest, library_stamp
from lassobook.authors.labs import LoadedLab
from lassobook.authors.reads import is_followed
from lassobook.codec.reading import Reading
from lassobook.codec.shards import pack_block, unpack_block
from lassobook.compute.calls import reuse
from lassobook.compute.grid import Block, Grid
from lassobook.compute.job import compute_blocks
from lassobook.compute.store import Store, folder_for
from lassobook.compute.work import Sample, Work
from lassobook.config import Book
from lassobook.formats import Formats
from lassobook.lab import Lab

# Our own code that decides what a state holds.
STATE_CODE = (
    *("stats/*.py", "verify/lasso.py", "formats.py", "compute/job.py", "codec/*.py"),
    *("lab/controls.py", "lab/lab.py", "lab/state.py"),
    *("analysis/*.py", "table/*.py"),
)
PROBES = 9
RECENT_READINGS = 32


def open_states(book: Book, loaded: LoadedLab, formats: Formats) -> "States":
    """The lab with those of its cached states that still hold."""
    cursor, code = loaded.lab.cursor, loaded.inputs.code.digest
    version = digest(
        code,
        cursor and (cursor.low, cursor.high, cursor.step, bool(cursor.exp)),
        bool(loaded.lab.seeds),
        code_stamp(*STATE_CODE),
        library_stamp(),
    )
    folder = folder_for(book.cache / "states" / loaded.name, version[:16], formats)
    store = Store(book, loaded.blame, code, folder, formats)
    store.open()
    states = States(loaded, store)
    if not is_followed(store.reads) and not states.still_hold():
        store.discard()
    return states


@dataclass(frozen=True)
class States:
    loaded: LoadedLab
    store: Store
    _recent: dict[str, Reading] = field(default_factory=dict, init=False, compare=False)

    @property
    def lab(self) -> Lab:
        return self.loaded.lab

    @property
    def book(self) -> Book:
        return self.store.book

    @cached_property
    def grid(self) -> Grid:
        return Grid.of(self.lab)

    def of(self, lab: Lab) -> "States":
        """The same lab's, on another grid."""
        return replace(self, loaded=replace(self.loaded, lab=lab))

    def reading(self, chosen: Mapping[str, Any]) -> Reading:
        """The state for these values of the controls, computed here if it is not cached."""
        if (name := repr(block := self._block(chosen))) not in self._recent:
            if len(self._recent) == RECENT_READINGS:
                self._recent.clear()
            self._recent[name] = Reading(self._state(block), self.lab.cursor)
        return self._recent[name]

    def still_hold(self) -> bool:
        """Compute a few of the cached states afresh, other ones each time, and compare."""
        cached = [
            (b, n)
            for b in self.grid.blocks()
            if (n := min(self.store.shelf.place(b).states, len(b.seeds)))
        ]
        started = time.perf_counter()
        for done, (block, count) in enumerate(random.sample(cached, min(PROBES, len(cached)))):
            if done > 2 and time.perf_counter() - started > 1:
                break
            alone, state = self._sample(
                replace(block, seeds=block.seeds[: random.randint(1, count)])
            )
            afresh = compute_blocks(self.loaded, [(alone, None)], self.store.formats)
            if afresh.blocks != [(alone, state)]:
                return False
        return True

    def estimate(self) -> Work:
        """Time a few of the missing states, which are then kept like any others."""
        short, known = reuse(digest(self.store.shelf.edition, self.grid), self._census)
        times, probes = list[float](), list[Block]()
        for block, count in random.Random(0).sample(short, min(PROBES, len(short))):
            probes.append(replace(block, seeds=block.seeds[: count + 1]))
            started = time.perf_counter()
            self._state(probes[-1])
            times.append(time.perf_counter() - started)
            if len(times) > 2 and sum(times) > 1:
                break
        missing = sum(len(block.seeds) - count for block, count in short) - len(times)
        states, most = [*map(self._state, probes)], self.grid.seeds  # Only seeds share a block.
        packed = [pack_block(states[i : i + most]) for i in range(0, len(states), most)]
        each = sum(map(len, packed)) / max(len(states), 1)
        size = (known + each * sum(len(block.seeds) for block, _ in short)) * 4 / 3
        # The quickest probe, or else the last, is computed again. It goes before the opening
        # state, so that a generator which both draw from gives them other numbers.
        slowest_first = sorted(zip(times, probes, strict=True), key=lambda t: -round(t[0], 1))
        again = [*(probe for _, probe in slowest_first[-1:]), self._block({})]
        samples = [*map(self._sample, again)]
        place, seconds = self.lab.problem(""), missing * median(times or [0])
        return Work(
            self.store, self.grid, place, missing, seconds, size, samples, self.loaded.inputs.code
        )

    def _census(self) -> tuple[list[tuple[Block, int]], float]:
        """The blocks that lack states, with how many each has; and the bytes of the others."""
        counts = [(block, *self.store.shelf.place(block)[1:]) for block in self.grid.blocks()]
        short = [(block, count) for block, count, _ in counts if count < len(block.seeds)]
        return short, sum(size * len(b.seeds) / n for b, n, size in counts if n >= len(b.seeds))

    def _block(self, chosen: Mapping[str, Any]) -> Block:
        return self.grid.block_up_to(self.lab.defaults | dict(chosen))

    def _sample(self, block: Block) -> Sample:
        return replace(block, seeds=block.seeds[-1:]), pack_block([self._state(block)])

    def _state(self, block: Block) -> bytes:
        """The last of a block's."""
        count, packed = self.store.shelf.entry(block)
        if packed is None or count < len(block.seeds):
            result = compute_blocks(self.loaded, [(block, packed)], self.store.formats)
            self.store.keep(result)
            packed = result.blocks[0][1]
        return unpack_block(packed)[len(block.seeds) - 1]
