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
        self.edition: str
        self.base: dict[str, T]
        self.edition, self.base = read_entry(folder / "base", key) or ("none", {})
        changed, gone = read_entry(folder / "changes", self.edition) or ({}, ())
        self.last: dict[str, T] = self.base | changed
        for name in gone:
            del self.last[name]

    def save(self, table: dict[str, T]) -> None:
        changed = {name: row for name, row in table.items() if self.base.get(name) != row}
        gone = self.base.keys() - table.keys()
        if 4 * (len(changed) + len(gone)) < len(table):
            write_entry(self.folder / "changes", (changed, gone), self.edition)
        else:
            write_entry(self.folder / "base", (os.urandom(16).hex(), table), self.key)
