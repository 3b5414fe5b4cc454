"""The edit loop, against other generators on the same pages: `python -m benchmarks.authoring`."""

import argparse
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from playwright.sync_api import Browser

from benchmarks import length
from benchmarks.browser import chromium
from benchmarks.report import Row, print_table
from lassobook.config import read_book

CHAPTER = Path(__file__).parents[1] / "content"
LONGEST = max((CHAPTER / "pages").glob("*.md"), key=lambda file: file.stat().st_size).name
ROUNDS = 11
LENGTHS = (170, 1300)
# The charts to edit, and a page that shows them.
CHARTS = {
    "a small lab": ("labs/twins/charts.py", "twins.html"),
    "the largest lab": ("common/paths/charts.py", "lab.html"),
}
FACTS = "labs/twins/facts.py"
# Each peer's own files. MkDocs's theme would fetch highlight.js from another host on each reload.
PEERS = {
    "MkDocs": {
        "mkdocs.yml": "site_name: Chapter\ntheme: {name: mkdocs, highlightjs: false}\n"
        "use_directory_urls: false\nmarkdown_extensions: [footnotes]\n"
    },
    "Zensical": {"zensical.toml": '[project]\nsite_name = "Chapter"\n'},
    "Hugo": {
        "hugo.toml": 'title = "Chapter"\ncontentDir = "docs"\n'
        'disableKinds = ["taxonomy", "term", "rss"]\nmarkup.highlight.codeFences = false\n',
        "layouts/all.html": "<!doctype html><title>{{ .Title }}</title><nav>"
        '{{ range site.RegularPages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'
        "</nav>{{ .Content }}",
    },
}
# Containers often set this, and each run would then compile whatever it imports.
ENVIRONMENT = {name: text for name, text in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
SHOWS = "words => document.body?.textContent.includes(words)"
PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

# Saves a change that no earlier build has seen, and returns words by which to know it.
Edit = Callable[[], str]


@dataclass(frozen=True)
class Project:
    """A copy of the chapter, and the tool that builds it."""

    tool: list[str]
    folder: Path
    pages: Path
    options: tuple[str, ...] = ()

    def build(self, edit: Edit = str) -> float:
        edit()
        command, started = [*self.tool, "build", *self.options], time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, env=ENVIRONMENT, capture_output=True)
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{(done.stdout + done.stderr).decode()}")
        return time.perf_counter() - started

    def prose_edit(self, markup: bool = False) -> str:
        """Of the longest page."""
        words = f"This is edit {uuid4().hex}"
        with (self.pages / LONGEST).open("a", encoding="utf-8") as file:
            file.write(f"\n\n{words}{f', with *stress* and $x_{{{time.time_ns()}}}$' * markup}.\n")
        return words


def run(draft: bool = False) -> list[Row]:
    with TemporaryDirectory() as scratch:
        ours = copy_for_us(Path(scratch, "ours"), draft)
        peers = {name: copy_for_peer(Path(scratch, name), name) for name in PEERS}
        mkdocs = peers["MkDocs"]
        assert mkdocs
        return [*builds(ours, peers), *previews(ours, mkdocs), *long_books(ours)]


def builds(ours: Project, peers: dict[str, Project | None]) -> Iterator[Row]:
    content = ours.pages.parent
    turns = {name: partial(p.build, p.prose_edit) for name, p in peers.items() if p} | {
        "prose": partial(ours.build, ours.prose_edit),
        "markup": partial(ours.build, partial(ours.prose_edit, markup=True)),
    }
    times = in_turns(turns, ROUNDS)
    for name in peers:
        work, goal = f"`build` after a prose edit, against {name}", {"MkDocs": 0.5}.get(name)
        yield row(work, times["prose"], times.get(name), goal)
    yield row(
        "The same with new markup and maths, against MkDocs", times["markup"], times["MkDocs"]
    )
    for name, edit in {
        "a chart": partial(edit_chart, content / CHARTS["a small lab"][0]),
        "one page's facts": partial(edit_facts, content / FACTS),
    }.items():
        seconds = median(ours.build(edit) for _ in range(3))
        yield Row(f"`build` after editing {name}", f"{seconds:.2f} s", note="Median of 3")


def previews(ours: Project, mkdocs: Project) -> Iterator[Row]:
    address, content = LONGEST.replace(".md", ".html"), ours.pages.parent
    with chromium() as browser:
        with serving(mkdocs, "--livereload", "--dev-addr", "127.0.0.1:{}") as origin:
            peer = until_painted(browser, origin + address, mkdocs.prose_edit)
        with serving(ours, "--port", "{}") as origin:
            url = origin + re.sub(r"^\d+-", "", address)
            seconds = until_painted(browser, url, ours.prose_edit)
            yield row(
                "`serve`, from saved prose to the painted page, against MkDocs", seconds, peer, 0.33
            )
            for name, (file, page) in CHARTS.items():
                seconds = until_painted(browser, origin + page, partial(edit_chart, content / file))
                yield row(
                    f"The same from a chart of {name}, against MkDocs's prose", seconds, peer, 1
                )


def long_books(ours: Project) -> Iterator[Row]:
    """The chapter, with short pages added."""
    ours.build()
    short = median(ours.build(ours.prose_edit) for _ in range(ROUNDS))
    count = len(list(ours.pages.glob("*.md")))
    for pages in LENGTHS:
        for number in range(pages - count):
            (ours.pages / f"{100 + number}-page-{number}.md").write_text(length.page(number))
        ours.build()
        seconds = median(ours.build(ours.prose_edit) for _ in range(ROUNDS))
        yield row(f"`build` after a prose edit, {pages:,} pages against {count}", seconds, short)


def in_turns(turns: dict[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The median of each, after one turn to warm up. A change in load falls on all alike."""
    _, *timed = ({name: turn() for name, turn in turns.items()} for _ in range(1 + rounds))
    return {name: median(times[name] for times in timed) for name in turns}


def row(work: str, ours: float, peer: float | None, goal: float | None = None) -> Row:
    if peer is None:
        return Row(work, f"{ours:.2f} s", note="skipped: not installed")
    note = f"Median of {ROUNDS}"
    return Row(work, f"{ours:.2f} s", f"{peer:.2f} s", ours / peer, goal, note, at_most=True)


def copy_for_us(folder: Path, draft: bool) -> Project:
    shutil.copytree(CHAPTER, folder / "content")
    # Only rebuilds are timed, so states that the checkout has computed need not be again.
    if (cache := read_book(CHAPTER).cache).is_dir():
        shutil.copytree(cache, read_book(folder / "content").cache)
    tool = [sys.executable, "-m", "lassobook"]
    return Project(tool, folder, folder / "content/pages", ("--draft",) * draft)


def copy_for_peer(folder: Path, name: str) -> Project | None:
    program = shutil.which(os.environ.get(name.upper(), name.lower()))
    if name != "MkDocs" and not program:
        return None
    shutil.copytree(CHAPTER / "pages", folder / "docs")
    for file, text in PEERS[name].items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    if name == "MkDocs":
        return Project([sys.executable, "-m", "mkdocs"], folder, folder / "docs", ("--quiet",))
    return Project([str(program)], folder, folder / "docs")


def edit_chart(file: Path) -> str:
    """Give the first axis that has a title another."""
    words, code = uuid4().hex[:12], file.read_text(encoding="utf-8")
    file.write_text(re.sub('title="[^"]*"', f'title="{words}"', code, count=1), encoding="utf-8")
    return words


def edit_facts(file: Path) -> str:
    name = f"edit_{uuid4().hex}"
    code = f"\n\n{name} = facts\n\n\ndef facts():\n    return {name}() | {{'{name}': 1}}\n"
    file.write_text(file.read_text(encoding="utf-8") + code, encoding="utf-8")
    return name


def until_painted(browser: Browser, url: str, edit: Edit) -> float:
    """Seconds from a save until Chromium has painted a frame of the page with the edit in it."""
    pauses, times = random.Random(0), []
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        for _ in range(1 + ROUNDS):
            # Uneven, because MkDocs polls for changes and a fixed pause could favour either side.
            page.wait_for_timeout(pauses.uniform(1500, 2500))
            started = time.perf_counter()
            page.wait_for_function(SHOWS, arg=edit(), timeout=120_000)
            page.evaluate(PAINTED)
            times.append(time.perf_counter() - started)
    return median(times[1:])


@contextmanager
def serving(project: Project, *arguments: str) -> Iterator[str]:
    """In `arguments`, {} stands for the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*project.tool, "serve", *project.options, *(a.format(port) for a in arguments)]
    with subprocess.Popen(
        command, cwd=project.folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL
    ) as server:
        try:
            wait_for_site(port)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def wait_for_site(port: int) -> None:
    for _ in range(600):
        time.sleep(0.1)
        with suppress(ConnectionError):
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("HEAD", "/")
            if connection.getresponse().status in (200, 404):  # MkDocs finds no index page.
                return
    raise TimeoutError("the site was not served within a minute")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draft", action="store_true", help="use the small grid")
    print_table(run(draft=parser.parse_args().draft))
