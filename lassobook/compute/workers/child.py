"""The life of a worker process: take tasks from a pipe until the build has no more, or has died."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar, cast

from lassobook.authors import activity
from lassobook.authors.watch import OUR_VARIABLES

T = TypeVar("T")

_pipe: Connection
_asker: tuple[int, int] | None = None  # The process and the thread that own the pipe.


class Favour(NamedTuple):
    """What a worker asks the build to do for it."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def can_ask_favours() -> bool:
    """Not outside a worker, nor in a thread or process that the author's code has started."""
    return _asker == (os.getpid(), threading.get_ident())


def in_the_build(function: Callable[..., T], *arguments: Any) -> T:
    """Call it in the build's process. Its ValueError is raised here."""
    _pipe.send(Favour(function, arguments))
    if isinstance(result := _pipe.recv(), ValueError):
        raise result
    return cast(T, result)


def serve(pipe: Connection, board: activity.Board, environment: dict[str, str]) -> None:
    import numpy as np

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The build answers Ctrl-C, and stops us.
    if sys.platform != "win32":
        os.setpgid(0, 0)
    threading.Thread(target=_end_with_the_build, daemon=True).start()
    os.environ.clear()
    os.environ.update(environment | OUR_VARIABLES)
    gc.freeze()  # Collecting would copy each page of memory that the forks share.
    gc.set_threshold(2000)  # Not as seldom as the server: a lab's garbage may hold large arrays.
    np.random.seed()  # Or a lab that forgot its seed would repeat in every fork, and pass as pure.
    multiprocessing.set_start_method(None, force=True)
    multiprocessing.current_process().daemon = False  # So that a lab may start processes.
    global _pipe, _asker
    _pipe, _asker, activity.board = pipe, (os.getpid(), threading.get_ident()), board
    while True:
        function, task = pipe.recv()
        try:
            result = function(task)
        except Exception as error:
            error.add_note(traceback.format_exc())
            result = error
        sys.stdout.flush()
        pipe.send(result)


def _end_with_the_build() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
