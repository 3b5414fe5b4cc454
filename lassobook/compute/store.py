"""The cached states of one version of a lab. It holds none of the lab's code."""

import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lassobook.authors.installation import digest
from lassobook.authors.labs import Blame
from lassobook.authors.reads import WRITTEN, Reads, changed, described
from lassobook.codec.shards import pack_block, unpack_block
from lassobook.codec.writing import Kept
from lassobook.compute.cache import keep_only, read_entry, write_entry
from lassobook.compute.grid import Grid
from lassobook.compute.job import Result
from lassobook.compute.shelf import Shelf
from lassobook.compute.stored import DamagedCache
from lassobook.config import Book
from lassobook.errors import ContentError, Problem
from lassobook.formats import Formats

# More than one, so that undoing an edit finds its states still there.
VERSIONS_KEPT = 3


def folder_for(versions: Path, version: str, formats: Formats) -> Path:
    """Most formats change no state's bytes, so states that were stored for others may do."""
    suitable = (each for each in sorted(versions.glob(f"{version}-*")) if _suits(each, formats))
    own = digest(sorted((name, sorted(precisions)) for name, precisions in formats.items()))
    return next(suitable, versions / f"{version}-{own[:8]}")


def _suits(folder: Path, formats: Formats) -> bool:
    kept = read_entry(folder / "kept")
    return kept is not None and all(each.suits(formats) for each in kept)


@dataclass
class Store:
    book: Book
    blame: Blame
    code: str  # The fingerprint of the lab.
    folder: Path
    formats: Formats
    kept: set[Kept] | None = None
    reads: Reads = field(default_factory=dict)
    names: set[str] | None = None
    computed: int = 0
    warnings: dict[tuple[str, str, int], str] = field(default_factory=dict)

    def open(self) -> None:
        """Take up the states in the folder, unless something that they read has changed."""
        reads = read_entry(self.folder / "reads") if _suits(self.folder, self.formats) else None
        if reads is None or any(kind != "output" for kind, _ in changed(reads, self.book.folder)):
            self.discard()
        else:
            self.reads, self.names = reads, read_entry(self.folder / "names")
            self.kept = read_entry(self.folder / "kept")
        write_entry(self.folder / "reads", self.reads)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.reads, self.names, self.kept = {}, None, None
        self.shelf = Shelf(self.shelf.path)

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.folder / "blocks")

    def keep(self, result: Result) -> None:
        """Cache what a job finished, then raise its problems."""
        self.warnings = {**result.warnings, **self.warnings}
        if result.code != self.code:
            raise self._changed(self.blame.file, "the code of this lab")
        written = {name for kind, name in self.reads | result.reads if kind in WRITTEN}
        for read, known in result.reads.items():
            is_own_doing = read[1] in written or (written and read[0] in ("matches", "listing"))
            if self.reads.get(read, known) != known and not is_own_doing:
                raise self._changed(*described(read, self.book.folder))
        for names, (setting, seed) in result.names.items():
            self._check_names(set(names), setting, seed)
        if not result.reads.keys() <= self.reads.keys():
            self.reads = result.reads | self.reads
            write_entry(self.folder / "reads", self.reads)
        if self.kept is None or not result.kept <= self.kept:
            self.kept = result.kept.union(self.kept or ())
            write_entry(self.folder / "kept", self.kept)
        self.shelf.add(result.blocks)
        self.computed += result.computed
        if result.problems:
            raise ContentError(*result.problems)

    def blocks(self, grid: Grid) -> Iterator[bytes]:
        """Every block of the grid, in order."""
        for block in grid.blocks():
            count, packed = self.shelf.entry(block)
            if packed is None or count < len(block.seeds):
                message = "this part of the cache was lost. Build again to recompute it."
                raise DamagedCache(Problem(self.folder, None, message))
            is_exact = count == len(block.seeds)
            yield packed if is_exact else pack_block(unpack_block(packed)[: len(block.seeds)])

    def prune(self, whole: Grid | None) -> None:
        """Forget old versions and, once they outnumber the grid's, settings that have left it."""
        versions = sorted(self.folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime_ns)
        older = [version.name for version in versions if version != self.folder]
        keep_only(self.folder.parent, [self.folder.name, *older[: VERSIONS_KEPT - 1]])
        if whole:
            self.shelf.tidy(whole.blocks())

    def _check_names(self, names: set[str], setting: Mapping[str, Any], seed: int) -> None:
        """The page is checked against one state, and would show a gap for a name in another."""
        if self.names is None:
            self.names = names
            write_entry(self.folder / "names", names)
        if odd := sorted(names ^ self.names):
            has = "has" if odd[0] in names else "lacks"
            message = (
                f'this state {has} "{odd[0]}", unlike the others. Give every state the same '
                "names, with None or empty columns for what is not available."
            )
            raise ContentError(self.blame.at(setting, seed, message))

    def _changed(self, file: Path, what: str) -> ContentError:
        return ContentError(
            Problem(file, None, f"{what} changed while it was in use. Build again.")
        )
