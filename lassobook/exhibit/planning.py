"""Find out which labs have changed, without loading the others."""

from collections.abc import Mapping
from pathlib import Path

from lassobook.authors.installation import digest
from lassobook.authors.layout import lab_files
from lassobook.compute.cache import Record, keep_only, recall_each
from lassobook.compute.options import Options
from lassobook.compute.pieces import modules_of
from lassobook.compute.steps import step
from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.exhibit.plan import Plans
from lassobook.text import Page, parts_wanted


def plan_labs(book: Book, pages: Mapping[str, Page], options: Options, problems: Problems) -> Plans:
    names = list(lab_files(book.folder))
    key = digest(modules_of(book), book.macros, book.limits, book.words)
    parts = step("parts wanted", lambda: parts_wanted(pages.values())).value
    wanted = {name: parts.get(name, []) for name in names}
    records = {n: Record(book, _record(n, options.draft), key, wanted[n]) for n in names}
    recalled = {name: exhibit for name, exhibit in recall_each(records).items() if exhibit}
    changed = {}
    if stale := {
        name: (wanted[name], records[name].calls) for name in names if name not in recalled
    }:
        warm_up(book.folder)
        from lassobook.exhibit.survey import survey  # Slow to import, and a prose edit needs none.

        with problems.gathering():
            changed = survey(book, options, stale, list(recalled.values()), problems)
    return Plans(records, recalled, changed)


def forget_removed(book: Book, plans: Plans) -> None:
    """Drop from the cache the labs that the book no longer has."""
    records = {_record(name, draft) for name in plans.names for draft in (False, True)}
    keep_only(book.cache / "states", plans.names)
    keep_only(book.cache / "shards", records)
    keep_only(book.cache / "calls", records)
    keep_only(book.cache / "records", {"by-file", "vega", *records})


def warm_up(book: Path) -> None:
    """Start Vega here while the workers' server imports Altair, since each takes half a second."""
    from lassobook.compute.workers.process import start_server
    from lassobook.exhibit.converter import is_started, rehearse

    if not is_started() and "lassobook.exhibit.warm" in start_server(book):
        rehearse()


def _record(lab: str, draft: bool) -> str:
    return f"{'draft' if draft else 'lab'}-{lab}"
