"""What an author's code is doing, kept where the build can read it after a crash or a hang."""

from ctypes import Structure, c_char, c_int64
from pathlib import Path

from lassobook.authors.watch import unseen
from lassobook.errors import Problem

SIZE = 8192
# In an announcement, this stands for the seed on the board, which is far quicker to change.
SEED = "\ufdd0"


class Board(Structure):
    _fields_ = (("seed", c_int64), ("words", c_char * SIZE))


# In a worker, this is memory that it shares with the process that started it.
board = Board()


def announce(blame: Problem) -> None:
    with unseen():
        words = f"{blame.file}\1{blame.line or 0}\1{blame.message[:1000]}\1"
    board.words = words.replace("\0", "").encode(errors="replace")[:SIZE]


def last(shared: Board) -> Problem | None:
    """The latest announcement, unless there is none or one is just being written."""
    try:
        file, line, message, _ = shared.words.decode(errors="replace").split("\1", 3)
        return Problem(Path(file), int(line) or None, message.replace(SEED, str(shared.seed)))
    except ValueError:
        return None
