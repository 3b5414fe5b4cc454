"""A site before it is written anywhere: each file's path, and its content."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from lassobook.errors import ContentError, Problem
from lassobook.files import read_if_present
from lassobook.frozen import frozen


class DamagedCache(ContentError):
    """Cache entries were damaged and are now gone, so that the next build computes them again."""


@frozen
class Stored:
    """A file that already lies in the cache. `digest` is the SHA-256 of its bytes, in hex."""

    path: str  # A site has thousands, and a Path is slow to unpickle.
    digest: str
    size: int

    def read(self) -> bytes:
        """The bytes that `digest` promises, or DamagedCache."""
        if has_digest(data := read_if_present(path := Path(self.path)), self.digest):
            return data or b""
        path.unlink(missing_ok=True)
        message = "this cache entry was damaged and has been removed. Build again to recompute it."
        raise DamagedCache(Problem(path, None, message))


# Keys are paths inside the site, with forward slashes and no percent-encoding.
Files = dict[str, bytes | Stored]


def content_of(file: bytes | Stored) -> bytes:
    return file.read() if isinstance(file, Stored) else file


def size_of(files: Mapping[str, bytes | Stored]) -> int:
    return sum(file.size if isinstance(file, Stored) else len(file) for file in files.values())


def has_digest(data: bytes | None, digest: str) -> bool:
    return data is not None and sha256(data).hexdigest() == digest
