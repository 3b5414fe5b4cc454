"""The cache beside a book. Any entry may be missing or damaged, and is then made again.

records/NAME                 a whole result, such as a lab's, and what it was made from
records/by-file/KIND/DIGEST  the same, of one file's facts or one page's cells
states/LAB/VERSION/blocks    states, for each recent version of what a lab computes
shards/RECORD/DIGEST         the shards that a lab's record refers to
steps/VARIANT/               the steps of the last draft or whole build, and their values
calls/RECORD/STAGE           which of a lab's charts were valid, their pictures, and its shards
templates/KEY                a compiled template
"""

import os
import pickle
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock

from lassobook.authors.installation import code_stamp, digest, installation_stats, library_stamp
from lassobook.authors.reads import Reads, Stamp, changed, is_followed, settled, stamp
from lassobook.compute.stored import Stored
from lassobook.config import Book
from lassobook.files import read_if_present

K = TypeVar("K")
T = TypeVar("T")


def locked(book: Book) -> BaseFileLock:
    """Hold this while using the cache. A second build of the book waits for the first."""
    book.cache.mkdir(parents=True, exist_ok=True)
    if not (ignore := book.cache.parent / ".gitignore").exists():
        ignore.write_bytes(b"*\n")
    return FileLock(book.cache / "lock", is_singleton=True)


def read_entry(path: Path) -> Any:
    """What `write_entry` stored, or None."""
    data = read_if_present(path) or b""
    body = memoryview(data)[32:]
    return pickle.loads(body) if _checksum(path, body) == data[:32] else None


def write_entry(path: Path, value: object) -> None:
    body = pickle.dumps(value)
    _write(path, _checksum(path, body) + body)


def _checksum(path: Path, body: bytes | memoryview) -> bytes:
    checksum = sha256(path.name.encode())
    checksum.update(body)
    return checksum.digest()


def _write(path: Path, data: bytes) -> None:
    """All or nothing. One temporary name will do, since a build holds the cache's lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(".partial")
    partial.write_bytes(data)
    partial.replace(path)


def store(folder: Path, data: bytes) -> Stored:
    name = sha256(data).hexdigest()
    if read_if_present(path := folder / name) != data:
        _write(path, data)
    return Stored(str(path), name, len(data))


def keep_only(folder: Path, names: Collection[str]) -> None:
    for path in folder.glob("*"):
        if path.name not in names:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def forget_results(book: Book) -> None:
    keep_only(book.cache, {"lock"})


@cache
def _engine_stamp(folder: Path) -> str:
    """Of our code and the libraries. They are read only if one of their files was touched."""
    stats, stamp = read_entry(folder / "engine") or ("", "")
    if stats != installation_stats():
        stamp = digest(code_stamp("**/*.py"), library_stamp())
        write_entry(folder / "engine", (installation_stats(), stamp))
    return stamp


class Record:
    """A result that holds until its reads and outputs, our code, a library or `key` change."""

    def __init__(self, book: Book, name: str, *key: object) -> None:
        self.book = book
        self.key = digest(_engine_stamp(book.cache), key)
        self.path = book.cache / "records" / name
        self.calls = book.cache / "calls" / name
        self.shards = book.cache / "shards" / name

    def recall(self, stamp: Stamp = stamp) -> Any:
        # The value is unpickled last: a record of another release may hold classes we lack.
        key, reads, stamps, value = read_entry(self.path) or (None, {}, {}, b"")
        holds = key == self.key and stamps == self._stamps() and is_followed(reads)
        return (
            pickle.loads(value)
            if holds and not any(changed(reads, self.book.folder, stamp))
            else None
        )

    def remember(self, value: object, reads: Reads) -> None:
        reads = settled(reads, self.book.folder)
        write_entry(self.path, (self.key, reads, self._stamps(), pickle.dumps(value)))

    def cached(self, make: Callable[[], tuple[T, Reads]]) -> T:
        value: T | None = self.recall()
        if value is None:
            value, reads = make()
            self.remember(value, reads)
        return value

    def packed(
        self, source: object, pack: Callable[[], Iterable[tuple[bytes, int]]]
    ) -> list[tuple[Stored, int]]:
        """The shards and their numbers of blocks. They are packed only for a new `source`."""
        key = digest(installation_stats(), source)
        known, shards = read_entry(self.calls / "shards") or (None, [])
        if known != (key, self._stamps()):
            shards = [(store(self.shards, data), blocks) for data, blocks in pack()]
            keep_only(self.shards, {shard.digest for shard, _ in shards})
            write_entry(self.calls / "shards", ((key, self._stamps()), shards))
        return shards

    def _stamps(self) -> str:
        """Tells cheaply whether the shards were touched. Publishing checks their digests."""
        if not self.shards.is_dir():
            return ""
        with os.scandir(self.shards) as entries:
            return digest(sorted((e.path, e.stat().st_size, e.stat().st_mtime_ns) for e in entries))


def recall_each(records: Mapping[K, Record]) -> dict[K, Any]:
    """A file that several have read is checked once."""
    once = cache(stamp)
    return {key: record.recall(once) for key, record in records.items()}
