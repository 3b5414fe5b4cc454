"""A process that runs the code of one lab and no other.

So no lab inherits what another set, such as a library's precision, and none can take the build
down with it. On Linux it is forked from a server that has the slow imports done, and
numba's kernels compiled or loaded.
"""

import math
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from lassobook.authors import activity
from lassobook.authors.watch import OUR_VARIABLES
from lassobook.compute.workers.child import Favour, serve
from lassobook.errors import ContentError
from lassobook.files import book_files

T = TypeVar("T")
R = TypeVar("R")

# macOS's own libraries do not survive a fork, and Windows has none. The server listens on a socket
# in the temporary folder, and the path of a socket has to be short.
_CAN_FORK = sys.platform == "linux" and len(tempfile.gettempdirb()) < 70
START_METHOD = "forkserver" if _CAN_FORK else "spawn"
# What the server imports before it forks, if the book's Python has these words.
PRELOADS = {
    "lassobook.compute.workers.server": b"",
    "lassobook.compute.workers.child": b"",
    "lassobook.exhibit.survey": b"",
    "lassobook.verify": b"lassobook.verify",
    "lassobook.exhibit.warm": b"altair|lassobook.analysis",
    "lassobook.compute.workers.warm_numba": b"lassobook.(stats|analysis)",
    "lassobook.codec.warm": b"Track|Rounded|numba|lassobook.analysis",
    "lassobook.analysis": b"lassobook.analysis",
}
# After this long in one state, the author is told what the build is waiting for.
PATIENCE_SECONDS = 30

_starting = threading.Lock()


def start_server(book: Path, more: Mapping[str, bytes] = {}) -> list[str]:
    """Have the server, if there can be one, begin the imports that a book needs. Returns them.

    `more` adds to PRELOADS. Only the first call has an effect.
    """
    if START_METHOD != "forkserver":
        return []
    code = b"".join(file.read_bytes() for file in book_files(book) if file.suffix == ".py")
    modules = [module for module, words in {**PRELOADS, **more}.items() if re.search(words, code)]
    multiprocessing.set_forkserver_preload(modules)
    if code:
        with _starting, _as_children_need():
            forkserver.ensure_running()
    return modules


def prepare(book: Path) -> dict[str, str]:
    """Get ready to start processes for a book, and give the environment that they should have."""
    _await_server(book)
    with _starting:
        return dict(os.environ)


@cache
def _await_server(book: Path) -> None:
    """It may be compiling. Wait here, where Ctrl-C is heard, and not in a thread of the pool."""
    if start_server(book):
        LabProcess("", {}).stop()


class LabProcess:
    def __init__(self, lab: str, environment: dict[str, str]) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.lab, self.board = lab, context.RawValue(activity.Board)
        self.pipe, theirs = context.Pipe()
        arguments = (theirs, self.board, environment)
        self.process = context.Process(target=serve, args=arguments, daemon=True)
        with _starting, _as_children_need():
            self.process.start()
        theirs.close()

    def serves(self, lab: str) -> bool:
        """Whether it can take a task of this lab. If not, it is stopped."""
        if lab != self.lab:
            self.stop()
        return not self.pipe.closed

    def run(
        self, function: Callable[[T], R], task: T, objection: Callable[[], str] = str
    ) -> R | ContentError:
        """The task's result, or its failure. It is ended as soon as there is an `objection`."""
        seen, since = None, math.inf
        try:
            self.pipe.send((function, task))
            while not (answer := self._answer()):
                if not self.process.is_alive():
                    raise EOFError
                if (blame := activity.last(self.board)) and (cause := objection()):
                    return self._failure(cause)
                if blame != seen:
                    seen, since = blame, time.monotonic()
                elif blame and time.monotonic() - since > PATIENCE_SECONDS:
                    since, what = math.inf, blame.message.replace(" failed", "").rstrip(": ")
                    print(f"Still waiting for {what or blame.file}.", file=sys.stderr)
            result: R | Exception = answer[0]
        except (EOFError, ConnectionError):
            return self._failure(self._cause_of_death())
        if isinstance(result, Exception) and not isinstance(result, ContentError):
            raise result
        return result

    def _answer(self) -> tuple[Any] | None:
        """The task's result, if it comes within a moment. Favours are done meanwhile."""
        if not self.pipe.poll(0.05):
            return None
        if not isinstance(message := self.pipe.recv(), Favour):
            return (message,)
        try:
            reply = message.function(*message.arguments)
        except ValueError as error:
            reply = error
        self.pipe.send(reply)
        return None

    def stop(self) -> None:
        """Kill it, with any process that the lab started."""
        if self.pipe.closed:
            return
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _cause_of_death(self) -> str:
        self.process.join(5)
        code = self.process.exitcode or 0
        if code == -9:
            return "Python was killed, perhaps for want of memory, which fewer --jobs would save."
        return f"Python crashed ({signal.strsignal(-code) if code < 0 else f'exit status {code}'})."

    def _failure(self, cause: str) -> ContentError:
        self.stop()
        if not (blame := activity.last(self.board)):
            raise ChildProcessError(f"a worker process could not start: {cause}")
        return ContentError(replace(blame, message=blame.message + cause))


@contextmanager
def _as_children_need() -> Iterator[None]:
    """Processes started in here find what this one does, and do not run its script again."""
    variables = OUR_VARIABLES | {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    before, main = dict(os.environ), sys.modules["__main__"]
    os.environ.update(variables)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        for name in variables:
            del os.environ[name]
        os.environ.update({name: before[name] for name in variables if name in before})
