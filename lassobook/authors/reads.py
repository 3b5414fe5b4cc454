"""What an author's code depended on, and whether that is still as it was."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from itertools import filterfalse
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import Literal

from lassobook.authors.installation import digest
from lassobook.files import book_files, is_litter, read_if_present

# file        its bytes; or that it is a folder, or missing
# module      the same, of a file that Python imported
# code        the syntax of a module and of what it imports
# exists      only whether it is there
# listing     the names in a folder
# matches     the names that fit a pattern, or one of the SUFFIXES below
# variable    one of the environment, or all of them for "*"
# output      a file of the book that the code wrote, and must write again if it is lost
# log         any other file that it wrote or added to
# unfollowed  something whose inputs cannot be seen, such as another process
Kind = Literal[
    "file",
    "module",
    "code",
    "exists",
    "listing",
    "matches",
    "variable",
    "output",
    "log",
    "unfollowed",
]
# The stamp of each thing, by its kind and its name. A path is relative to the book if it can be.
Reads = dict[tuple[Kind, str], str | None]
Stamp = Callable[[Kind, str, Path], str | None]

WRITTEN: tuple[Kind, ...] = ("output", "log")
FOLDER = "folder"
_DATA = ".arrow .csv .db .duckdb .feather .h5 .hdf5 .json .jsonl .mat .nc .ndjson .parquet .sqlite"
SUFFIXES = {"<data>": f"{_DATA} .sqlite3 .tsv .xls .xlsx".split(), "<modules>": [".py"]}


def stamp(kind: Kind, name: str, folder: Path) -> str | None:
    """What changes when the thing does. None is for one that is missing."""
    match kind:
        case "variable":
            value = sorted(os.environ) if name == "*" else os.environ.get(name)
            return None if value is None else digest(value)
        case "matches":
            return digest(sorted(os.path.relpath(file, folder) for file in matching(name, folder)))
        case "log" | "unfollowed":
            return ""
        case "code":
            from lassobook.authors.fingerprint import fingerprint

            if not (path := folder / name).is_file():
                return None
            return fingerprint(path, None, folder, read_if_present).digest
    try:
        return _stamp_of_path(kind, folder / name)
    except (OSError, ValueError):
        return None


def _stamp_of_path(kind: Kind, path: Path) -> str:
    if S_ISDIR(mode := path.stat().st_mode):
        names = {child.name for child in path.iterdir()} if kind == "listing" else None
        return FOLDER if names is None else digest(sorted(filterfalse(is_litter, names)))
    if kind == "exists" or not S_ISREG(mode):  # Opening a pipe would wait for ever.
        return "there"
    checksum = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(1 << 16):
            checksum.update(chunk)
    return checksum.hexdigest()


def matching(pattern: str, folder: Path) -> Iterator[Path]:
    if pattern in SUFFIXES:
        return (file for file in book_files(folder) if file.suffix.lower() in SUFFIXES[pattern])
    anchor = Path(pattern).anchor
    return (folder / anchor).glob(pattern.removeprefix(anchor))


def changed(
    reads: Mapping[tuple[Kind, str], str | None], folder: Path, stamp: Stamp = stamp
) -> Iterator[tuple[Kind, str]]:
    return (read for read, known in reads.items() if stamp(*read, folder) != known)


def settled(reads: Reads, folder: Path) -> Reads:
    """For a whole result: with its outputs as they now are, and code by its bytes, for speed."""
    now = dict(reads)
    for kind, name in reads:
        if kind == "output":
            now[kind, name] = stamp(kind, name, folder)
        elif kind == "code":
            is_read = ("module", name) in now
            now.setdefault(("module", name), stamp("module", name, folder))
            if is_read or stamp(kind, name, folder) == reads[kind, name]:
                del now[kind, name]
    return now


def is_followed(reads: Reads) -> bool:
    return all(kind != "unfollowed" for kind, _ in reads)


def is_inside(name: str) -> bool:
    return not Path(name).is_absolute() and Path(os.path.normpath(name)).parts[:1] != ("..",)


def described(read: tuple[Kind, str], folder: Path) -> tuple[Path, str]:
    """Where to point to something that was read, and what to call it."""
    kind, name = read
    if kind in ("variable", "matches"):
        return folder, f"the variable {name}" if kind == "variable" else "the list of files here"
    return folder / name, "this folder" if kind == "listing" else "this file"
