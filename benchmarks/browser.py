"""How fast labs respond in Chromium, and the paths lab beside plain Altair pages.

    python -m benchmarks.browser SITE [USUAL LARGE]

SITE is a full build of the chapter. USUAL and LARGE differ only in that LARGE has ten times the
states. Every time runs from the input, or the start of navigation, until the main thread has
painted the result. The pages take turns, so that a busy moment falls on both.
"""

import gzip
import os
import random
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks import altair_pages
from benchmarks.report import Row, print_table

# A link to the opening state, so that the page opens at the lab.
PAGE = "lab.html?paths.seed=1"
PROBE = Path(__file__).with_name("browser_probe.js")
LAPTOP, PHONE = ViewportSize(width=1280, height=800), ViewportSize(width=360, height=640)
THROTTLE = 4
FRAME_MS = 1000 / 60
STEPS, SWITCHES, MOVES, OPENINGS, OWN_OPENINGS = 100, 40, 5, 3, 7
HOVER_MS = 200
MOST_KB = 600
# "As fast as before", with room for the spread between runs.
AS_FAST = 1.1
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

Move = tuple[str, float]


def run(site: Path, *grids: Path) -> list[Row]:
    with ExitStack() as stack:
        peers = Path(stack.enter_context(TemporaryDirectory()))
        (peers / "one.html").write_text(altair_pages.one_state(), encoding="utf-8")
        (peers / "many.html").write_text(altair_pages.many_states(), encoding="utf-8")
        shutil.copy(next(site.glob("assets/vega.*.js")), peers / "vega.js")
        home = stack.enter_context(serving(site))
        ours = home + PAGE
        theirs = stack.enter_context(serving(peers))
        sizes = [stack.enter_context(serving(grid)) + PAGE for grid in grids]
        browser = stack.enter_context(chromium())
        race, slowed = Race(browser, 1), Race(browser, THROTTLE)
        return [
            first_bytes(browser, ours, site),
            *race.step(ours, theirs + "one.html"),
            *slowed.step(ours, theirs + "one.html"),
            slowed.step_on_a_phone(ours),
            *race.switch(ours, theirs + "many.html"),
            *race.other_labs(home, site),
            race.opening(ours, theirs + "many.html"),
            *([race.growth(*sizes)] if sizes else []),
        ]


class Race:
    """The comparisons at one CPU throttle."""

    def __init__(self, browser: Browser, throttle: int) -> None:
        self.browser, self.throttle = browser, throttle

    def step(self, ours: str, theirs: str) -> list[Row]:
        with ExitStack() as stack:
            tabs = self.tabs(stack, [ours, theirs])
            turns = [[time(tab, move) for tab in tabs] for move in steps()]
        times = list(zip(*turns, strict=True))
        note = f"one state with a bound slider; our 95th percentile is {ms(times[0], 95)}"
        return [self.row("A λ step", times, 50, 2, note), self.in_a_frame("The same", times[0], 50)]

    def step_on_a_phone(self, ours: str) -> Row:
        with opened(self.browser, ours, self.throttle, PHONE) as tab:
            times = [tab.evaluate("move => timeFirstChart(...move)", list(m)) for m in steps()]
        return self.in_a_frame("A λ step on a phone's screen", times, 50)

    def switch(self, ours: str, theirs: str) -> list[Row]:
        """The lab fetches ahead when the pointer reaches a control, so it is timed both ways."""
        with ExitStack() as stack:
            hovered, sudden, peer = self.tabs(stack, [ours, ours, theirs])
            turns = [
                (time(hovered, move, HOVER_MS), time(sudden, move), time(peer, move))
                for move in switches()
            ]
        warm, cold, inlined = zip(*turns, strict=True)
        work, unwarned = "A switch of setting or seed", "a new setting loads its shard"
        note = f"500 inlined states; the pointer reaches the control {HOVER_MS} ms before"
        return [
            self.row(f"{work}, median", [warm, inlined], 50, None, note),
            self.row(f"{work}, 95th percentile", [warm, inlined], 95, 5, note),
            self.in_a_frame("The same", warm, 95),
            self.row("With no warning, median", [cold, inlined], 50, None, unwarned),
            self.row("With no warning, 95th percentile", [cold, inlined], 95, None, unwarned),
        ]

    def other_labs(self, home: str, site: Path) -> list[Row]:
        """Each control of each lab, on the lab's own page, once its states have been fetched."""
        times: dict[str, list[float]] = {}
        for name in sorted({page.stem for page in site.glob("labs/*.html")} - {"paths"}):
            with opened(self.browser, f"{home}labs/{name}.html", self.throttle) as tab:
                for control, moves in tab.evaluate("count => timeControls(count)", MOVES).items():
                    times[f"`{control}` in `{name}`"] = moves
        if not times:
            return []
        ranked = sorted(times, key=lambda control: np.median(times[control]))
        middle, slowest = ranked[len(ranked) // 2], ranked[-1]
        return [
            self.in_a_frame(
                f"The median of {len(ranked)} controls of other labs", times[middle], 50
            ),
            self.in_a_frame(f"The slowest of them, {slowest}", times[slowest], 50),
        ]

    def opening(self, ours: str, theirs: str) -> Row:
        times = self.openings([ours, theirs], OPENINGS)
        return self.row("Opening until it responds", times, 50, goal=8, note="500 inlined states")

    def growth(self, usual: str, large: str) -> Row:
        after, before = self.openings([large, usual], OWN_OPENINGS)
        ratio = float(np.median(after) / np.median(before))
        work = self.named("Opening with ten times the states")
        return Row(work, ms(after), ms(before), ratio, AS_FAST, "the usual grid", at_most=True)

    def tabs(self, stack: ExitStack, urls: Sequence[str]) -> list[Page]:
        return [stack.enter_context(opened(self.browser, url, self.throttle)) for url in urls]

    def openings(self, urls: Sequence[str], count: int) -> list[list[float]]:
        times: list[list[float]] = [[] for _ in urls]
        for _ in range(count):
            for url, own in zip(urls, times, strict=True):
                with opened(self.browser, url, self.throttle) as tab:
                    own.append(tab.evaluate("timeOpening"))
        return times

    def row(
        self, work: str, times: Sequence[Sequence[float]], at: int, goal: float | None, note: str
    ) -> Row:
        ours, theirs = times
        ratio = float(np.percentile(theirs, at) / np.percentile(ours, at))
        return Row(self.named(work), ms(ours, at), ms(theirs, at), ratio, goal, note)

    def in_a_frame(self, work: str, times: Sequence[float], at: int) -> Row:
        share = float(np.percentile(times, at)) / FRAME_MS
        return Row(
            self.named(work), ms(times, at), f"a frame, {FRAME_MS:.1f} ms", share, 1, "", True
        )

    def named(self, work: str) -> str:
        return work if self.throttle == 1 else f"{work}, CPU throttled {self.throttle}×"


def time(tab: Page, move: Move, hover_ms: int = 0) -> float:
    return float(tab.evaluate("move => timeMove(...move)", [*move, hover_ms]))


def steps() -> list[Move]:
    """Down to the least λ, and up again."""
    sweep = [*range(-22, -60, -1), *range(-60, 25)][:STEPS]
    return [("log_lambda", tenths / 10) for tenths in sweep]


def switches() -> Iterator[Move]:
    """Jumps to any value of each control in turn."""
    rng, now = random.Random(0), dict(altair_pages.OPENING)
    names = list(altair_pages.GRID)
    for turn in range(SWITCHES):
        name = names[turn % len(names)]
        now[name] = rng.choice([value for value in altair_pages.GRID[name] if value != now[name]])
        yield name, now[name]


def first_bytes(browser: Browser, url: str, site: Path) -> Row:
    with opened(browser, url, 1) as tab:
        tab.wait_for_load_state("networkidle")
        loaded = tab.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    names = {urlsplit(address).path.lstrip("/") for address in [url, *loaded]}
    files = [site / name for name in names if not name.endswith(".woff2")]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000
    work, note = "Bytes before the first interaction", f"gzip, {len(files)} files, fonts aside"
    return Row(work, f"{size:.0f} KB", f"{MOST_KB} KB allowed", size / MOST_KB, 1, note, True)


def ms(times: Sequence[float], percentile: int = 50) -> str:
    value = np.percentile(times, percentile)
    return f"{value:,.{1 if value < 100 else 0}f} ms"


@contextmanager
def opened(
    browser: Browser, url: str, throttle: int, screen: ViewportSize = LAPTOP
) -> Iterator[Page]:
    """A tab with an empty cache, once its lab is awake. `paths` has also answered a step."""
    with browser.new_context(viewport=screen) as context:
        tab = context.new_page()
        tab.add_init_script(path=PROBE)
        context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
        tab.goto(url, timeout=0)
        tab.evaluate("timeOpening")
        yield tab


@contextmanager
def chromium() -> Iterator[Browser]:
    executable = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if executable is None:
        sys.exit("Install Chromium (Debian: apt install chromium), or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    print_table(run(*map(Path, sys.argv[1:])))
