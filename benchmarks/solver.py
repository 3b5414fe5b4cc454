"""One state, a path and five folds, against other solvers; and its variants against glmnet's.

Run `python -m benchmarks.solver`. R is found on PATH or through RSCRIPT, and adelie through
ADELIE_PYTHON, the Python of an environment that has it. Every solver gets one thread, its default
tolerances, and the same data, folds and λ grid. Times are CPU times; the solvers take turns, and
each problem keeps its best round, so that other load on the machine matters little.
"""

import os
import shutil
import subprocess
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import PredefinedSplit
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from lassobook.stats import CVLasso, Dataset, adaptive_lasso, cv_lasso, relaxed_lasso, simulate
from lassobook.stats.arrays import Indices, Matrix, Vector

LAMBDAS = np.exp(np.linspace(2.5, -6, 86))
# (n, p): the ratios to reach against LassoCV and against the fastest peer
GOALS = {(60, 30): (150, 45), (30, 50): (90, 45), (200, 100): (15, 12)}
VARIANT_GOALS = {(60, 30): 20, (200, 100): 5}
OTHER_SHAPES = [(20_000, 50), (2000, 500), (100, 5000), (200, 10_000), (250, 2000), (500, 3000)]
SEEDS = range(1, 9)
ROUNDS = 5
PEERS = Path(__file__).parent / "peers"
NOT_INSTALLED = 3  # the exit status of a peer's script that lacks its library


class Result(NamedTuple):
    seconds: float
    coefs: Matrix  # (lambdas, p), fitted to all rows


Solver = Callable[[list[Dataset]], list[Result] | None]


def weighted_lasso(X: Matrix, y: Vector, folds: Indices, lambdas: Vector) -> CVLasso:
    """The weights have mean 1, so glmnet, which rescales them to that, solves the same problem."""
    return cv_lasso(X, y, folds, lambdas, weights=np.linspace(0.5, 1.5, X.shape[1]))


VARIANTS = {"weighted": weighted_lasso, "relaxed": relaxed_lasso, "adaptive": adaptive_lasso}


def ours(data: Dataset, method: Callable = cv_lasso) -> Result:
    start = time.process_time()
    fit = method(data.X, data.y, data.folds, LAMBDAS)
    return Result(time.process_time() - start, fit.path.coef(LAMBDAS))


def lasso_cv(data: Dataset) -> Result:
    start = time.process_time()
    linear_model.LassoCV(alphas=LAMBDAS, cv=PredefinedSplit(data.folds)).fit(data.X, data.y)
    seconds = time.process_time() - start
    # LassoCV keeps no path, so its sets come from the routine it calls, off the clock.
    _, coefs, _ = linear_model.lasso_path(data.X, data.y - data.y.mean(), alphas=LAMBDAS)
    return Result(seconds, coefs.T)


def six_lars_paths(data: Dataset) -> Result:
    start = time.process_time()
    for held_out in (0, 1, 2, 3, 4, None):
        X, y = data.X[data.folds != held_out], data.y[data.folds != held_out]
        knots, _, coefs = linear_model.lars_path(X - X.mean(axis=0), y - y.mean(), method="lasso")
    seconds = time.process_time() - start
    return Result(seconds, np.array([np.interp(LAMBDAS, knots[::-1], b[::-1]) for b in coefs]).T)


def in_this_process(solve: Callable[[Dataset], Result], problems: list[Dataset]) -> list[Result]:
    solve(problems[0])
    return [solve(data) for data in problems]


def in_a_script(
    program: str, script: str, options: list[str], problems: list[Dataset]
) -> list[Result] | None:
    """Hand the problems to a peer's script as text files; None if the peer is not installed."""
    if not shutil.which(program):
        return None
    with TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "lambdas.txt"), LAMBDAS)
        files = [Path(folder, f"{i:03}.problem") for i in range(len(problems))]
        for file, data in zip(files, problems, strict=True):
            np.savetxt(file, np.column_stack([data.folds, data.y, data.X]))
        one_thread = {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL")}
        command = [program, str(PEERS / script), folder, *options]
        finished = subprocess.run(command, env=os.environ | one_thread)
        if finished.returncode == NOT_INSTALLED:
            return None
        finished.check_returncode()
        return [Result(float(np.loadtxt(f"{f}.seconds")), np.loadtxt(f"{f}.coefs")) for f in files]


def glmnet(way: str) -> Solver:
    return partial(in_a_script, os.environ.get("RSCRIPT", "Rscript"), "glmnet.R", [way])


def solvers() -> dict[str, Solver]:
    adelie = os.environ.get("ADELIE_PYTHON", "")
    return {
        "ours": partial(in_this_process, ours),
        "LassoCV": partial(in_this_process, lasso_cv),
        "6 × lars_path": partial(in_this_process, six_lars_paths),
        "cv.glmnet": glmnet("cv"),
        "6 × glmnet": glmnet("loop"),
        "6 × adelie": partial(in_a_script, adelie, "adelie_folds.py", []),
    }


def selects_the_right_set(data: Dataset, lam: float, coef: Vector) -> bool:
    """Refit on the chosen set and signs, and ask the optimality conditions, not a solver."""
    n, chosen = len(data.X), np.abs(coef) > 1e-12
    if chosen.sum() >= n:
        return False
    X, y, signs = data.X[:, chosen], data.y - data.y.mean(), np.sign(coef[chosen])
    refit = np.linalg.solve(X.T @ X, X.T @ y - n * lam * signs)
    others = data.X[:, ~chosen].T @ (y - X @ refit) / n
    return bool((refit * signs > 0).all() and (np.abs(others) <= lam).all())


def measure(
    problems: list[Dataset], entrants: dict[str, Solver], rounds: int
) -> dict[str, list[Result]]:
    """Each installed solver's best round on each problem."""
    best: dict[str, list[Result]] = {}
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for _ in range(rounds):
            for name, solver in entrants.items():
                if results := solver(problems):
                    pairs = zip(results, best.get(name, results), strict=True)
                    best[name] = [min(pair, key=lambda result: result.seconds) for pair in pairs]
    return best


def compare(size: tuple[int, int], runs: dict[str, list[tuple[Dataset, Result]]]) -> list[Row]:
    seconds = {name: float(np.mean([r.seconds for _, r in run])) for name, run in runs.items()}
    fastest = min(seconds.keys() - {"ours"}, key=seconds.__getitem__)
    goals = {fastest: GOALS[size][1], "LassoCV": GOALS[size][0]}

    def describe(name: str) -> str:
        right = [
            selects_the_right_set(data, lam, coef)
            for data, result in runs[name]
            for lam, coef in zip(LAMBDAS, result.coefs, strict=True)
        ]
        return f"{seconds[name] * 1e3:.3g} ms, {np.mean(right):.1%} of sets right"

    rows, mine = [], describe("ours")
    for name in list(solvers())[1:]:
        work = f"One state at {size[0]} × {size[1]}, against {name}"
        if name in runs:
            ratio, note = seconds[name] / seconds["ours"], "fastest peer" * (name == fastest)
            rows.append(Row(work, mine, describe(name), ratio, goals.get(name), note))
        else:
            rows.append(Row(work, mine, note="skipped: not installed"))
    return rows


def variant(name: str, size: tuple[int, int]) -> Row:
    """With fewer problems and rounds, since glmnet takes seconds over a relaxed fit."""
    problems = [simulate(*size, 4, 1.0, 0.4, seed) for seed in SEEDS[:3]]
    entrants = {"ours": partial(in_this_process, partial(ours, method=VARIANTS[name]))}
    best = measure(problems, entrants | {"glmnet": glmnet(name)}, 2)
    work = f"The {name} Lasso at {size[0]} × {size[1]}, against glmnet"
    mine, *peer = (1e3 * np.mean([r.seconds for r in results]) for results in best.values())
    if not peer:
        return Row(work, f"{mine:.3g} ms", note="skipped: not installed")
    apart = [abs(a.coefs - b.coefs).max(axis=1) for a, b in zip(*best.values(), strict=True)]
    note = f"the fits are {np.median(apart):.0e} apart at the median λ"
    return Row(
        work, f"{mine:.3g} ms", f"{peer[0]:.4g} ms", peer[0] / mine, VARIANT_GOALS[size], note
    )


def other_shape(size: tuple[int, int]) -> Row:
    """Tall and wide tables, against whichever of glmnet and adelie is faster."""
    problems = [simulate(*size, 4, 1.0, 0.4, seed) for seed in SEEDS[:2]]
    entrants = {name: solvers()[name] for name in ("ours", "6 × glmnet", "6 × adelie")}
    best = measure(problems, entrants, 2)
    times = {name: 1e3 * np.mean([r.seconds for r in results]) for name, results in best.items()}
    work, mine = f"One state at {size[0]:,} × {size[1]:,}", times.pop("ours")
    if not times:
        return Row(work, f"{mine:,.0f} ms", note="skipped: not installed")
    fastest = min(times, key=times.__getitem__)
    peer = times[fastest]
    return Row(work, f"{mine:,.0f} ms", f"{peer:,.0f} ms", peer / mine, 2, f"against {fastest}")


def run() -> list[Row]:
    problems = [simulate(n, p, 4, 1.0, 0.4, seed) for n, p in GOALS for seed in SEEDS]
    best, rows = measure(problems, solvers(), ROUNDS), []
    for size in GOALS:
        runs = {
            name: [(d, r) for d, r in zip(problems, results, strict=True) if d.X.shape == size]
            for name, results in best.items()
        }
        rows += compare(size, runs)
    rows += map(other_shape, OTHER_SHAPES)
    return rows + [variant(name, size) for name in VARIANTS for size in VARIANT_GOALS]


if __name__ == "__main__":
    print_table(run())
