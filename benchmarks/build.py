"""Cold builds: against a LassoCV loop, on one core and two, at ten times the size, and whole."""

import ctypes
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from lassobook.authors.labs import load_lab
from lassobook.compute.grid import Grid

CHAPTER = Path(__file__).resolve().parents[1] / "content"
PEER_SAMPLE = 600
PR_SET_CHILD_SUBREAPER = 36
# The chapter's own lab, without its link to another.
PATHS_ALONE = """\
from dataclasses import replace
lab = replace(lab, handoffs=(), seeds=lab.seeds * {times})
"""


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
            40,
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
        within("Site of the whole chapter", sum(chapter.sizes) / 1e6, 250, "MB"),
        against(
            f"Ten times the states ({large.computed:,}), elapsed", large.wall, two.wall, 11, "s"
        ),
        against("Ten times the states, largest process", large.memory, two.memory, 1.5, "MB"),
    ]


def seconds(amount: float) -> str:
    return f"{amount:.1f} s"


def within(work: str, amount: float, limit: float, unit: str) -> Row:
    return Row(work, f"{amount:,.0f} {unit}", f"limit {limit:,}", amount / limit, 1, at_most=True)


def against(work: str, ours: float, base: float, most: float, unit: str) -> Row:
    return Row(work, f"{ours:,.0f} {unit}", f"{base:,.0f} {unit}", ours / base, most, at_most=True)


def chapter_book(folder: Path) -> Path:
    shutil.copytree(CHAPTER, folder / "content")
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


def build(folder: Path, *arguments: str, **environment: str) -> Build:
    """Run the real command, on two cores unless `arguments` say otherwise."""
    command = [sys.executable, "-m", "lassobook", "build", "--jobs", "2", *arguments]
    if sys.platform == "linux":
        # The server that forks the workers outlives the build by a moment. Adopt it, or its
        # usage, which includes theirs, would be lost.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=output, process_group=0
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall, usages = time.perf_counter() - started, [usage]
        with suppress(ChildProcessError):
            while True:
                usages.append(os.wait4(-process.pid, 0)[2])
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        computed = re.findall(r"(?m)^paths +[\d,]+ +([\d,]+)", output.read())[0].replace(",", "")
    memory = max(u.ru_maxrss for u in usages) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    cpu = sum(u.ru_utime + u.ru_stime for u in usages)
    return Build(wall, cpu, memory, int(computed), folder / "site")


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
