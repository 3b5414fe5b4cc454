"""Real builds, killed at chosen moments."""

import itertools
import re
import shutil
import signal
import subprocess
import sys

import pytest

from lassobook.config import Book
from lassobook.site.publish import publish
from tests.conftest import write_book
from tests.running import LAB_BOOK, LASSOBOOK, everything_in, lassobook, succeed, visible_in

# Sends its own process a signal just before the COUNTth audit event that matches PATTERN.
TRIPWIRE = """
import os, re, sys

number, pattern, count = int(sys.argv[1]), re.compile(sys.argv[2]), int(sys.argv[3])

def trip(event, arguments):
    global count
    if event.startswith(("open", "os.")) and pattern.search(f"{event} {arguments}"):
        count -= 1
        if count == 0:
            os.kill(os.getpid(), number)
"""
BUILD = """
from lassobook.cli import main
sys.addaudithook(trip)
main(["build", "--jobs", "1"])
"""
PUBLISH = """
from pathlib import Path
from lassobook.config import Book
from lassobook.site.publish import publish
sys.addaudithook(trip)
publish({files}, Path("site"), Book(Path("content").resolve(), "T"))
"""
STAGES = {
    "reading the pages": (r"^open .*index\.md", 1),
    "loading a lab": (r"^open .*squares\.py", 1),
    "computing": (r"^os.killpg", 1),
    "writing the cache": (r"^os.rename .*lassobook-cache", 1),
    "rendering": (r"^open .*templates.*\.html", 1),
    "staging": (r"^open .*lassobook-staging/1", 1),
    "moving the assets in": (r"^os.rename .*staging.*\.js", 1),
    "moving the pages in": (r"^os.rename .*staging.*\.html", 2),
    "removing old files": (r"^os.remove .*site/.*\.js", 1),
}


def run_until(script, folder, pattern, count, number=signal.SIGKILL):
    command = [sys.executable, "-c", TRIPWIRE + script]
    return lassobook(int(number), pattern, count, cwd=folder, command=command)


def build(folder):
    return succeed("build", "--jobs", 1, cwd=folder)


def is_asset(name):
    """The search index keeps its name from build to build, and any page can use any version."""
    return not name.endswith(".html") and name != "search-index.js"


def assert_whole(site, old, new):
    """Each page is the old or the new one, and has every asset of its own build."""
    present = visible_in(site)
    assert old.keys() & new.keys() <= present.keys()
    for name in (name for name in present if name.endswith(".html")):
        builds = [files for files in (old, new) if files.get(name) == present[name]]
        assert any(
            all(present.get(n) == data for n, data in files.items() if is_asset(n))
            for files in builds
        ), name


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A built book whose lab and prose were then edited, and the site that it should become."""
    folder, finished = tmp_path_factory.mktemp("edited"), tmp_path_factory.mktemp("finished")
    write_book(folder / "content", LAB_BOOK | {"pages/02-old.md": "# Old"})
    build(folder)
    (folder / "content/pages/02-old.md").rename(folder / "content/pages/02-new.md")
    lab = folder / "content/labs/squares.py"
    lab.write_text(lab.read_text().replace("n * n", "-n"))
    shutil.copytree(folder / "content", finished / "content")
    build(finished)
    return folder, finished / "site"


@pytest.fixture
def folder(edited, tmp_path):
    return shutil.copytree(edited[0], tmp_path / "book")


@pytest.mark.parametrize("stage", STAGES)
def test_a_killed_build_leaves_a_whole_site_and_the_next_one_finishes(edited, folder, stage):
    old, new = visible_in(folder / "site"), visible_in(edited[1])
    assert run_until(BUILD, folder, *STAGES[stage]).returncode == -signal.SIGKILL
    assert_whole(folder / "site", old, new)
    build(folder)
    assert everything_in(folder / "site") == everything_in(edited[1])


def test_the_next_build_resumes_where_a_killed_one_stopped(folder):
    lab = folder / "content/labs/squares.py"
    # States are saved in batches that last a while, so these must be slow enough to fill some.
    slow = lab.read_text().replace("    return", "    time.sleep(0.04)\n    return")
    lab.write_text("import time\n" + slow.replace("[1, 2, 3]", "range(1, 101)"))
    assert run_until(BUILD, folder, r"^open .*states.*blocks', 'a", 5).returncode == -signal.SIGKILL
    computed = re.search(r"^squares +100 +(\d+) ", build(folder), re.MULTILINE)[1]
    assert 20 <= int(computed) < 88  # More than the ten that are timed first were kept.


def test_ctrl_c_is_one_line_and_leaves_the_site(folder):
    before = everything_in(folder / "site")
    done = run_until(BUILD, folder, *STAGES["computing"], signal.SIGINT)
    assert done.returncode == 130
    assert done.stderr.splitlines()[-1].startswith("Interrupted.")
    assert "Traceback" not in done.stderr
    assert everything_in(folder / "site") == before


def test_two_builds_at_once_both_succeed(edited, folder):
    command = [*LASSOBOOK, "build", "--jobs", "1"]
    builds = [subprocess.Popen(command, cwd=folder) for _ in range(2)]
    assert [process.wait(300) for process in builds] == [0, 0]
    assert everything_in(folder / "site") == everything_in(edited[1])


def test_a_publish_killed_before_any_one_change_on_disk_leaves_no_orphan(tmp_path):
    old = {"index.html": b"old", "old.html": b"old", "a/old.js": b"old"}
    new = {"index.html": b"new", "new.html": b"new", "b/new.js": b"new"}
    book, site = Book(tmp_path / "content", "T"), tmp_path / "site"
    publish(old, site, book)
    before = everything_in(site)
    changes = r"^os\.(rename|remove|rmdir) |^open .*site.*'w"
    for count in itertools.count(1):
        status = run_until(PUBLISH.format(files=new), tmp_path, changes, count).returncode
        assert status in (0, -signal.SIGKILL)
        assert_whole(site, old, new)
        # The next build makes other files, so only the manifest can tell it of the killed one's.
        publish(old, site, book)
        assert everything_in(site) == before
        if status == 0:
            break
    assert count > len(old) + len(new)
