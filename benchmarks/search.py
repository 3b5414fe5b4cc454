"""What the search costs a build and a reader: `python -m benchmarks.search`.

The large book repeats the chapter's pages. Times are CPU times; in the browser, the main thread's.
"""

import gzip
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.authoring import CHAPTER
from benchmarks.browser import chromium
from benchmarks.report import Row, print_table
from lassobook.compute.cells import run_cells
from lassobook.compute.facts import read_facts
from lassobook.compute.steps import given, given_each
from lassobook.config import read_book
from lassobook.errors import Problems
from lassobook.exhibit.drawings import draw_chart
from lassobook.pipeline import Options, build
from lassobook.site.search import INDEX, search_index
from lassobook.text import Page, find_cells, read_pages

LARGE = 500
QUERIES = ["the false discovery rate", "orthogonal", "lambda min"]
ANSWERED = "() => /result/.test(document.querySelector('.search [role=status]').textContent)"
TYPE = """async (box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def run() -> list[Row]:
    book, problems = read_book(CHAPTER), Problems()
    cells = run_cells(book, find_cells(book), draw_chart, Options(), problems)
    chapter = [*read_pages(book, read_facts(book, Options(), problems), problems, cells).values()]
    problems.check()
    large = [replace(page, url=f"{n}.html") for n, page in enumerate(islice(cycle(chapter), LARGE))]
    return measure(chapter) + measure(large)


def measure(pages: Sequence[Page]) -> list[Row]:
    index, cold = timed_index(pages)
    loading, *keys = timed_typing(index)
    figures = {
        "indexing": f"{cold:.0f} ms",
        "the index, gzipped": f"{len(gzip.compress(index)) / 1000:,.0f} kB",
        "loading it, and the first keystroke": f"{loading:.0f} ms",
        "a later keystroke, median and worst": f"{median(keys):.0f} ms, {max(keys):.0f} ms",
    }
    return [Row(f"{len(pages)} pages: {work}", figure) for work, figure in figures.items()]


def timed_index(pages: Sequence[Page]) -> tuple[bytes, float]:
    titles = {use.name: use.name for page in pages for use in page.labs}
    by_url, started = {page.url: page for page in pages}, time.process_time()
    index = search_index(given_each("pages", by_url), given("titles", titles))
    return index, 1000 * (time.process_time() - started)


def timed_typing(index: bytes) -> list[float]:
    """Milliseconds for each keystroke of the queries, until its results are painted."""
    with TemporaryDirectory() as scratch, chromium() as browser:
        book, site = Path(scratch, "book"), Path(scratch, "site")
        (book / "pages").mkdir(parents=True)
        (book / "book.toml").write_text('title = "A book"')
        (book / "pages/index.md").write_text("# A page")
        build(read_book(book), site, Options())
        (site / INDEX).write_bytes(index)
        tab = browser.new_page()
        tab.goto((site / "index.html").as_uri())
        session = tab.context.new_cdp_session(tab)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

        times: list[float] = []
        for text in (query[: end + 1] for query in QUERIES for end in range(len(query))):
            before = spent()
            tab.locator("input[type=search]").evaluate(TYPE, text)
            if not times:
                tab.wait_for_function(ANSWERED)
            times.append(spent() - before)
    return times


if __name__ == "__main__":
    print_table(run())
