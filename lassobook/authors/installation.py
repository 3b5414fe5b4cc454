"""What is installed rather than written by the author, and how to tell that it has changed."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from lassobook.files import PACKAGE, read_if_present, stats_of

# By a module's own path, which is the one that tracebacks show even behind a symbolic link.
_STANDARD_LIBRARY = Path(hashlib.__file__).parent


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def is_installed(path: Path, book: Path) -> bool:
    """Whether a file belongs to Python, to a library or to this package."""
    homes = _homes(os.environ.get("PYTHONPATH", ""))
    if path.is_relative_to(book):  # A book may lie in an environment, and one in a book.
        path, homes = path.relative_to(book), set()
    in_environment = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_environment or not homes.isdisjoint([path, *path.parents])


@cache
def _homes(python_path: str) -> set[Path]:
    """With what `pip install --target` put on PYTHONPATH, where an author's modules may lie too."""
    return {_STANDARD_LIBRARY, _STANDARD_LIBRARY.resolve(), PACKAGE} | {
        record.parents[1] / line.partition(",")[0].partition("/")[0]
        for entry in filter(None, python_path.split(os.pathsep))
        for record in Path(entry).absolute().glob("*.dist-info/RECORD")
        for line in record.read_text(encoding="utf-8").split("\n")
        if line and not line.startswith((".", "/"))
    }


@cache
def code_stamp(*patterns: str) -> str:
    """The digest of part of this package. The files are read, so nothing is imported."""
    files = sorted(file for pattern in patterns for file in PACKAGE.glob(pattern))
    return digest([hashlib.sha256(file.read_bytes()).digest() for file in files])


def library_stamp() -> str:
    """Python's version, and each library's list of its files with their hashes.

    So a library counts as changed when it is reinstalled with other code under the same version.
    """
    records = {_files_of(info, stats_of(f"{info}/RECORD")) for info in _libraries()}
    return digest(sys.version, sorted(records))


@cache
def installation_stats() -> str:
    """Changes when a file of this package is touched or a library is installed. It reads none."""
    files = [f"{info}/RECORD" for info in _libraries()]
    for root, folders, names in os.walk(PACKAGE):
        folders[:] = set(folders) - {"__pycache__", "chapter", "starter"}
        files += [f"{root}/{name}" for name in names]
    return digest(sys.version, [(file, stats_of(file)) for file in sorted(files)])


def _libraries() -> list[str]:
    """The folder that describes each."""
    found: list[os.DirEntry[str]] = []
    for entry in set(sys.path):
        with suppress(OSError):
            found += os.scandir(entry or ".")
    return [e.path for e in found if re.fullmatch(r"(?!lassobook-).*\.dist-info", e.name)]


@cache
def _files_of(folder: str, stats: object) -> tuple[str, bytes]:
    """Without the scripts and the installer's notes, which depend on where the environment lies."""
    info = Path(folder)
    lines = (read_if_present(info / "RECORD") or b"").splitlines()
    others = (b"..", info.name.encode(), b"__editable__", b"_editable")
    kept = sorted(line for line in lines if not line.startswith(others) and b".pyc," not in line)
    return info.name, hashlib.sha256(b"".join(kept)).digest()
