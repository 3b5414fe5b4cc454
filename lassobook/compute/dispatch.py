"""Compute the missing states of a book, on every core or on a cluster."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, takewhile
from typing import TYPE_CHECKING

from lassobook.compute.options import Options
from lassobook.compute.progress import progress_bar, show_warnings
from lassobook.errors import ContentError, Problems

if TYPE_CHECKING:
    from lassobook.compute.job import Job, Result
    from lassobook.compute.work import Work

# Less work than this is not announced, and is done even if the book has other mistakes.
QUICK_SECONDS = 2.5


@contextmanager
def computing(work: Sequence["Work"], options: Options, problems: Problems) -> Iterator[None]:
    """Fill the cache while the body runs, then raise `problems`, with each lab's first failure.

    A long wait never delays the news of a mistake.
    """
    stores, failed = {each.lab: each.store for each in work}, set[str]()
    missing, seconds = sum(w.missing for w in work), sum(w.seconds for w in work)
    if not (quick := seconds < QUICK_SECONDS):
        problems.check()
        cost = f"{seconds:,.0f} CPU-seconds and {sum(w.size for w in work) / 1e6:,.0f} MB"
        print(f"Computing {missing:,} states: roughly {cost}.", file=sys.stderr)
    jobs = [takewhile(lambda job: job.lab not in failed, each.jobs()) for each in work]
    with _start(jobs, work, options) as results, progress_bar(missing, quick) as advance:
        yield
        if not quick:
            problems.check()
        for job, result in results:
            if job.lab in failed:
                continue
            try:
                if isinstance(result, ContentError):
                    raise result
                advance(job.lab, result.computed)
                stores[job.lab].keep(result)
            except ContentError as error:
                failed.add(job.lab)
                problems.found += error.problems
    for name, store in stores.items():
        show_warnings(f'the lab "{name}"', store.warnings)
    problems.check()


def _start(
    jobs: Sequence[Iterator["Job"]], work: Sequence["Work"], options: Options
) -> AbstractContextManager[Iterator[tuple["Job", "Result | ContentError"]]]:
    if not work:  # The rest is slow to import, and a prose edit needs none of it.
        return nullcontext(iter(()))
    if options.scheduler is not None:
        from lassobook.compute.workers.cluster import on_cluster

        return on_cluster(options.scheduler, chain(*jobs), work)
    from lassobook.compute.job import run_job
    from lassobook.compute.workers.pool import in_processes

    return in_processes(run_job, jobs, work[0].store.book, options.workers)
