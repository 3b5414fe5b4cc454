"""The book that `init --data` writes, as its author and its readers meet it."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import tomllib
from contextlib import chdir
from html import unescape

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Lasso, LassoCV
from sklearn.model_selection import PredefinedSplit

from lassobook.compute.workers.process import LabProcess
from tests.running import everything_in, invoke, succeed

rng = np.random.default_rng(7)
Z, NOISE = rng.standard_normal((80, 90)), rng.standard_normal(80)
RESPONSE = 'Price $x$ "\\val{a}" </script> 🏠'
NAMES = [
    "<b>bold</b>",
    "a.b[0]",
    "=1+1",
    "$a$ and $b$",
    "{lambda} *c* \\",
    "__proto__",
    "long" * 60,
]
X = Z[:, : len(NAMES)] * 10.0 ** np.arange(-3, 4)
Y = (3e5 + 4e4 * (Z[:, 0] - Z[:, 3] + Z[:, 6] + NOISE)).round(2)
PEOPLE = [f"Secret{i}" for i in range(80)]


def write_table(file, columns):
    with file.open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([list(columns), *zip(*columns.values(), strict=True)])


def start(folder, columns, response="y"):
    write_table(folder / "t.csv", columns)
    succeed("init", "book", "--data", "t.csv", "--response", response, cwd=folder)
    (folder / "t.csv").unlink()
    study = folder / "book/study.py"
    study.write_text(study.read_text("utf-8").replace("count=20", "count=3"), "utf-8")


def words_of(page):
    main = re.search(r"<main.*</main>", page.read_text("utf-8"), re.DOTALL)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", main)).split())


def table(y=Y):
    return {"Who": PEOPLE, RESPONSE: y} | dict(zip(NAMES, X.T, strict=True))


@pytest.fixture(scope="module")
def built(once):
    def fill(folder):
        start(folder, table(), RESPONSE)
        (folder / "said").write_text(succeed("build", "book", cwd=folder), "utf-8")

    return once("table book", fill)


def test_the_main_lab_shows_scikit_learns_answer_for_what_it_exports(built, page):
    given = json.loads(succeed("export", "data", "--content", "book", cwd=built))
    assert (given["names"], given["y"]) == (NAMES, Y.tolist())
    np.testing.assert_allclose(given["X"], (X - X.mean(axis=0)) / X.std(axis=0), atol=1e-12)
    folds = PredefinedSplit(given["folds"])
    lam = LassoCV(alphas=given["lambdas"], cv=folds, tol=1e-12).fit(given["X"], Y).alpha_
    coef = Lasso(lam, tol=1e-12).fit(given["X"], Y).coef_

    page.goto((built / "site/labs/data.html").as_uri())
    expect(page.locator('[data-lab="data"]')).to_have_attribute("data-status", "ready")
    expect(page.locator('[data-readout="lambda_min"]')).to_contain_text(f"{lam:,.5g}")
    expect(page.locator('[data-readout="selected"]')).to_contain_text(str(np.count_nonzero(coef)))
    for name in NAMES[:-1]:
        expect(page.locator("svg text").get_by_text(name, exact=True).last).to_be_visible()
    per_unit = coef[3] / X[:, 3].std()
    assert (
        f"<td>{NAMES[3]}</td><td>−{-coef[3]:,.0f}</td><td>−{-per_unit:,.6g}</td>" in page.content()
    )


def test_names_stay_text_in_the_pages_and_the_settings(built):
    assert f"What predicts {RESPONSE}?" in words_of(built / "site/index.html")
    claims = words_of(built / "site/claims.html")
    assert all(f"“{NAMES[j]}”" in claims for j in (0, 3, 6))
    assert RESPONSE in tomllib.loads((built / "book/book.toml").read_text("utf-8"))["title"]


def test_verify_finds_every_number_right(built):
    report = succeed("verify", "book", cwd=built)
    assert all(f"{lab}: checked" in report for lab in ("data", "halves", "lists", "intervals"))


def test_no_row_is_published_and_the_build_says_what_is(built):
    site = everything_in(built / "site")
    assert not [name for name in site if name.endswith(".csv")]
    secrets = ["Secret", *map(str, Y[:9]), *map(str, X[:9, 3])]
    assert not [s for s in secrets for data in site.values() if s.encode() in data]
    assert "It holds no row of the table." in (built / "said").read_text("utf-8")
    assert "Identifiers, which name a row and measure nothing, were left out: “Who”" in words_of(
        built / "site/index.html"
    )


def test_git_leaves_the_table_out(tmp_path):
    start(tmp_path, {"y": Y, "x": Z[:, 0]})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path / "book", check=True)
    command = ["git", "ls-files", "--others", "--exclude-standard"]
    files = subprocess.check_output(command, cwd=tmp_path / "book", text=True).split()
    assert "study.py" in files
    assert "private/table.csv" not in files


def test_a_prose_edit_loads_no_lab_and_a_new_table_changes_the_verdict(
    built, tmp_path, monkeypatch
):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("site"))
    succeed("build", "book", cwd=tmp_path)
    with (tmp_path / "book/pages/05-claims.md").open("a") as page:
        page.write("\nA word of my own.\n")
    with monkeypatch.context() as patch:
        patch.setattr(LabProcess, "__init__", lambda *_: pytest.fail("a lab was loaded"))
        succeed("build", "book", cwd=tmp_path)
    claims = words_of(tmp_path / "site/claims.html")
    assert "A word of my own." in claims
    assert "nothing can be claimed" not in claims

    write_table(tmp_path / "book/private/table.csv", table(NOISE))
    succeed("build", "book", cwd=tmp_path)
    claims = words_of(tmp_path / "site/claims.html")
    assert "nothing can be claimed" in claims
    assert "You may claim" not in claims


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--data", "t.csv", "--response", "yy"], 1, 'Did you mean "y"?'),
        (["--data", "t.csv", "--response", "y"], 1, "give --missing 'not known'"),
        (["--data", "u.csv", "--response", "y"], 1, "u.csv: cannot read this table"),
        (["--data", "t.csv"], 2, "needs both"),
        (["--data", "t.csv", "--response", "y", "--chapter"], 2, "not both"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, arguments, status, message):
    write_table(tmp_path / "t.csv", {"y": Y, "x": ["not known", *Z[1:, 0]]})
    with chdir(tmp_path):
        done = invoke("init", "book", *arguments)
    assert (done.returncode, message in done.stderr) == (status, True)
    assert not (tmp_path / "book").exists()


def test_excels_csv_on_windows_gets_a_command_that_works(tmp_path):
    write_table(file := tmp_path / "my table.csv", {"Größe (€)": Y, "a": Z[:, 0], "b": Z[:, 1]})
    file.write_bytes(file.read_text("utf-8").encode("cp1252"))
    typed = ["--data", file.name, "--response", "Größe (€)", "--leave-out", "b"]
    with chdir(tmp_path):
        refusal = invoke("init", "my book", *typed).stderr
    command = shlex.split(re.search("lassobook (init .*)", refusal)[1])
    assert '"Größe (€)" from 1 predictor' in succeed(*command, cwd=tmp_path)


def columns(y, X):
    return {"y": y} | {f"x{j}": column for j, column in enumerate(X.T)}


BALANCED = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]] * 5)
HARD = {
    "more predictors than rows": (columns(3 * Z[:40, 0] + NOISE[:40], Z[:40]), "are not used here"),
    "one predictor": (columns(Z[:, 0] + NOISE, Z[:, :1]), "With only one predictor"),
    "ten rows": (columns(NOISE[:10], Z[:10, :4]), "nothing can be claimed"),
    "an exact sum": (columns(Z[:, 0] + Z[:, 1], Z[:, :6]), "suspiciously good"),
    "collinear": (
        columns(Z[:, 0] + NOISE, np.column_stack([Z[:, :5], Z[:, 0] + Z[:, 1]])),
        "is a combination of the others",
    ),
    "no correlation at all": (
        columns(BALANCED.prod(axis=1) * np.repeat(np.arange(1, 6), 4), BALANCED),
        "no variable helps",
    ),
    "huge units": (columns(1e15 * (Z[:, 0] + NOISE), 1e-9 * Z[:, :6]), "e+23"),
    "tiny units": (columns(1e-12 * (Z[:, 0] + NOISE), 1e9 * Z[:, :6]), "e−22"),
}


@pytest.mark.soak
@pytest.mark.parametrize("kind", HARD)
def test_a_hard_table_builds_and_verifies(tmp_path, kind):
    given, words = HARD[kind]
    start(tmp_path, given)
    succeed("build", "book", cwd=tmp_path)
    assert words in " ".join(map(words_of, (tmp_path / "site").glob("*.html")))
    succeed("verify", "book", cwd=tmp_path)
