"""An author's files: which of them count, and how they are read."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lassobook.errors import ContentError, Problem

PACKAGE = Path(__file__).resolve().parent
CACHE = ".lassobook-cache"
# The file that marks a folder as a built site.
MARKER = ".lassobook-site"


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that editors and systems leave behind."""
    return (
        name.startswith((".", "#", "~$"))
        or name.endswith("~")
        or name in {"__pycache__", "Thumbs.db", "desktop.ini"}
    )


def book_files(folder: Path) -> Iterator[Path]:
    """The files of a book, without litter, a built site or a virtual environment."""
    seen = set()  # A symbolic link may lead back to a folder above it.
    for root, folders, files in os.walk(folder, followlinks=True):
        if "pyvenv.cfg" in files or MARKER in files or (real := os.path.realpath(root)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        yield from (Path(root, name) for name in sorted(files) if not is_litter(name))


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None


def stats_of(path: str) -> tuple[int, int, int, int] | None:
    """What changes when a file is written, even if its size and its time are put back."""
    try:
        stat = os.stat(path)  # noqa: PTH116 (a Path costs more than the call)
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def read_text(file: Path) -> str:
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ContentError(Problem(file, line, "this is not UTF-8. Save it as UTF-8.")) from None
    except OSError as error:
        raise ContentError(Problem(file, None, f"cannot read this: {error.strerror}.")) from None
    if "\0" in text:
        raise ContentError(Problem(file, None, "this is not UTF-8 text. Save it as UTF-8."))
    return text


def read_toml(file: Path) -> tuple[dict[str, Any], str]:
    """What the file holds, and its text, in which to find the line of a mistake."""
    text = read_text(file)
    try:
        return tomllib.loads(text), text
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip("\n").split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = min(int(place[1]), len(lines)) if place else len(lines)
        message = f"this is not TOML: {error}. {_advice_on(lines[line - 1])}"
        raise ContentError(Problem(file, line, message)) from None


def line_of(key: tuple[str | int, ...], text: str) -> int:
    """The line that defines `key`. tomllib keeps no positions, so parse ever longer openings."""
    lines = text.split("\n")
    start = 1
    for end in range(1, len(lines) + 1):
        try:
            opening = tomllib.loads("\n".join(lines[:end]))
        except tomllib.TOMLDecodeError:
            continue  # The opening ends inside a value of several lines.
        if key[0] in opening and (len(key) == 1 or key[1] in opening[str(key[0])]):
            return start
        start = end + 1
    return 1


def _advice_on(line: str) -> str:
    if "\\" in line:
        return r"Put TeX in single quotes, such as R = '\mathbb{R}'."
    if "\N{NO-BREAK SPACE}" in line:
        return "The line holds a no-break space; type a plain space instead."
    return 'Write each key once, as key = "text", with straight quotes.'
