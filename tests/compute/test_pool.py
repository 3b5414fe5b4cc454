import os
import time
from dataclasses import dataclass
from pathlib import Path

from lassobook.compute.workers.pool import in_processes
from lassobook.config import read_book


@dataclass(frozen=True)
class Meeting:
    """A task that ends only once its partner has begun, so the two need a worker each."""

    lab: str
    own: Path
    partner: Path


def meet(task):
    task.own.touch()
    while not task.partner.exists():
        time.sleep(0.001)
    return os.getpid()


def test_workers_keep_to_their_own_queues_and_share_the_last(make_book, tmp_path):
    def task(lab, own, partner):
        return Meeting(lab, tmp_path / own, tmp_path / partner)

    first = [task("a", f"a{i}", f"b{i}") for i in range(3)]
    second = [task("b", f"b{i}", f"a{i}") for i in range(3)]
    last = [task("c", "left", "right"), task("c", "right", "left")]
    book = read_book(make_book({"pages/index.md": "# A page"}))
    with in_processes(meet, [first, second, last], book, 2) as results:
        ran = dict(results)
    assert [len({ran[each] for each in queue}) for queue in (first, second, last)] == [1, 1, 2]
