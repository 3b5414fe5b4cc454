"""What one lab's process has made, another may have, but only if it asks for the very same."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import pytest

from lassobook.analysis import read_study
from lassobook.compute.workers.pool import in_a_process
from lassobook.compute.workers.sharing import shared
from lassobook.config import read_book
from tests.running import PROSE_BOOK


@dataclass(frozen=True)
class Task:
    subject: bytes | Path
    missing: tuple[str, ...] = ()
    lab: str = "a"


@pytest.fixture
def run(make_book):
    book = read_book(make_book(PROSE_BOOK))
    return lambda function, *task: in_a_process(function, Task(*task), book)


def maker_and_asker(task):
    return shared(task.subject, lambda: [os.getpid()]).pop(), os.getpid()


def from_threads(task):
    with ThreadPoolExecutor(8) as pool:
        return [*pool.map(lambda i: shared(task.subject + bytes(i), lambda: i), range(200))]


def response(task):
    return read_study(task.subject, "y", missing=task.missing).y.tolist()


def test_only_the_first_process_makes_it(run):
    key = uuid4().bytes
    (maker, first), (same, second) = (run(maker_and_asker, key) for _ in range(2))
    assert maker == same == first != second


def test_an_authors_threads_do_not_get_each_others_results(run):
    assert run(from_threads, uuid4().bytes) == [*range(200)]


def test_a_table_is_read_again_for_other_options_or_other_bytes(run, tmp_path):
    file = tmp_path / "table.csv"
    for y in ([*range(10, 30)], [*range(11, 31)]):
        file.write_text("y,x\n" + "".join(f"{v},{v % 7}\n" for v in y))
        os.utime(file, (0, 0))  # Neither its size nor its time gives the edit away.
        assert run(response, file) == y
        assert run(response, file, ("20",)) == [v for v in y if v != 20]
