"""A large table of which each build changes little. It is kept as a base, and what differs."""

import os
from pathlib import Path
from typing import Generic, TypeVar

from lassobook.compute.cache import read_entry, write_entry

T = TypeVar("T")


class Journal(Generic[T]):
    """`last` is the table as some build saved it under this `key`, or else empty."""

    def __init__(self, folder: Path, key: str) -> None:
        self.folder, self.key = folder, key
        noted, edition, base = read_entry(folder / "base") or ("", b"", {})
        self.edition: bytes = edition
        self.base: dict[str, T] = base if noted == key else {}
        self.last = dict(self.base)
        since, changed, gone = read_entry(folder / "changes") or (None, {}, ())
        if self.base and since == edition:
            self.last |= changed
            for name in gone:
                del self.last[name]

    def save(self, table: dict[str, T]) -> None:
        changed = {name: row for name, row in table.items() if self.base.get(name) != row}
        gone = self.base.keys() - table.keys()
        if 4 * (len(changed) + len(gone)) < len(table):
            write_entry(self.folder / "changes", (self.edition, changed, gone))
        else:
            write_entry(self.folder / "base", (self.key, os.urandom(16), table))
