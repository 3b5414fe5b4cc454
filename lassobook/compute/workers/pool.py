"""Run tasks on this machine's cores, and leave no process behind."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol, TypeVar

from lassobook.compute.workers.process import LabProcess, prepare
from lassobook.config import Book
from lassobook.errors import ContentError, Problems


class Task(Protocol):
    @property
    def lab(self) -> str: ...


@dataclass(frozen=True)
class Request:
    """A task that concerns a whole lab."""

    book: Book
    lab: str


T = TypeVar("T", bound=Task)
R = TypeVar("R")

# However low the limit, a lab has this long to import its libraries.
LEAST_SECONDS = 10


@contextmanager
def in_processes(
    function: Callable[[T], R],
    queues: Iterable[Iterable[T]],
    book: Book,
    workers: int,
    *,
    timed: bool = True,
) -> Iterator[Iterator[tuple[T, R | ContentError]]]:
    """Each task with its result or its failure, as they finish. Work starts on entry.

    A worker stays with one of the `queues` to its end, and joins another worker's only when none
    is left unstarted. That spares most labs a second process, which would load them again.
    If `timed`, a task that is still running after the book's limit of minutes fails.
    """
    waiting = deque(map(iter, queues))
    environment, minutes = prepare(book.folder), book.limits.minutes
    deadline = time.monotonic() + (max(60 * minutes, LEAST_SECONDS) if timed else math.inf)
    done: SimpleQueue[tuple[T, R | ContentError] | BaseException | None] = SimpleQueue()
    taking, over = threading.Lock(), threading.Event()

    def objection() -> str:
        if time.monotonic() > deadline:
            over.set()
        return over.is_set() * (
            f"it was still running when the build reached its limit of {minutes:g} minutes. "
            'If it is only slow, raise "minutes" under [limits] in book.toml.'
        )

    def tasks() -> Iterator[T]:
        """One worker's share."""
        queue: Iterator[T] = iter(())
        while True:
            with taking:
                if over.is_set() or not waiting:
                    return
                if queue not in waiting:
                    waiting.append(queue := waiting.popleft())
                if (task := next(queue, None)) is None:
                    waiting.remove(queue)
                    continue
            yield task

    def keep_busy() -> None:
        process = None
        try:
            for task in tasks():
                if not (process and process.serves(task.lab)):
                    process = LabProcess(task.lab, environment)
                done.put((task, process.run(function, task, objection)))
        except BaseException as error:
            done.put(error)
        finally:
            if process:
                process.stop()
            done.put(None)

    def results() -> Iterator[tuple[T, R | ContentError]]:
        for _ in threads:
            while outcome := done.get():
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome

    threads = [threading.Thread(target=keep_busy, daemon=True) for _ in range(workers)]
    try:
        for thread in threads:
            thread.start()
        yield results()
    finally:
        over.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def results_of(
    function: Callable[[T], R], tasks: Sequence[T], book: Book, workers: int, problems: Problems
) -> dict[str, R]:
    """Of one task for each lab, in their order. Failures go to `problems`."""
    found = {}
    with in_processes(function, [tasks], book, workers) as results:
        for task, result in results:
            if isinstance(result, ContentError):
                problems.found += result.problems
            else:
                found[task.lab] = result
    return {task.lab: found[task.lab] for task in tasks if task.lab in found}


def in_a_process(function: Callable[[T], R], task: T, book: Book) -> R:
    results = results_of(function, [task], book, 1, problems := Problems())
    problems.check()
    return results[task.lab]
