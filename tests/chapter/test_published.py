"""The chapter's shards hold what scikit-learn finds, and `verify` notices when they do not."""

import json
import re
import shutil

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LassoCV
from sklearn.model_selection import PredefinedSplit

from lassobook.authors.labs import load_lab
from lassobook.codec.reading import Reading
from lassobook.codec.shards import pack_block
from lassobook.codec.writing import encode
from lassobook.compute.grid import Block
from lassobook.config import read_book
from lassobook.exhibit.printing import formats_of
from lassobook.lab import Rounded, Track
from lassobook.verify import verify
from lassobook.verify.task import Task, run_task
from tests.planting import plant, published_state
from tests.running import ROOT, invoke

CHAPTER = ROOT / "content"
# Coordinate descent, so that this shares nothing with the homotopy of the build or of `verify`.
TIGHT = {"tol": 1e-13, "max_iter": 10**7}
OPENING = {"n": 60, "p": 30, "k": 4, "sigma": 1, "rho": 0.4}


@pytest.fixture(scope="module")
def paths():
    return load_lab(CHAPTER, "paths")


def exported(**chosen):
    settings = [f"--set={name}={value}" for name, value in chosen.items()]
    done = invoke("export", "paths", "--content", CHAPTER, *settings)
    assert done.returncode == 0, done.stderr
    return {name: np.array(value) for name, value in json.loads(done.stdout).items()}


@pytest.mark.parametrize(
    ("setting", "seed"),
    [({}, 1), ({"n": 30, "p": 50}, 2), ({"rho": 0.9}, 3), ({"n": 200, "sigma": 3}, 2)],
    ids=["opening", "wide", "correlated", "noisy"],
)
def test_shards_match_scikit_learn_on_the_exported_data(chapter_site, paths, setting, seed):
    shown = Reading(published_state(chapter_site, "paths", setting, seed), paths.lab.cursor)
    data = exported(**setting, seed=seed)
    X, y, signal, lambdas = data["X"], data["y"], data["beta"] != 0, data["lambdas"]

    for at in paths.lab.cursor.values[::37]:
        coef = Lasso(np.exp(at), **TIGHT).fit(X, y).coef_
        selected, values = coef != 0, shown.values(at)
        assert shown.column("variables", "estimate", at) == pytest.approx(coef, abs=0.005)
        assert shown.column("variables", "selected", at) == selected.tolist()
        assert values["selected"] == selected.sum()
        assert values["true_positives"] == selected[signal].sum()
        assert values["false_positives"] == selected[~signal].sum()

    errors = LassoCV(alphas=lambdas, cv=PredefinedSplit(data["folds"]), **TIGHT).fit(X, y).mse_path_
    weights = np.bincount(data["folds"]) / len(y)
    mean = errors @ weights
    se = np.sqrt((errors - mean[:, None]) ** 2 @ weights / 4)
    best = mean.argmin()
    assert shown.column("cv", "mean") == pytest.approx(mean, abs=0.005 + 1e-6)
    assert shown.column("cv", "se") == pytest.approx(se, abs=0.005 + 1e-6)
    assert values["lambda_min"] == lambdas[best]
    assert values["lambda_1se"] == lambdas[mean <= mean[best] + se[best]].max()


def copy_with_only(labs, chapter_site, folder):
    site = shutil.copytree(chapter_site, folder / "site")
    book = shutil.copytree(CHAPTER, folder / "content")
    for page in site.glob("labs/*.html"):
        if page.stem not in labs:
            page.unlink()
            shutil.rmtree(book / "labs" / page.stem)
    return book, site


def test_a_sample_of_a_few_labs_passes_their_references(chapter_site, tmp_path):
    """CI verifies a larger sample of every lab, on its full build."""
    book, site = copy_with_only({"paths", "diamond", "diabetes"}, chapter_site, tmp_path)
    report = verify(read_book(book), site, sample=3, jobs=1)
    assert report.ok, str(report)
    assert "paths: checked 3 of" in str(report)


def faults_in(paths, setting, seed, change=lambda state: None):
    state = paths.lab.call(paths.lab.compute, setting, seed)
    change(state)
    packed = pack_block([encode(state, paths.lab.cursor, formats_of(paths))])
    blocks = [(Block(setting, range(seed, seed + 1)), packed, [seed])]
    return run_task(Task(CHAPTER, "paths", "test", blocks, formats_of(paths))).faults


@pytest.mark.parametrize(("n", "p"), [(20, 100), (30, 30), (120, 100)])
def test_the_hard_corners_of_the_full_grid_raise_no_false_alarm(paths, n, p):
    assert faults_in(paths, {"n": n, "p": p, "k": 10, "sigma": 3, "rho": 0.95}, 20) == []


def test_a_window_narrower_than_a_step_says_so(paths):
    state = paths.lab.call(
        paths.lab.compute, {"n": 120, "p": 10, "k": 6, "sigma": 2, "rho": 0.4}, 9
    )
    assert state["window_remark"] == " (narrower than one step)"
    assert paths.lab.call(paths.lab.compute, OPENING, 1)["window_remark"] == ""


def nudge(state, name):
    """Make one number of a quantity wrong, by little more than the page could show."""
    table, _, key = name.rpartition(".")
    holder = state[table] if table else state
    value = holder[key]
    if isinstance(value, Track):
        y = value.y = value.y.copy()
        row = 1 if value.kind == "steps" else len(y) // 2
        place = (row, 0)[: y.ndim]
        y[place] = {"b": not y[place], "i": y[place] + 1, "f": y[place] + 0.02}[y.dtype.kind]
    elif isinstance(value, Rounded):
        value.values = value.values + 0.011 * (np.arange(len(value.values)) == 40)
    else:
        holder[key] = not value if isinstance(value, bool) else value * 1.0001


@pytest.mark.parametrize(
    "name",
    """variables.estimate variables.selected selected true_positives false_positives recovered
    max_shrinkage cv.mean cv.se lambda_min lambda_1se window_low window_high has_window ols_r2
    ols_unique""".split(),  # noqa: SIM905
)
def test_a_wrong_value_is_caught(paths, name):
    (fault,) = faults_in(paths, OPENING | {"n": 200}, 1, lambda state: nudge(state, name))
    assert fault.startswith(f"paths at n=200, p=30, k=4, sigma=1, rho=0.4, seed=1: {name} ")


def test_a_coefficient_planted_in_a_shard_is_named_with_its_lambda(chapter_site, paths, tmp_path):
    book, site = copy_with_only({"paths"}, chapter_site, tmp_path)
    state = paths.lab.call(paths.lab.compute, OPENING, 2)
    nudge(state, "variables.estimate")
    plant(site, "paths", OPENING, 2, lambda _: encode(state, paths.lab.cursor, formats_of(paths)))
    done = invoke("verify", book, f"--site={site}", "--all", "--jobs=1")
    assert done.returncode == 1
    assert re.search(r"seed=2: variables.estimate in row 1 at log_lambda=\S+ lambda=", done.stdout)
    assert done.stdout.endswith("1 problem.\n")
