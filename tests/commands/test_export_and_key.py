import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest

from lassobook.commands.export import export
from lassobook.commands.key import write_key
from lassobook.config import read_book
from lassobook.errors import ContentError, UsageError
from lassobook.text.maths import plain_html
from tests.conftest import CHAPTER
from tests.labs import toy


def exported(*settings, format="json"):
    return export(read_book(CHAPTER), "paths", settings, format)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_export_gives_the_inputs_of_a_state():
    inputs = json.loads(exported("n=30", "p=50", "rho=0.90", "seed=7"))
    assert set(inputs) == {"X", "y", "beta", "folds", "lambdas"}
    assert np.square(inputs["X"]).sum(axis=0) == pytest.approx([30] * 50)
    assert inputs["beta"][:5] == [2, -1.5, 1.25, -1, 0]
    assert set(inputs["folds"]) == {0, 1, 2, 3, 4}
    assert inputs["lambdas"] == sorted(inputs["lambdas"], reverse=True)


def test_the_csv_holds_the_same_numbers_to_the_last_bit():
    inputs = json.loads(exported())
    table = np.loadtxt(io.StringIO(exported(format="csv")), delimiter=",", skiprows=1)
    assert (table == np.column_stack([inputs["y"], inputs["X"], inputs["folds"]])).all()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("n=31", "20, 30, 60"),
        ("rh=0", 'Did you mean "rho"'),
        ("n", "NAME=VALUE"),
        ("seed=0", "seed"),
    ],
)
def test_export_refuses_a_state_that_is_not_in_the_grid(setting, cause):
    with pytest.raises(UsageError, match=cause):
        exported(setting)


def test_model_answers_are_in_the_keys_page_and_nowhere_else(build_site, tmp_path):
    text = "Since $\\beta < 1$, <b>aardvarks</b>.\n \nAnd zebras."
    more = f"model_answers=[ModelAnswer('Why aardvarks?', {text!r})]"
    site = build_site(toy(more=more))
    page, table = write_key(read_book(tmp_path / "content"), tmp_path / "key")
    question, *paragraphs = re.findall(r"<(?:h3|p)>(.*?)</(?:h3|p)>", page.read_text("utf-8"))[1:]
    assert question == "Why aardvarks?"
    assert list(map(plain_html, paragraphs)) == ["Since β < 1, <b>aardvarks</b>.", "And zebras."]
    assert "<math" in paragraphs[0]
    others = [table, *filter(Path.is_file, site.rglob("*"))]
    assert [file for file in others if b"aardvarks" in file.read_bytes()] == []


def test_each_answer_is_of_its_own_setting_and_seed(make_book, tmp_path):
    answers = "Answer('A', 'value'), Answer('B', 'value', setting={'n': 2}), Answer('C', 'value')"
    book = toy("return State(value=n * 100 + seed)", seeds=45, more=f"answers=[{answers}]")
    _, table = write_key(read_book(make_book(book)), tmp_path / "key")
    found = [[int(cell) for cell in row.values()] for row in rows_of(table)]
    assert found == [[seed, 100 + seed, 200 + seed, 100 + seed] for seed in range(1, 46)]


def test_text_in_the_key_stays_text(make_book, tmp_path):
    book = toy(
        "return State(word='=1+1', less=-seed / 2)",
        more="answers=[Answer('=<b>', 'word'), Answer('B', 'less', '.1f')]",
    )
    page, table = write_key(read_book(make_book(book)), tmp_path / "key")
    assert rows_of(table)[0] == {"seed": "1", "'=<b>": "'=1+1", "B": "-0.5"}
    assert "=&lt;b&gt;" in page.read_text()


@pytest.mark.parametrize("which", [0, 1])
def test_a_key_replaces_an_earlier_one_unless_the_teacher_changed_it(make_book, tmp_path, which):
    def key(label):
        book = make_book(toy(more=f"answers=[Answer('{label}', 'value')]"))
        return write_key(read_book(book), tmp_path / "key")

    key("First")
    file = key("Second")[which]
    marked = file.read_bytes().replace(b"Second", b"Marks")
    file.write_bytes(marked)
    with pytest.raises(ContentError, match="not a key as lassobook wrote it"):
        key("Third")
    assert b"Marks" in marked == file.read_bytes()


def test_the_key_is_never_written_into_a_site(build_site, tmp_path):
    build_site(toy(more="answers=[Answer('A', 'value')]")).rename(tmp_path / "public")
    (tmp_path / "link").symlink_to(tmp_path / "public")
    for out in ("public", "public/new/key", "link/key", "site/key"):
        with pytest.raises(ContentError, match="inside the site"):
            write_key(read_book(tmp_path / "content"), tmp_path / out)
    assert not list(tmp_path.rglob("*-key.*"))
