"""Fixtures for every test: small books, the chapter's draft, and a real browser."""

import os
import shutil
import signal
import sys
from functools import partial
from pathlib import Path
from textwrap import dedent

import pytest
from locket import lock_file

from lassobook.compute.workers import process
from lassobook.config import read_book
from lassobook.pipeline import Options, build

TESTS = Path(__file__).resolve().parent
CHAPTER = TESTS.parent / "content"
# One server forks the workers of every test's book, so it has to be ready for any of them.
process.PRELOADS = dict.fromkeys(process.PRELOADS, b"")
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The headless shell opens a tab for a fifth of the CPU time, having no window to build around it.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def pytest_configure():
    # The workers fill the cores, and idle BLAS threads spin in every process that a test starts.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Containers often set this, and every such process then compiles each library that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """The whole suite takes every core. A part of it runs in this process, unless given `-n 2`."""
    cores = yield
    return cores if [Path(name).resolve() for name in config.args] == [TESTS] else 0


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


def write_book(folder, files):
    """Write a book, given as file name → text. It gets a book.toml and a page if need be."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        (folder / name).write_bytes(dedent(content).encode() if is_text else content)
    if not (folder / "pages").exists():
        write_book(folder, {"pages/index.md": "# A page\n"})
    if not (folder / "book.toml").exists():
        (folder / "book.toml").write_text('title = "A book"\n')
    return folder


@pytest.fixture
def make_book(tmp_path):
    """Write a book, and return its folder. A second call edits the same book."""
    return partial(write_book, tmp_path / "content")


@pytest.fixture
def build_site(make_book, tmp_path):
    """Build such a book, and return the folder of its site."""

    def make(files, **options):
        build(read_book(make_book(files)), tmp_path / "site", Options(**options))
        return tmp_path / "site"

    return make


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """`once(name, fill)` is a folder that `fill(folder)` has filled, once for all workers."""
    own = tmp_path_factory.getbasetemp()
    shared = (own if worker_id == "master" else own.parent) / "once"
    shared.mkdir(exist_ok=True)

    def folder_of(name, fill):
        folder, done = shared / name, shared / f"{name}.done"
        with lock_file(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return folder_of


@pytest.fixture(scope="session")
def chapter_site(once):
    """The chapter on its draft grid. Do not write to it."""

    def fill(folder):
        build(read_book(CHAPTER), folder / "site", Options(draft=True))

    return once("chapter", fill) / "site"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else CHROMIUMS
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("install Chromium (Debian: apt install chromium), or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET_CHROMIUM)


@pytest.fixture
def new_page(browser):
    """Open a tab with Playwright's context options. An uncaught error in it fails the test."""
    contexts, errors = [], []

    def open_tab(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        )
        tab = contexts[-1].new_page()
        # A truncated shard is a syntax error by its nature, and the page reports it itself.
        tab.on(
            "pageerror", lambda e: e.name == "SyntaxError" or errors.append(e.stack or e.message)
        )
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
