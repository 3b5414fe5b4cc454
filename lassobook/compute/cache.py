"""The cache beside a book. Any entry may be missing or damaged, and is then made again.

records/NAME                 a whole result, such as a lab's, and what it was made from
records/by-file/KIND/DIGEST  the same, of one file's facts or one page's cells
states/LAB/VERSION/blocks    states, for each recent version of what a lab computes
shards/RECORD/DIGEST         the shards that a lab's record refers to
steps/VARIANT/               the steps of the last draft or whole build, and their values
calls/RECORD/STAGE           which of a lab's charts were valid, their pictures, and its shards
calls/RECORD/parts/DIGEST    the large parts of its exhibit
patterns                     compiled regular expressions
templates/KEY                a compiled template
"""

import pickle
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from locket import lock_file

from lassobook.authors.installation import code_stamp, digest, installation_stats, library_stamp
from lassobook.authors.reads import Reads, Stamp, changed, is_followed, settled, stamp
from lassobook.compute.stored import Stored
from lassobook.config import Book
from lassobook.files import read_if_present, stats_of

K = TypeVar("K")
T = TypeVar("T")


def locked(book: Book) -> AbstractContextManager[object]:
    """Hold this while using the cache. A second build of the book waits for the first."""
    book.cache.mkdir(parents=True, exist_ok=True)
    if not (ignore := book.cache.parent / ".gitignore").exists():
        ignore.write_bytes(b"*\n")
    return cast(AbstractContextManager[object], lock_file(book.cache / "lock"))


def read_entry(path: Path, key: str = "") -> Any:
    """What `write_entry` stored under this `key`, or None.

    No other is even unpickled: one of another release may hold classes that we lack.
    """
    data = read_if_present(path) or b""
    body = memoryview(data)[32:]
    return pickle.loads(body) if _checksum(path, key, body) == data[:32] else None


def write_entry(path: Path, value: object, key: str = "") -> None:
    body = pickle.dumps(value)
    _write(path, _checksum(path, key, body) + body)


def _checksum(path: Path, key: str, body: bytes | memoryview) -> bytes:
    checksum = sha256((path.name + key).encode())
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


def forget_shards(book: Book) -> None:
    keep_only(book.cache / "shards", ())


@cache
def _engine_stamp(folder: Path) -> str:
    """Of our code and the libraries. They are read only if one of their files was touched."""
    stamp: str | None = read_entry(folder / "engine", installation_stats())
    if stamp is None:
        stamp = digest(code_stamp("**/*.py"), library_stamp())
        write_entry(folder / "engine", stamp, installation_stats())
    return stamp


class Record:
    """A result that holds until its reads and outputs, our code, a library or `key` change."""

    def __init__(self, book: Book, name: str, *key: object) -> None:
        self.book = book
        self.key = digest(_engine_stamp(book.cache), key)
        self.path = book.cache / "records" / name
        self.calls = book.cache / "calls" / name
        self.shards = book.cache / "shards" / name
        self.parts = self.calls / "parts"

    def recall(self, stamp: Stamp = stamp) -> Any:
        reads, stored, value = read_entry(self.path, self.key) or ({}, None, b"")
        holds = stored == _stats(self.shards, self.parts) and is_followed(reads)
        if holds and not any(changed(reads, self.book.folder, stamp)):
            return pickle.loads(value)
        return None

    def remember(self, value: object, reads: Reads) -> None:
        reads = settled(reads, self.book.folder)
        stored = _stats(self.shards, self.parts)
        write_entry(self.path, (reads, stored, pickle.dumps(value)), self.key)

    def cached(self, make: Callable[[], tuple[T, Reads]]) -> T:
        value: T | None = self.recall()
        if value is None:
            value, reads = make()
            self.remember(value, reads)
        return value

    def keep(self, files: Iterable[bytes]) -> list[Stored]:
        """For the large parts of the value, which not every build has to read."""
        kept = [store(self.parts, data) for data in files]
        keep_only(self.parts, {each.digest for each in kept})
        return kept

    def packed(
        self, source: object, pack: Callable[[], Iterable[tuple[bytes, int]]]
    ) -> list[tuple[Stored, int]]:
        """The shards and their numbers of blocks. They are packed only for a new `source`."""
        key = digest(installation_stats(), source)
        known, shards = read_entry(self.calls / "shards", key) or (None, [])
        if known != _stats(self.shards):
            shards = [(store(self.shards, data), blocks) for data, blocks in pack()]
            keep_only(self.shards, {shard.digest for shard, _ in shards})
            write_entry(self.calls / "shards", (_stats(self.shards), shards), key)
        return shards


def _stats(*folders: Path) -> list[object]:
    """Changes when a stored file comes or goes. One that is damaged goes when it is read."""
    return [(folder, stats) for folder in map(str, folders) if (stats := stats_of(folder))]


def recall_each(records: Mapping[K, Record]) -> dict[K, Any]:
    """A file that several have read is checked once."""
    once = cache(stamp)
    return {key: record.recall(once) for key, record in records.items()}
