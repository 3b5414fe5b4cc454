"""Verify a site: read every shard, and send a sample of its states to each lab's reference."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from itertools import count
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from lassobook.authors.layout import lab_files
from lassobook.compute.grid import Block
from lassobook.compute.options import Options
from lassobook.compute.progress import progress_bar
from lassobook.compute.workers.pool import Request, in_processes, results_of
from lassobook.compute.workers.process import start_server
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems
from lassobook.verify.published_lab import UNREADABLE, Damaged, PublishedLab, Shard, published_names
from lassobook.verify.report import Findings, Report, state_name
from lassobook.verify.task import Task, Terms, run_task, state_in, terms_of

F = TypeVar("F", bound=Callable[..., object])

# The size of a task, in ordinary states.
TASK_WEIGHT = 20
# Imported once for all workers, if the book has these words. Each would take a second over it.
REFERENCES = {"sklearn.linear_model": b"sklearn|lassobook.analysis"}


def weight(states: float) -> Callable[[F], F]:
    """Say that a reference check costs as much as so many ordinary ones, to sample it less."""
    if not 0 < states < math.inf:
        raise ValueError(f"a weight is a positive number, not {states}")

    def declare(reference: F) -> F:
        vars(reference)["weight"] = states
        return reference

    return declare


def verify(book: Book, site: Path, sample: int | None, jobs: int | None) -> Report:
    """Check `sample` states of each lab, or all. Only the book's code and the site are read."""
    if not (site / "index.html").is_file():
        raise ContentError(Problem(site, None, "there is no site here. Build it, or give --site."))
    start_server(book.folder, REFERENCES)
    workers = Options(jobs=jobs).workers
    requests = [Request(book, name) for name in lab_files(book.folder)]
    labs = results_of(terms_of, requests, book, workers, problems := Problems())
    problems.check()
    findings = {name: Findings(name, lab.has_reference) for name, lab in labs.items()}
    for name in sorted(published_names(site) - labs.keys()):
        findings[name] = Findings(name, faults=[f"{name}: the site has this lab, but not the book"])
    plans = []
    for name, lab in labs.items():
        try:
            plans.append(_Plan(lab, PublishedLab(site, name, lab.controls), sample, findings[name]))
        except Damaged as damage:
            findings[name].faults.append(f"{name}: {damage}")
    _carry_out(plans, book, workers)
    return Report(list(findings.values()))


def _carry_out(plans: list["_Plan"], book: Book, workers: int) -> None:
    # The longest first, or one worker would finish alone.
    tasks = (
        task for plan in sorted(plans, key=lambda p: -p.weight) for task in plan.tasks(book.folder)
    )
    findings = {plan.published.name: plan.findings for plan in plans}
    states = sum(len(plan.chosen) for plan in plans)
    with (
        in_processes(run_task, [tasks], book, workers, timed=False) as results,
        progress_bar(states) as advance,
    ):
        for task, result in results:
            if isinstance(result, ContentError):
                result = Findings(task.lab, faults=[str(result)])
            findings[task.lab].add(result)
            advance(task.lab, result.checked)


class _Plan:
    """The states of one lab to check, numbered in the order of its grid."""

    def __init__(
        self, lab: Terms, published: PublishedLab, sample: int | None, findings: Findings
    ) -> None:
        self.lab, self.published, self.findings = lab, published, findings
        findings.states, findings.shards = published.grid.states, len(published.index)
        self.weight = lab.weight
        self.chosen: Collection[int] = range(findings.states if lab.has_reference else 0)
        if sample and (size := math.ceil(sample / self.weight)) < len(self.chosen):
            self.chosen = set(random.Random(published.name).sample(range(findings.states), size))

    def tasks(self, folder: Path) -> Iterator[Task]:
        run, size = uuid4().hex, math.ceil(TASK_WEIGHT / self.weight)
        batch, room = [], size
        for block, packed, seeds in self._blocks():
            while seeds:
                taken, seeds = seeds[:room], seeds[room:]
                batch.append((block, packed, taken))
                if not (room := room - len(taken)):
                    yield Task(folder, self.published.name, run, batch, self.published.formats)
                    batch, room = [], size
        if batch:
            yield Task(folder, self.published.name, run, batch, self.published.formats)

    def _blocks(self) -> Iterator[tuple[Block, bytes, list[int]]]:
        """Each sound block with its chosen seeds. A damaged shard is a fault, chosen or not."""
        numbers = count()
        for shard in self.published.shards():
            seeds = [[s for s in b.seeds if next(numbers) in self.chosen] for b in shard.blocks]
            try:
                packed = shard.read()
            except Damaged as damage:
                self._lost(shard, damage)
                continue
            for block, data, chosen in zip(shard.blocks, packed, seeds, strict=True):
                self._check_opening(block, data)
                yield block, data, chosen

    def _lost(self, shard: Shard, damage: Damaged) -> None:
        first, others = shard.blocks[0], sum(len(block.seeds) for block in shard.blocks) - 1
        more = f", and the {others:,} after it" if others else ""
        self.findings.faults.append(f"{self._name(first, first.seeds[0])}{more}: {damage}")

    def _check_opening(self, block: Block, packed: bytes) -> None:
        """The page carries a copy of the state that it opens on."""
        opening = self.published.opening
        if block.setting != opening.setting or (seed := opening.seeds[-1]) not in block.seeds:
            return
        try:
            same = state_in(block, packed, seed) == self.published.opening_state
        except UNREADABLE:
            same = False
        if not same:
            self.findings.faults.append(
                f"{self._name(block, seed)}: {self.published.page} and its shard disagree"
            )

    def _name(self, block: Block, seed: int) -> str:
        return state_name(self.published.name, block.setting, seed if self.lab.has_seeds else None)
