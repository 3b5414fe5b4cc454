"""Load the labs that have changed, describe them, and estimate what their states will cost."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lassobook.authors.labs import load_lab
from lassobook.compute import budget
from lassobook.compute.calls import reusing_from
from lassobook.compute.grid import Grid, draft
from lassobook.compute.options import Options
from lassobook.compute.purity import pure
from lassobook.compute.states import open_states
from lassobook.compute.stored import size_of
from lassobook.compute.workers.pool import Request, results_of
from lassobook.config import Book
from lassobook.errors import ContentError, Problems
from lassobook.exhibit import Exhibit, Outline
from lassobook.exhibit.converter import borrowing, is_started
from lassobook.exhibit.describe import describe
from lassobook.exhibit.excerpts import describe_excerpts, settings_of
from lassobook.exhibit.pictures import with_all_pictures
from lassobook.exhibit.plan import Plan
from lassobook.exhibit.printing import formats_of
from lassobook.languages import speaking
from lassobook.text import PartWanted


@dataclass(frozen=True)
class _Request(Request):
    wanted: Sequence[PartWanted]
    calls: Path
    draft: bool
    vega_is_ready: bool


def survey(
    book: Book,
    options: Options,
    wanted: Mapping[str, tuple[Sequence[PartWanted], Path]],
    recalled: Sequence[Exhibit],
    problems: Problems,
) -> dict[str, Plan]:
    """A plan for each lab that has no mistake. Raises if the book is past a limit.

    `wanted` has, for each, the parts that pages show, and the folder of its earlier calls.
    """
    requests = [
        _Request(book, name, parts, calls, options.draft, is_started())
        for name, (parts, calls) in wanted.items()
    ]
    plans = results_of(_plan, requests, book, options.workers, problems)
    work = pure(book, [plan.work for plan in plans.values()], options, problems)
    sizes: list[tuple[Outline | Exhibit, float]]
    sizes = [(plans[each.lab].outline, each.size) for each in work]
    sizes += [(exhibit, size_of(exhibit.shards)) for exhibit in recalled]
    budget.check_count([(lab.place, lab.factors, lab.states) for lab, _ in sizes], book.limits)
    budget.check_size([(lab.place, lab.factors, size) for lab, size in sizes], book.limits)
    if options.scheduler is None:  # How fast a cluster is cannot be told from here.
        budget.check_time(work, options.workers, book.limits)
    return {each.lab: plans[each.lab] for each in work}


def _plan(request: _Request) -> Plan:
    """Runs in a process that has loaded no other lab."""
    loaded = load_lab(request.book.folder, request.lab)
    lab = (
        draft(loaded.lab, settings_of(request.wanted, loaded.lab)) if request.draft else loaded.lab
    )
    grid = Grid.of(lab)
    budget.check_count([(lab.problem(""), grid.factors(), grid.states)], request.book.limits)
    with reusing_from(request.calls / "specs"):
        with speaking(request.book.words), borrowing(request.vega_is_ready):
            whole = open_states(request.book, loaded, formats_of(loaded))
            states = whole.of(lab)
            outline, model = describe(states, whole)
            excerpts = describe_excerpts(request.wanted, states, loaded.lab, model)
        work = states.estimate()
    work.store.warnings |= loaded.loader.warnings
    outline, drawn = replace(outline, excerpts=excerpts), None
    if request.vega_is_ready and not work.missing:  # There will be no wait in which to draw.
        # A mistake is left to be found again, after those that come before it.
        with suppress(ContentError), speaking(request.book.words), borrowing(True):
            drawn = with_all_pictures(outline, model, request.calls)
    return Plan(outline, model, work, loaded.inputs.everything(), drawn)
