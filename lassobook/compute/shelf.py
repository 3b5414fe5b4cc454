"""The cached blocks of one version of a lab, end to end in one file.

A file for each would take a whole block of the disk, which is a hundred times a small state.
The file is only added to, and a later entry for a block replaces an earlier one. Each entry has a
checksum, and the file is cut at the first that is damaged or unfinished.
"""

import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from lassobook.authors.installation import digest
from lassobook.compute.grid import Block

# The block's name, its number of states and its size. The states follow, and then the checksum.
_HEAD = struct.Struct("<10sBI")
_CHECKSUM_BYTES = 8


class Shelf:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries = 0

    def __reduce__(self) -> tuple[type["Shelf"], tuple[Path]]:
        return Shelf, (self.path,)

    def entry(self, block: Block) -> tuple[int, bytes | None]:
        """How many of a block's states are cached, and those states."""
        if (place := self._places.get(name := _name(block))) is not None:
            with suppress(FileNotFoundError), self.path.open("rb") as file:
                if (entry := _read(file, place)).startswith(name):
                    return _HEAD.unpack_from(entry)[1], entry[_HEAD.size : -_CHECKSUM_BYTES]
        return 0, None

    def add(self, blocks: Iterable[tuple[Block, bytes]]) -> None:
        places, added = self._places, {}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            for block, packed in blocks:
                added[name := _name(block)] = file.tell()
                entry = _HEAD.pack(name, len(block.seeds), len(packed)) + packed
                file.write(entry + _checksum(entry))
        places.update(added)  # Only now, since other threads read while this one writes.
        self._entries += len(added)

    def tidy(self, blocks: Iterable[Block]) -> None:
        """Keep only these, once the other entries outnumber them."""
        places = [self._places[name] for name in map(_name, blocks) if name in self._places]
        if self._entries > 2 * len(places):
            partial = self.path.with_name(".partial")
            with self.path.open("rb") as old, partial.open("wb") as new:
                new.writelines(_read(old, place) for place in places)
            partial.replace(self.path)
            del self._places

    @cached_property
    def _places(self) -> dict[bytes, int]:
        """Where each block's latest entry starts."""
        places, end, self._entries = {}, 0, 0
        with suppress(FileNotFoundError), self.path.open("r+b") as file:
            while entry := _read(file, end):
                places[_HEAD.unpack_from(entry)[0]] = end
                end += len(entry)
                self._entries += 1
            file.truncate(end)
        return places


def _read(file: BinaryIO, place: int) -> bytes:
    """The entry that starts there, or nothing if it is not sound."""
    file.seek(place)
    if len(head := file.read(_HEAD.size)) < _HEAD.size:
        return b""
    entry = head + file.read(min(_HEAD.unpack(head)[2], os.fstat(file.fileno()).st_size))
    return entry + checksum if (checksum := _checksum(entry)) == file.read(len(checksum)) else b""


def _checksum(entry: bytes) -> bytes:
    return sha256(entry).digest()[:_CHECKSUM_BYTES]


def _name(block: Block) -> bytes:
    return bytes.fromhex(digest(sorted(block.setting.items()), block.seeds.start)[:20])
