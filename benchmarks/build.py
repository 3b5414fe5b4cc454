"""Cold builds: against a LassoCV loop, on one core and two, at ten times the size, and whole.

Also a small lab against Panel, whose Python is named by PANEL_PYTHON, and a grid with no seeds.
RELEASED names a checkout of the last release, installed in its own `.venv`.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from benchmarks.solver import NOT_INSTALLED, PEERS
from lassobook.authors.labs import load_lab
from lassobook.compute.grid import Grid
from lassobook.files import CACHE

CHAPTER = Path(__file__).resolve().parents[1] / "content"
PEER_SAMPLE = 600
# The chapter's own lab, without its link to another.
PATHS_ALONE = """\
from dataclasses import replace
lab = replace(lab, handoffs=(), seeds=lab.seeds * {times})
"""
DICE = """\
import altair as alt
from lassobook.lab import Chart, Choice, Lab, State, Table, data

def compute(n, rng):
    return State(faces=Table(face=range(1, 7), count=rng.multinomial(n, [1 / 6] * 6)))

def draw():
    return alt.Chart(data("faces")).mark_bar().encode(x="face:O", y="count:Q")

lab = Lab(title="Dice", compute=compute, controls=[Choice("n", "Throws", range(10, 210, 10))],
          seeds=10, charts=[Chart(draw, "Faces", "Six bars of about the same height.")])
"""
BOX = """\
from lassobook.lab import Choice, Lab, Readout, State

def compute(a, b, c):
    return State(volume=a * b * c)

sides = [Choice("a", "Width", range({widths})), *(Choice(s, s, range(50)) for s in "bc")]
lab = Lab(title="Box", compute=compute, controls=sides, readouts=[Readout("volume", "Volume")])
"""
TURNS = 3


@dataclass(frozen=True)
class Build:
    wall: float
    cpu: float  # of every process
    memory: float  # the peak of the largest process, in MB
    computed: int
    site: Path

    @property
    def sizes(self) -> list[int]:
        return [file.stat().st_size for file in self.site.rglob("*") if file.is_file()]


def run(work: Path) -> list[Row]:
    """Leaves the sites in `work`, in the folders chapter, paths and large."""
    states = Grid.of(load_lab(CHAPTER, "paths").lab).states
    first = build(paths_book(work / "first"), NUMBA_CACHE_DIR=str(work / "numba"))
    build(chapter_book(work / "warm-up"), "--draft")  # numba compiles once for each installation
    peer = lasso_cv_seconds() * states
    one = build(paths_book(work / "one"), "--jobs", "1")
    two = build(paths_book(work / "paths"))
    again = build(work / "paths")
    chapter = build(chapter_book(work / "chapter"))
    large = build(paths_book(work / "large", times=10))
    published = sum(shard.stat().st_size for shard in two.site.glob("labs/paths/*")) / states
    loop = f"{peer:,.0f} s"
    return [
        Row(
            "Cold build of `paths`, CPU time, against a `LassoCV` loop",
            seconds(two.cpu),
            loop,
            peer / two.cpu,
            100,
            f"{two.computed:,} states",
        ),
        Row(
            "The same with numba's one-off compilation",
            seconds(first.cpu),
            loop,
            peer / first.cpu,
            25,
        ),
        Row(
            "Two cores against one, elapsed",
            seconds(two.wall),
            seconds(one.wall),
            one.wall / two.wall,
            1.8,
        ),
        within("Largest process", two.memory, 1000, "MB"),
        within("Bytes a state, as published", published, 2000, "B"),
        within("Site of `paths` alone", sum(two.sizes) / 1e6, 150, "MB"),
        within("Its files", len(two.sizes), 2500, "files"),
        Row("A second build", seconds(again.wall), note=f"{again.computed} states computed"),
        against("Whole chapter against `paths` alone, elapsed", chapter.wall, two.wall, 3, "s"),
        against("The same in CPU time", chapter.cpu, two.cpu, 3, "s"),
        fresh_install(work / "fresh"),
        within("Site of the whole chapter", sum(chapter.sizes) / 1e6, 250, "MB"),
        against(
            f"Ten times the states ({large.computed:,}), elapsed", large.wall, two.wall, 11, "s"
        ),
        against("Ten times the states, largest process", large.memory, two.memory, 1.5, "MB"),
        small_lab(work / "dice"),
        grid_without_seeds(work / "box"),
    ]


def fresh_install(work: Path) -> Row:
    title = "Whole chapter with numba's compilation, elapsed, against the released one"
    ours = build(chapter_book(work / "ours"), NUMBA_CACHE_DIR=str(work / "numba")).wall
    if not (released := os.getenv("RELEASED")):
        return Row(title, seconds(ours), note="skipped: not installed")
    folder, python = (
        chapter_book(work / "released", Path(released, "content")),
        f"{released}/.venv/bin/python",
    )
    return against(
        title,
        ours,
        build(folder, python=python, NUMBA_CACHE_DIR=str(work / "released-numba")).wall,
        1,
        "s",
    )


def small_lab(work: Path) -> Row:
    """The best of a few turns each, from starting the command until the page is written."""
    title, python = "A new lab of 200 states, elapsed, against Panel", os.getenv("PANEL_PYTHON")
    command, ours, panel = [python or sys.executable, PEERS / "panel_embed.py"], [], []
    for turn in range(TURNS):
        ours.append(build(lab_book(work / str(turn), DICE)).wall)
        started = time.perf_counter()
        if (finished := subprocess.run(command, cwd=work)).returncode != NOT_INSTALLED:
            finished.check_returncode()
            panel.append(time.perf_counter() - started)
    if not panel:
        return Row(title, seconds(min(ours)), note="skipped: not installed")
    return Row(title, seconds(min(ours)), seconds(min(panel)), min(panel) / min(ours), 5)


def grid_without_seeds(folder: Path) -> Row:
    built = build(lab_book(folder, BOX.format(widths=50)))
    cache, site = (megabytes_on_disk(each) for each in (folder / CACHE, built.site))
    wider = build(lab_book(folder, BOX.format(widths=51)))
    row = against(f"Cache of {built.computed:,} states, against their site", cache, site, 3, "MB")
    return replace(row, note=f"one more value computes {wider.computed:,} states")


def megabytes_on_disk(folder: Path) -> float:
    return sum(path.stat().st_blocks for path in folder.rglob("*")) * 512 / 1e6


def seconds(amount: float) -> str:
    return f"{amount:.1f} s"


def within(work: str, amount: float, limit: float, unit: str) -> Row:
    return Row(work, f"{amount:,.0f} {unit}", f"limit {limit:,}", amount / limit, 1, at_most=True)


def against(work: str, ours: float, base: float, most: float, unit: str) -> Row:
    return Row(work, f"{ours:,.0f} {unit}", f"{base:,.0f} {unit}", ours / base, most, at_most=True)


def chapter_book(folder: Path, content: Path = CHAPTER) -> Path:
    shutil.copytree(content, folder / "content")
    return folder


def lab_book(folder: Path, lab: str) -> Path:
    files = {
        "book.toml": 'title = "A book"',
        "labs/only.py": lab,
        "pages/index.md": "# A page\n\n::: lab only\n:::\n",
    }
    for name, text in files.items():
        (folder / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "content" / name).write_text(text)
    return folder


def paths_book(folder: Path, times: int = 1) -> Path:
    content = folder / "content"
    shutil.copytree(CHAPTER, content, ignore=shutil.ignore_patterns("labs", "pages", "workings"))
    shutil.copytree(CHAPTER / "labs/paths", content / "labs/paths")
    with (content / "labs/paths/lab.py").open("a") as lab:
        lab.write(PATHS_ALONE.format(times=times))
    limits = b"\n[limits]\nmegabytes = 2000\n"
    (content / "book.toml").write_bytes((CHAPTER / "book.toml").read_bytes() + limits)
    (content / "pages").mkdir()
    (content / "pages/lab.md").write_text("# Paths\n\n::: lab paths\n:::\n")
    return folder


def build(folder: Path, *arguments: str, python: str = sys.executable, **environment: str) -> Build:
    """Run the real command, on two cores unless `arguments` say otherwise."""
    command = [python, "-m", "lassobook", "build", "--jobs", "2", *arguments]
    measured = [sys.executable, Path(__file__).with_name("usage.py"), *command]
    output = subprocess.check_output(measured, cwd=folder, env=os.environ | environment, text=True)
    computed = re.findall(r"(?m)^(?:paths|only) +[\d,]+ +([\d,]+)", output)[0]
    wall, cpu, memory = map(float, output.splitlines()[-1].split())
    return Build(wall, cpu, memory, int(computed.replace(",", "")), folder / "site")


def lasso_cv_seconds() -> float:
    """The mean CPU time of LassoCV on one thread, over a seeded sample of the grid."""
    lab = load_lab(CHAPTER, "paths").lab
    rng, total = random.Random(0), 0.0
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for block in rng.sample(list(Grid.of(lab).blocks()), PEER_SAMPLE):
            state = lab.call(lab.export.inputs, block.setting, rng.choice(block.seeds))
            peer = LassoCV(alphas=state["lambdas"], cv=PredefinedSplit(state["folds"]))
            started = time.process_time()
            peer.fit(state["X"], state["y"])
            total += time.process_time() - started
    return total / PEER_SAMPLE


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(run(Path(scratch)))
