"""What the last build left in an output folder. It holds times, so it lives in the cache."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from lassobook.compute.cache import read_entry, write_entry
from lassobook.compute.stored import Files, Stored, has_digest
from lassobook.files import read_if_present, stats_of

Digests = dict[str, str]


def digests_of(files: Files) -> Digests:
    return {
        name: file.digest if isinstance(file, Stored) else sha256(file).hexdigest()
        for name, file in files.items()
    }


class Receipt:
    """Spares reading the files that are untouched since, and stands in for a lost manifest."""

    def __init__(self, out: Path, cache: Path) -> None:
        self.out = out  # As it was typed, since a short path is quicker to look up.
        self.file = cache / "receipts" / sha256(bytes(out.resolve())).hexdigest()[:16]
        self.digests: Digests
        self.stats: dict[str, object]
        self.digests, self.stats = read_entry(self.file) or ({}, {})

    def lacking(self, wanted: Digests) -> list[str]:
        """The names under which the folder has no file with that digest."""
        lacking, saved, out = [], stats_of(str(self.file)), str(self.out)
        for name, digest in wanted.items():
            stats = stats_of(f"{out}/{name}")
            # An edit within the clock tick in which the receipt was saved would not show.
            if stats and saved and stats == self.stats.get(name) and stats[0] < saved[0]:
                is_there = self.digests[name] == digest
            else:
                is_there = has_digest(read_if_present(self.out / name), digest)
                self.stats[name] = stats
            if not is_there:
                lacking.append(name)
        return lacking

    def save(self, digests: Digests, written: Iterable[str]) -> None:
        self.stats |= {name: stats_of(f"{self.out}/{name}") for name in written}
        for name in self.stats.keys() - digests.keys():
            del self.stats[name]
        with suppress(OSError):  # The site is complete by now.
            write_entry(self.file, (digests, self.stats))
