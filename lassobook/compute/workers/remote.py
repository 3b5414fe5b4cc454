"""Run a job on a machine that has this package, but neither the book nor our disk."""

import multiprocessing
import os
import platform
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from lassobook import __version__
from lassobook.authors.installation import code_stamp
from lassobook.authors.reads import FOLDER, Reads, changed, described, is_inside
from lassobook.compute.job import Job, Result, run_job
from lassobook.compute.states import STATE_CODE
from lassobook.compute.workers.process import LabProcess, prepare
from lassobook.errors import ContentError, Problem
from lassobook.files import book_files

# Those whose version can change the bytes of a state, and the cluster's own.
LIBRARIES = (
    *("numpy", "scipy", "scikit-learn", "numba", "llvmlite"),
    *("orjson", "deflate", "distributed"),
)

# A worker's threads take turns at its one process, which serves a lab for as long as it can.
_turn = threading.Lock()
_process: LabProcess | None = None


class Mismatch(Exception):
    """Another machine's software is not ours. The message completes "the worker has …"."""


@cache
def versions() -> dict[str, str]:
    ours = f"{__version__} (code {code_stamp(*STATE_CODE)[:8]})"
    libraries = {name: version(name) for name in LIBRARIES}
    return {"lassobook": ours, "Python": platform.python_version().rpartition(".")[0], **libraries}


def check_versions(theirs: Mapping[str, str], ours: Mapping[str, str]) -> None:
    if names := [name for name in ours if theirs.get(name) != ours[name]]:
        raise Mismatch(", and ".join(f"{n} {theirs.get(n)}, not {ours[n]}" for n in names))


@dataclass(frozen=True)
class Parcel:
    """A book's files, and the versions that must run them."""

    files: Mapping[str, bytes] = field(compare=False, repr=False)
    versions: Mapping[str, str] = field(compare=False)
    name: str = field(default_factory=lambda: uuid4().hex)

    @staticmethod
    def of(folder: Path, read: Iterable[str]) -> "Parcel":
        """`read` adds files that labs are known to use, even hidden ones."""
        names = {file.relative_to(folder).as_posix() for file in book_files(folder)}
        names.update(filter(is_inside, read))
        files = {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}
        return Parcel(files, versions())

    def __sizeof__(self) -> int:
        return sum(map(len, self.files.values()))  # Dask plans transfers by this.


def run_remotely(job: Job, parcel: Parcel) -> tuple[Job, Result | ContentError]:
    """Run a job on a copy of the book, and report as if it had been the book itself."""
    global _process
    check_versions(versions(), parcel.versions)
    with _turn:
        copy, lab = Path(_unpack(parcel).name).resolve(), f"{job.lab} of {parcel.name}"
        if not (_process and _process.serves(lab)):
            multiprocessing.current_process().daemon = False  # Or it could start none.
            _process = LabProcess(lab, prepare(copy))
        result = _process.run(run_job, replace(job, folder=copy))
    if isinstance(result, ContentError):
        return job, ContentError(*(_moved(p, copy, job.folder) for p in result.problems))
    result.problems = tuple(_moved(problem, copy, job.folder) for problem in result.problems)
    # An outside path is also noted as seen from the book, which means nothing for a copy.
    twins = {os.path.relpath(name, copy) for _, name in result.reads if Path(name).is_absolute()}
    result.reads = {r: known for r, known in result.reads.items() if r[1] not in twins}
    return job, result


def outside(reads: Reads, folder: Path) -> list[Problem]:
    """A problem for each file that was read and is no part of the book."""
    message = (
        "a lab reads this from outside the book, and a cluster's workers get only the book. "
        "Keep it in the book's folder, and open it by a relative path."
    )
    strays = {
        Path(os.path.normpath(folder / name))
        for (kind, name), known in reads.items()
        if kind in ("file", "code", "listing") and known not in (None, FOLDER)
        if not is_inside(name)
    }
    return [Problem(stray, None, message) for stray in sorted(strays)]


def unlike_ours(reads: Reads, folder: Path) -> list[Problem]:
    """A problem for each file of the book that a worker did not find as it is here."""
    message = (
        "the cluster's copy of this is not the same. It has changed since the build began, or it "
        "was not sent, as empty or hidden folders are not."
    )
    files = {r: known for r, known in reads.items() if r[0] not in ("variable", "output")}
    return [Problem(described(read, folder)[0], None, message) for read in changed(files, folder)]


@lru_cache(maxsize=2)
def _unpack(parcel: Parcel) -> TemporaryDirectory[str]:
    """The folder goes when it leaves this cache, or when the worker ends."""
    folder = TemporaryDirectory(prefix="lassobook-")
    for name, data in parcel.files.items():
        file = Path(folder.name, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    return folder


def _moved(problem: Problem, copy: Path, book: Path) -> Problem:
    file = problem.file
    file = book / file.relative_to(copy) if file.is_relative_to(copy) else file
    return Problem(file, problem.line, problem.message.replace(str(copy), str(book)))
