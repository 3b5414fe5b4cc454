"""The build, stage by stage."""

from collections.abc import Callable
from pathlib import Path

from lassobook.compute.cache import forget_results, forget_shards, locked
from lassobook.compute.cells import run_cells
from lassobook.compute.dispatch import computing
from lassobook.compute.facts import read_facts
from lassobook.compute.options import Options
from lassobook.compute.steps import forget_steps, stepping
from lassobook.compute.stored import DamagedCache, Files
from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.exhibit import Exhibit
from lassobook.exhibit.drawings import draw_chart
from lassobook.exhibit.finish import draw_charts, make_exhibits
from lassobook.exhibit.planning import forget_removed, plan_labs
from lassobook.frozen import frozen
from lassobook.languages import speaking
from lassobook.site.lab_links import check_lab_links
from lassobook.site.own_files import configured_files, template_files
from lassobook.site.publish import check_output, publish
from lassobook.site.render import render_site
from lassobook.text import find_cells, read_pages

__all__ = ["Options", "Site", "build", "make_site", "mending"]


@frozen
class Site:
    files: Files
    pages: int
    exhibits: dict[str, Exhibit]
    computed: dict[str, int]  # The states of each lab that were not in the cache.


def build(book: Book, out: Path, options: Options) -> Site:
    """Build the book into `out`, or raise ContentError and leave `out` as it was."""
    if options.zip:
        from lassobook.site.offline import check_zip

        check_zip(options.zip, out, book.cache.parent)
    check_output(out, book)
    if options.fresh:
        with locked(book):
            forget_results(book)
    return mending(book, lambda: _build(book, out, options))


def mending(book: Book, make: Callable[[], Site]) -> Site:
    """Make a site while no other build uses the cache."""
    with locked(book):
        try:
            return make()
        except DamagedCache:  # The damaged entries are gone now, so a second pass remakes them.
            forget_steps(book)
            forget_shards(book)
            return make()


def _build(book: Book, out: Path, options: Options) -> Site:
    site = make_site(book, options)
    publish(site.files, out, book)
    if options.zip:
        from lassobook.site.offline import write_zip

        write_zip(site.files, options.zip)
    return site


def make_site(book: Book, options: Options) -> Site:
    """Every file of the site, or a ContentError with every mistake that could be found."""
    problems = Problems()
    with speaking(book.words), stepping(book, draft=options.draft):
        facts = read_facts(book, options, problems)
        cells = run_cells(book, find_cells(book), draw_chart, options, problems)
        pages = read_pages(book, facts, problems, cells)
        own = configured_files(book, problems)
        plans = plan_labs(book, pages, options, problems)
        check_lab_links(pages, plans.names, plans.outlines, problems)
        with computing(plans.work, options, problems):
            drawn = draw_charts(plans, problems)  # Here, while the workers compute.
        exhibits = make_exhibits(plans, drawn)
        files = own | render_site(book, pages, exhibits, draft=options.draft)
        files |= template_files(book, files)
        forget_removed(book, plans)
        computed = {work.lab: work.store.computed for work in plans.work}
        return Site(files, len(pages), exhibits, computed)
