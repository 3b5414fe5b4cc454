"""A job: some blocks of one lab, and all that a worker needs in order to compute them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from lassobook.authors import activity
from lassobook.authors.fingerprint import Fingerprint
from lassobook.authors.labs import LoadedLab, load_lab
from lassobook.authors.reads import Reads
from lassobook.codec.shards import pack_block, unpack_block
from lassobook.codec.writing import Kept, Writer
from lassobook.compute.grid import Block
from lassobook.errors import ContentError, Problem
from lassobook.formats import Formats

# Each block, with whichever of its first states the cache already has.
Blocks = Sequence[tuple[Block, bytes | None]]


@dataclass(frozen=True)
class Job:
    folder: Path
    lab: str
    # Differs from build to build, so that a worker which outlives one loads the lab afresh.
    build: str
    blocks: Blocks
    formats: Formats
    code: Fingerprint  # As the lab was planned.


@dataclass
class Result:
    lab: str
    code: str = ""  # The fingerprint of the code that ran.
    blocks: list[tuple[Block, bytes]] = field(default_factory=list)
    computed: int = 0
    reads: Reads = field(default_factory=dict)
    kept: set[Kept] = field(default_factory=set)
    problems: tuple[Problem, ...] = ()
    warnings: Mapping[tuple[str, str, int], str] = field(default_factory=dict)
    # Each list of names that a state had, with the first setting and seed to have it.
    names: dict[tuple[str, ...], tuple[Mapping[str, Any], int]] = field(default_factory=dict)


def run_job(job: Job) -> Result:
    loaded = load_once(job.folder, job.lab, job.build)
    loaded.inputs.take_up(job.code)
    return compute_blocks(loaded, job.blocks, job.formats)


@lru_cache(maxsize=2)
def load_once(folder: Path, name: str, build: str) -> LoadedLab:
    return load_lab(folder, name)


def compute_blocks(loaded: LoadedLab, blocks: Blocks, formats: Formats) -> Result:
    """Compute until done or until the lab fails. Blocks finished by then are kept."""
    lab, loader, blame = loaded.lab, loaded.loader, loaded.blame
    result = Result(loaded.name, loaded.inputs.code.digest, warnings=loader.warnings)
    setting, seed = blocks[0][0].setting, blocks[0][0].seeds[0]
    writer = Writer(lab.cursor, formats)
    try:
        with loader.running(lambda: blame.at(setting, seed)):
            for block, known in blocks:
                setting, states = block.setting, unpack_block(known) if known else []
                activity.announce(blame.at(setting, activity.SEED))
                for seed in block.seeds[len(states) :]:
                    activity.board.seed = seed
                    state = lab.call(lab.compute, setting, seed)
                    states.append(writer.write(state))
                    result.names.setdefault(tuple(writer.names), (setting, seed))
                    result.computed += 1
                result.blocks.append((block, pack_block(states)))
                result.reads = loaded.inputs.beyond_the_code()
    except ContentError as error:
        result.problems = error.problems
    result.kept = writer.kept
    return result
