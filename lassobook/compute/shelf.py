"""The cached blocks of one version of a lab, end to end in one file.

A file for each would take a whole block of the disk, which is a hundred times a small state.
The file is only added to, and a later entry for a block replaces an earlier one. Each entry has a
checksum, and the file is cut at the first that is damaged or unfinished.
"""

import struct
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lassobook.authors.installation import digest
from lassobook.compute.cache import read_entry, write_entry
from lassobook.compute.grid import Block
from lassobook.files import stats_of

# The block's name, its number of states and its size. The states follow, and then the checksum.
_HEAD = struct.Struct("<10sBI")
_CHECKSUM_BYTES = 8


class Place(NamedTuple):
    """Of a block's entry in the file."""

    start: int = 0
    states: int = 0
    size: int = 0  # Of the packed states alone.


class Shelf:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries = 0

    def __reduce__(self) -> tuple[type["Shelf"], tuple[Path]]:
        return Shelf, (self.path,)

    @property
    def edition(self) -> object:
        """Changes whenever the states do."""
        return str(self.path), stats_of(str(self.path))

    def place(self, block: Block) -> Place:
        """It has no states if the block is not here."""
        return self._places.get(_name(block)) or Place()

    def entry(self, block: Block) -> tuple[int, bytes | None]:
        """How many of a block's states are cached, and those states."""
        if place := self._places.get(name := _name(block)):
            with suppress(FileNotFoundError), self.path.open("rb", buffering=0) as file:
                if _is_sound(entry := _read(file, place)) and entry.startswith(name):
                    return place.states, entry[_HEAD.size : -_CHECKSUM_BYTES]
            self.path.with_name("index").unlink(missing_ok=True)
        return 0, None

    def add(self, blocks: Iterable[tuple[Block, bytes]]) -> None:
        places, added = self._places, {}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            for block, packed in blocks:
                name, place = _name(block), Place(file.tell(), len(block.seeds), len(packed))
                entry, added[name] = _HEAD.pack(name, place.states, place.size) + packed, place
                file.write(entry + _checksum(entry))
        places.update(added)  # Only now, since other threads read while this one writes.
        self._entries += len(added)

    def tidy(self, blocks: Iterable[Block]) -> None:
        """Keep only these, once the other entries outnumber them."""
        places = [*filter(None, map(self._places.get, map(_name, blocks)))]
        if self._entries > 2 * len(places):
            partial = self.path.with_name(".partial")
            with self.path.open("rb") as old, partial.open("wb") as new:
                new.writelines(_read(old, place) for place in places)
            partial.replace(self.path)
            del self._places

    @cached_property
    def _places(self) -> dict[bytes, Place]:
        """Of each block's latest entry. Checking them all is slow, so they are noted."""
        index = self.path.with_name("index")
        stats, entries, rows = read_entry(index) or (False, 0, {})
        if stats == stats_of(str(self.path)):
            self._entries = entries
            return {name: Place(*row) for name, row in rows.items()}
        if places := self._checked():
            rows = {name: tuple(place) for name, place in places.items()}
            write_entry(index, (stats_of(str(self.path)), self._entries, rows))
        return places

    def _checked(self) -> dict[bytes, Place]:
        places, end, self._entries = {}, 0, 0
        with suppress(FileNotFoundError), self.path.open("r+b") as file:
            most = self.path.stat().st_size  # A damaged size must not ask for all the memory.
            while len(head := file.read(_HEAD.size)) == _HEAD.size:
                name, states, size = _HEAD.unpack(head)
                if not _is_sound(entry := head + file.read(min(size, most) + _CHECKSUM_BYTES)):
                    break
                places[name] = Place(end, states, size)
                end += len(entry)
                self._entries += 1
            if end < most:
                file.truncate(end)
        return places


def _read(file: BinaryIO, place: Place) -> bytes:
    file.seek(place.start)
    return file.read(_HEAD.size + place.size + _CHECKSUM_BYTES)


def _is_sound(entry: bytes) -> bool:
    return entry.endswith(_checksum(entry[:-_CHECKSUM_BYTES]))


def _checksum(entry: bytes) -> bytes:
    return sha256(entry).digest()[:_CHECKSUM_BYTES]


def _name(block: Block) -> bytes:
    return bytes.fromhex(digest(sorted(block.setting.items()), block.seeds.start)[:20])
