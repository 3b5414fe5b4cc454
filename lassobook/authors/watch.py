"""See what an author's code reads and writes while it runs, in any thread."""

import multiprocessing.process
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, wraps
from pathlib import Path, PurePath
from types import FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from lassobook.authors.installation import is_installed
from lassobook.authors.reads import WRITTEN, Kind, Reads, is_inside, stamp
from lassobook.files import CACHE

# The workers fill the cores, so threads inside them would only compete; and a set of words must
# come out in the same order in each of them.
OUR_VARIABLES = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
OUR_VARIABLES |= {"VECLIB_MAXIMUM_THREADS": "1", "PYTHONHASHSEED": "0"}
# Or glibc would hand each large array's memory back to the system, and ask for it again.
OUR_VARIABLES |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**26)}

# What these do on the author's behalf cannot change a result.
_HOUSEKEEPING = (
    *("ctypes.util", "importlib.metadata", "joblib.externals.loky.backend.context", "linecache"),
    *("numba.", "platform", "tempfile", "threadpoolctl", "warnings"),
)
_IMPORTING = ("_find_and_load", "find_spec", "<module>")
_PROCESSES = ("subprocess.Popen", "os.system", "os.spawn", "os.posix_spawn", "os.exec", "os.fork")
_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "os.putenv", "import"}
_EVENTS |= {"sqlite3.connect", "ctypes.dlopen", "socket.connect", *_PROCESSES}

_active: "Watch | None" = None
_noting = threading.local()


class Watch:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.reads: Reads = {}
        self.commands: set[str] = set()  # The words given to processes, which may name files.
        self.owns = cache(self._owns)
        self._opened: set[str] = set()
        self._made: set[Path] = set()
        self._variables = set(OUR_VARIABLES)
        self._bystanders = set(threading.enumerate())

    def _owns(self, file: str | None) -> bool:
        """Whether a file is the author's own, in the book or beside it."""
        with unseen():
            path = Path(file or "")
            return path.is_absolute() and not is_installed(path, self.folder)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Python has audit events for most things. The others are watched by wrapping them."""
        global _active
        with ExitStack() as stack:
            for owner, name, wrapper in _WRAPPERS:
                stack.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, wrapper)
            outer, _active = _active, self
            try:
                yield
            finally:
                _active = outer

    def note(self, kind: Kind, name: str) -> None:
        if (kind, name) not in self.reads:
            with unseen():
                self.reads[kind, name] = stamp(kind, name, self.folder)

    def note_path(self, kind: Kind, path: str | Path) -> None:
        with unseen():
            for name in self._names(Path(path).absolute()):
                if kind in WRITTEN and name not in self._opened:
                    # It was only looked for, as one does before making a file.
                    self.reads.pop(("file", name), None)
                    self.reads.pop(("exists", name), None)
                if not any((written, name) in self.reads for written in WRITTEN):
                    self.note("log" if kind == "output" and not is_inside(name) else kind, name)

    def _names(self, path: Path) -> list[str]:
        is_ours = "__pycache__" in path.parts or CACHE in path.parts
        is_system = path.parts[1:2] in [("proc",), ("sys",)]
        if is_ours or is_system or not self.owns(str(path)):
            return []
        if path.is_relative_to(self.folder):
            return [path.relative_to(self.folder).as_posix()]
        if not self._made.isdisjoint([path, *path.parents]):
            return []
        # We cannot tell whether the code names this place itself, or finds it from the book's.
        # In a book that has moved those differ, so both count.
        beside = [os.path.relpath(path, self.folder)] if path.anchor == self.folder.anchor else []
        return [str(path), *beside]

    def _heard(self, event: str, arguments: tuple[Any, ...], frame: FrameType) -> None:
        subject = arguments[1:2] if event in ("import", "os.rename") else arguments[:1]
        name = next(_texts(subject), "")
        if event == "variable":
            self._variable(name, frame)
        elif event == "os.putenv":
            self._variables.add(name)
        elif event == "import":  # Of a compiled module, if it has a file.
            if self.owns(name):
                self.note_path("file", name)
        elif event == "os.mkdir":
            if not Path(name).exists():
                self.note_path("log", name)
                self._made.add(Path(name).absolute())
        elif self._is_authors(frame):
            self._asked(event, name, arguments, frame)

    def _asked(self, event: str, name: str, arguments: tuple[Any, ...], frame: FrameType) -> None:
        path, flags = Path(name).absolute(), arguments[2] if event == "open" else 0
        if event in _PROCESSES:
            self.note("unfollowed", "a process")
            self.commands.update(_texts(arguments[:2]))
        elif event == "socket.connect":
            self.note("unfollowed", "the network")
        elif event in ("os.listdir", "os.scandir"):
            self.note_path("listing", path)
        elif self.folder.is_relative_to(path):  # It has no name, or is sure to be there.
            return
        elif event == "os.rename" or flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self.note_path("log" if flags & os.O_APPEND else "output", path)
        elif event == "open":
            self._opened.update(self._names(path))
            self.note_path("code" if _module_of(frame) == "runpy" else "file", path)
        elif event == "sqlite3.connect":
            file = unquote(urlsplit(name).path) if name.startswith("file:") else name
            self.note_path("file", file)
            self.note_path("file", f"{file}-wal")
        elif event == "ctypes.dlopen" and self.owns(str(path)) and path.is_file():
            self.note_path("file", path)
            self.note("unfollowed", "a compiled library")
        elif event == "stat":  # A library may look for a file in Python, and then read it in C.
            self.note_path("exists" if path.suffix == ".py" else "file", path)

    def _variable(self, name: str, frame: FrameType) -> None:
        """One that the author's code asks for, or a library's own, as JAX_ENABLE_X64 is."""
        in_bulk = False
        while frame.f_back and _module_of(frame) in ("os", "collections.abc", __name__):
            in_bulk |= frame.f_code.co_name in ("__iter__", "copy")
            frame = frame.f_back
        library = _module_of(frame).partition(".")[0].upper()
        if self.owns(frame.f_code.co_filename):
            counts = True
        elif in_bulk or name == "*" or library in ("NUMBA", "SUBPROCESS"):
            counts = False
        else:
            counts = name.startswith(f"{library}_") or self._is_authors(frame)
        if counts and name not in self._variables:
            self.note("variable", name)

    def _is_authors(self, frame: FrameType | None) -> bool:
        """Whether the author's code asked for this, and did not just import a library."""
        while frame:
            if self.owns(frame.f_code.co_filename):
                return True
            if frame.f_code.co_name in _IMPORTING or _module_of(frame).startswith(_HOUSEKEEPING):
                return False
            frame = frame.f_back
        return threading.current_thread() not in self._bystanders


@contextmanager
def unseen() -> Iterator[None]:
    """What this thread does in here is our own doing."""
    outer, _noting.now = getattr(_noting, "now", False), True
    try:
        yield
    finally:
        _noting.now = outer


def _texts(things: Iterable[object]) -> Iterator[str]:
    """The strings and paths among the arguments of an event, and in their lists."""
    for thing in things:
        if isinstance(thing, list | tuple):
            yield from _texts(thing)
        elif isinstance(thing, str | bytes | os.PathLike):
            yield os.fsdecode(thing)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if _active and not getattr(_noting, "now", False):
        with unseen():
            _active._heard(event, arguments, sys._getframe(2))


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS:
        _hear(event, arguments)


def _wrapper(
    owner: Any, name: str, event: str, subject: Callable[..., object]
) -> tuple[Any, str, Any]:
    function = getattr(owner, name)

    @wraps(function)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        _hear(event, (subject(*arguments, *keywords.values()),))
        return function(*arguments, **keywords)

    return owner, name, wrapper


_WRAPPERS = [
    *(_wrapper(os, name, "stat", lambda path, *_: path) for name in ("stat", "lstat", "access")),
    *(_wrapper(os.path, name, "stat", lambda path: path) for name in ("exists", "isfile", "isdir")),
    # A path becomes text on its way to any library.
    _wrapper(PurePath, "__str__", "stat", lambda path: path),
    _wrapper(type(os.environ), "__getitem__", "variable", lambda _, name: name),
    _wrapper(type(os.environ), "__iter__", "variable", lambda _: "*"),
    _wrapper(multiprocessing.process.BaseProcess, "start", "os.fork", lambda _: None),
]
sys.addaudithook(_audit)
