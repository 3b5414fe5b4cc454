"""Facts in several files, each of which is run and cached by itself."""

import pytest

from lassobook.errors import ContentError

# Outside the book, and only added to, so that the cache takes no notice of it.
LOG = "open('../ran', 'a').write('{} ')\n"
LAB = """
from lassobook.lab import Lab, Readout
from .charts import TITLE
from .model import K

lab = Lab(title=TITLE, compute=lambda: {"k": K}, readouts=[Readout("k", "K")])
"""
BOOK = {
    "facts.py": LOG.format("main") + "r = 1",
    "labs/toy/lab.py": LAB,
    "labs/toy/charts.py": "TITLE = 'Toy'",
    "labs/toy/model.py": "K = 2",
    "labs/toy/facts.py": LOG.format("toy") + "from .model import K\ndef facts(): return {'k': K}",
    "workings/toy.py": LOG.format("more") + "from pathlib import Path\n"
    "def facts(): return {'t': Path('t.txt').read_text()}",
    "workings/luck.py": LOG.format("luck") + "odds = {'a': 4}",
    "workings/_helper.py": "raise SystemExit",
    "t.txt": "3",
    "pages/index.md": r"Seen: \val{r} \val{toy.k} \val{toy.t} \val{luck.odds.a}.",
}


def test_an_edit_runs_only_the_files_of_facts_that_it_touches(build_site, tmp_path):
    for edit, ran, seen in [
        (BOOK, "luck main more toy", "1 2 3 4"),
        ({"pages/index.md": BOOK["pages/index.md"] + " More."}, "", "1 2 3 4"),
        ({"labs/toy/charts.py": "TITLE = 'Game'"}, "", "1 2 3 4"),
        ({"labs/toy/model.py": "K = 5"}, "toy", "1 5 3 4"),
        ({"t.txt": "6"}, "more", "1 5 6 4"),
        ({"workings/luck.py": BOOK["workings/luck.py"].replace("4", "7")}, "luck", "1 5 6 7"),
    ]:
        (tmp_path / "ran").write_text("")
        assert f"Seen: {seen}." in (build_site(edit) / "index.html").read_text()
        assert sorted((tmp_path / "ran").read_text().split()) == ran.split()


def test_workings_that_facts_py_gathers_are_left_to_it(build_site):
    book = {
        "facts.py": "import workings.luck\nluck = workings.luck.facts(3)",
        "workings/luck.py": "def facts(n): return {'n': n}",
        "workings/unused.py": "import gone",
        "pages/index.md": r"Seen: \val{luck.n}.",
    }
    assert "Seen: 3." in (build_site(book) / "index.html").read_text()


def test_a_broken_module_is_one_mistake_however_many_import_it(build_site):
    with pytest.raises(ContentError, match=r"sums\.py:1: ZeroDivisionError") as caught:
        build_site({"sums.py": "1 / 0", **{f"workings/{n}.py": "import sums" for n in "abc"}})
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"workings/a.py": "def facts():\n    return 1 / 0"}, r"a\.py:2: ZeroDivisionError"),
        ({"workings/a.py": "def facts(): pass"}, r"a\.py: facts\(\) must return a dict, not None"),
        (
            {"facts.py": "a = {'n': 1}", "workings/a.py": "n = 2"},
            r'a\.py: facts\.py gives "a\.n" another value',
        ),
    ],
)
def test_a_mistake_names_its_file(build_site, files, message):
    with pytest.raises(ContentError, match=message):
        build_site(files)
