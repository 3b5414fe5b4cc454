"""Cells run when, and only when, they or what they read have changed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from lassobook.config import read_book
from lassobook.errors import ContentError
from lassobook.pipeline import Options, build


def cell(code):
    return f"\n\n```{{python}}\n{code}\n```\n\n"


def logged(name, code):
    """The log lies outside the book and is only added to, so the cache takes no notice of it."""
    return cell(f"open('../ran', 'a').write('{name} ')\n{code}")


PLOT = """import matplotlib.pyplot as plt, numpy as np, pandas as pd
table = pd.read_csv('a.csv')
print('sum', table.x.sum(), np.random.default_rng().random(), np.random.rand(), object())
plt.scatter(table.x, np.random.rand(2)); plt.show()
plt.scatter(*np.random.rand(2, 4000));"""
A = logged("a", PLOT)
B = logged("b", "from sums import K\nv = K * int(open('b.csv').read())") + r"Twice \val{v}."
BOOK = {"pages/a.md": A, "pages/b.md": B, "a.csv": "x\n1\n2", "b.csv": "3", "sums.py": "K = 2"}


def contents(site):
    files = (file for file in site.rglob("*") if file.is_file() and file.name[0] != ".")
    return {file.relative_to(site): file.read_bytes() for file in files}


def test_an_edit_runs_only_the_pages_that_it_touches_and_gives_what_a_fresh_build_does(
    build_site, make_book, tmp_path
):
    captioned = A.replace("{python}\n", "{python}\n#| fig-cap: Dots\n#| echo: false\n")
    for edit, ran, seen in [
        (BOOK, "a b", "Twice 6"),
        ({"pages/a.md": "More\n\nwords." + captioned, "pages/b.md": "Moved.\n" + B}, "", "Dots"),
        ({"sums.py": "K = 3"}, "b", "Twice 9"),
        ({"b.csv": "4"}, "b", "Twice 12"),
        ({"pages/b.md": B.replace("K *", "K +")}, "b", "Twice 7"),
        ({"a.csv": "x\n1\n4"}, "a", "sum 5"),
        ({"matplotlibrc": "figure.figsize: 2, 9"}, "a", 'height="7'),
        ({"pages/a.md": "Moved again." + A}, "", "sum 5"),
    ]:
        (tmp_path / "ran").write_text("")
        site = build_site(edit)
        assert seen in (site / "a.html").read_text() + (site / "b.html").read_text()
        assert sorted((tmp_path / "ran").read_text().split()) == ran.split(), edit
    build(read_book(make_book({})), tmp_path / "fresh", Options(fresh=True))
    assert contents(site) == contents(tmp_path / "fresh")


def test_a_prose_edit_imports_no_library_of_the_cells(build_site, make_book, tmp_path):
    build_site({"pages/a.md": cell("import pandas\npandas.Series([1])")})
    book = make_book({"pages/a.md": "Words." + cell("import pandas\npandas.Series([1])")})
    command = [sys.executable, "-X", "importtime", "-m", "lassobook", "build"]
    run = subprocess.run(command, cwd=book.parent, capture_output=True, text=True, check=True)
    assert "Words." in (tmp_path / "site/a.html").read_text()
    assert not re.findall(r"\| +(numpy|pandas|altair|jinja2|multiprocessing)$", run.stderr, re.M)


def test_a_prose_edit_runs_no_cell_that_uses_a_library_unknown_to_us(build_site, tmp_path):
    page = logged("a", "import yaml\nyaml.dump(1)")
    build_site({"pages/a.md": page})
    build_site({"pages/a.md": "Words." + page})
    assert (tmp_path / "ran").read_text() == "a "


def test_a_folder_of_parquet_files_is_followed(build_site, make_book):
    import pandas as pd

    page = cell("import pandas as pd\nprint('sum', pd.read_parquet('rows').x.sum())")
    (rows := make_book({"pages/a.md": page}) / "rows").mkdir()
    for name, total in (("one", 2), ("two", 4)):
        pd.DataFrame({"x": [2]}).to_parquet(rows / f"{name}.parquet")
        assert f"sum {total}" in (build_site({}) / "a.html").read_text()


def test_pages_share_nothing(build_site):
    first = cell("import decimal\nx = decimal.getcontext().prec = 3")
    second = cell("import decimal\nprint('x' in globals(), decimal.getcontext().prec)")
    site = build_site({"pages/a.md": first, "pages/b.md": second}, jobs=1)
    assert "False 28" in (site / "b.html").read_text()


def test_a_huge_array_stays_out_of_the_cache(build_site, tmp_path):
    code = "import numpy as np\nX = np.ones((2000, 2000))\nrows = [X[0].tolist()] * 2000\n"
    build_site({"pages/a.md": cell(code + "loop = []\nloop.append(loop)\nprint(*range(10**5))")})
    cached = (tmp_path / ".lassobook-cache").rglob("cells/*")
    assert 0 < sum(file.stat().st_size for file in cached) < 30_000


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\nf()", r"a\.md:4: this cell failed: ZeroDivisionError.*\n +a\.md:11  f\(\)"),
        ("x = 1\nx +", r"a\.md:11: SyntaxError: invalid syntax"),
        ("x = 1\nreturn", r"a\.md:11: SyntaxError: 'return' outside function"),
        (
            "%matplotlib inline\n!pip install x",
            r'a\.md:11: "!pip install x" is for IPython.*install',
        ),
        ("%%time\nx = 1", r'a\.md:10: "%%time" is for IPython'),
        ("import no_such_library", r"a\.md:10: .*No module named.*install it where lassobook is"),
        ("open('no.csv')", r"a\.md:10: .*starts at the folder that holds book\.toml"),
        ("import os\nos._exit(3)", r"a\.md:10: this cell failed: Python crashed"),
    ],
)
def test_an_error_names_the_line_of_the_page_and_nothing_else(build_site, code, message):
    page = cell("def f(): 1 / 0") + cell(f"#| label: fig-a\n{code}") + r"\val{x} \ref{fig-a}"
    with pytest.raises(ContentError, match=message) as caught:
        build_site({"pages/a.md": page.replace("```\n\n\n\n```", "```\n\n\n```")})
    assert len(caught.value.problems) == 1


def test_an_error_follows_its_cell_down_the_page(build_site):
    page = cell("1 / int(open('n.txt').read())")
    build_site({"pages/a.md": page, "n.txt": "1"})
    build_site({"pages/a.md": "One.\n\nTwo." + page})
    with pytest.raises(ContentError, match=r"a\.md:6: "):
        build_site({"n.txt": "0"})


def test_a_cell_that_never_ends_is_stopped_at_the_limit(build_site, monkeypatch):
    monkeypatch.setattr("lassobook.compute.workers.pool.LEAST_SECONDS", 0)
    toml = 'title = "A book"\n[limits]\nminutes = 0.001'
    with pytest.raises(ContentError, match=r"a\.md:4: this cell failed: it was still running"):
        build_site({"book.toml": toml, "pages/a.md": cell("while True: print(1)")})


def test_the_manuals_example_builds(build_site):
    manual = (Path(__file__).parents[2] / "docs/cells.md").read_text()
    page = re.findall(r"````markdown\n(.*?)\n````", manual, re.S)[0]
    html = (build_site({"pages/a.md": page}) / "a.html").read_text()
    assert "The slope is 0.50" in html
    assert 'href="#fig-line"' in html


def test_the_files_and_pages_that_the_facts_write_count_in_the_same_build(build_site):
    facts = "import pathlib\nfor _name in 'n.txt', 'pages/made.md':\n"
    facts += "    pathlib.Path(_name).write_text('{} geese')"
    page = cell("print(open('n.txt').read())")
    for n in "112":
        site = build_site({"facts.py": facts.format(n), "pages/index.md": page})
        for name in ("index.html", "made.html"):
            assert f"{n} geese" in (site / name).read_text(encoding="utf-8")
