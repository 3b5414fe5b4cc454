"""The other commands: `init --data` with its first build, `verify` and `key`.

python -m benchmarks.commands [CHAPTER]

CHAPTER is a folder with the chapter's `content`, built into its `site`.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.authoring import ENVIRONMENT
from benchmarks.report import Row, print_table
from lassobook.stats import simulate

TABLES = [(100, 10), (1000, 50), (5000, 200), (100_000, 19)]


def run(chapter: Path | None = None) -> list[Row]:
    with TemporaryDirectory() as scratch:
        rows = [row for shape in TABLES for row in own_table(Path(scratch), *shape)]
        if chapter:
            rows.append(timed("`verify` of the chapter", chapter, "verify"))
            rows.append(timed("`key` of the chapter", chapter, "key", "--out", f"{scratch}/key"))
        return rows


def own_table(folder: Path, n: int, p: int) -> Iterator[Row]:
    X, y, *_ = simulate(n, p, 4, 1, 0.4, 1)
    name, header = f"{n}x{p}", ",".join(["y", *(f"x{j}" for j in range(1, p + 1))])
    table = folder / f"{name}.csv"
    np.savetxt(table, np.column_stack([y, X]), "%.6g", ",", header=header, comments="")
    options = ["--data", table.name, "--response", "y"]
    yield timed(f"`init --data`, {n:,} × {p}", folder, "init", name, *options)
    yield timed("Its first `build`", folder, "build", name)
    yield timed("Its `verify`", folder, "verify", name)


def timed(work: str, folder: Path, *arguments: str) -> Row:
    command, started = [sys.executable, "-m", "lassobook", *arguments], time.perf_counter()
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, check=True)
    return Row(work, f"{time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    print_table(run(*map(Path, sys.argv[1:])))
