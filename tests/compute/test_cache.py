import shutil
from pathlib import Path

import pytest

from lassobook.compute.cache import read_entry, write_entry
from lassobook.compute.states import STATE_CODE
from lassobook.config import read_book
from lassobook.errors import ContentError
from lassobook.files import PACKAGE, stats_of
from lassobook.pipeline import Options, build
from tests.labs import published, toy

CHART = """\
def draw():
    return alt.Chart(data()).mark_point(size={size}).encode(x="value:Q")
"""


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def computed(make_book, site):
    """Edit the book, build it, and say how many states that took."""

    def run(files, **options):
        report = build(read_book(make_book(files)), site, Options(**options))
        return sum(report.computed.values())

    return run


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_second_build_computes_nothing(computed, site):
    assert computed(toy()) == 4
    assert computed({}) == 0
    assert published(site) == [11, 12, 21, 22]


def test_git_ignores_the_cache(computed, tmp_path):
    computed({})
    assert (tmp_path / ".lassobook-cache/.gitignore").read_text() == "*\n"


def test_the_report_counts_every_state_computed(computed, tmp_path):
    log = tmp_path / "calls.log"
    body = f"print(n, seed, file=open({str(log)!r}, 'a')); return State(value=1)"
    assert computed(toy(body, values="range(15)", seeds=25)) == 375
    calls = log.read_text().splitlines()
    assert len(set(calls)) == 375
    assert len(calls) == 377  # Two states are computed twice, to see that they repeat.


def test_many_small_jobs_are_all_done_in_one_pass(computed, monkeypatch):
    monkeypatch.setattr("lassobook.compute.work.JOB_SECONDS", 0)
    assert computed(toy(values="range(300)", seeds=1), jobs=2) == 300


def test_a_new_value_or_seed_computes_only_the_new_states(computed, site):
    computed(toy(before="NS = [1, 2]\n", values="NS"))
    assert computed(toy(before="NS = [0, 1, 2]\n", values="NS")) == 2
    assert computed(toy(values="[0, 1, 2]", seeds=3)) == 3
    assert published(site) == [1, 2, 3, 11, 12, 13, 21, 22, 23]
    assert computed(toy(values="[2]", seeds=1)) == 0
    assert published(site) == [21]


def test_restyling_a_chart_computes_nothing_but_shows(computed, site):
    more = "charts=[Chart(draw, 'T', 'D')]"
    computed(toy(before=CHART.format(size=77), more=more))
    assert computed(toy(before="\n\n" + CHART.format(size=88), more=more)) == 0
    assert '"size":88' in (site / "index.html").read_text()


def test_a_full_build_reuses_the_states_of_a_draft(computed, site):
    book = toy(values="[1, 2, 3, 4]", seeds=5)
    assert computed(book, draft=True) == 6
    assert "draft build" in (site / "index.html").read_text()
    assert computed(book) == 14
    assert "draft build" not in (site / "index.html").read_text()


def test_facts_follow_the_modules_and_files_that_they_read(computed, site):
    facts = "import pathlib, sums\nv = {'a': sums.K + len(pathlib.Path('t.txt').read_text())}"
    book = {
        "facts.py": facts,
        "sums.py": "K = 100",
        "t.txt": "x",
        "pages/index.md": r"It is \val{v.a}.",
    }
    for edit, value in [(book, 101), ({"sums.py": "K = 200"}, 201), ({"t.txt": "xx"}, 202)]:
        computed(edit)
        assert f"It is {value}." in (site / "index.html").read_text()


@pytest.mark.parametrize(
    "damage", [lambda d: d[: len(d) // 2], lambda d: d[:-1] + b"?", lambda d: b""]
)
def test_a_damaged_cache_is_made_again(computed, site, tmp_path, damage):
    computed(toy())
    before = contents(site)
    for file in [*(tmp_path / ".lassobook-cache").rglob("*"), *site.glob("labs/toy/*")]:
        if file.is_file():
            file.write_bytes(damage(file.read_bytes()))
    assert computed({}) == 4
    assert contents(site) == before


def test_the_cache_does_not_grow_with_each_edit(computed, make_book, tmp_path):
    sizes = []
    for version in range(6):
        computed(toy(f"return State(value={version})"))
        sizes.append(len(contents(tmp_path / ".lassobook-cache")))
    assert sizes[3] == sizes[5]
    assert computed(toy("return State(value=4)")) == 0
    (make_book({"pages/index.md": "# No lab"}) / "labs/toy.py").unlink()
    computed({})
    assert not list((tmp_path / ".lassobook-cache").rglob("*toy*"))


def test_settings_that_left_the_grid_are_forgotten_in_time(computed, tmp_path):
    sizes = []
    for first in range(10, 34, 4):
        assert computed(toy(values=f"range({first}, {first + 4})")) == 8
        sizes += [file.stat().st_size for file in tmp_path.rglob("states/toy/*/blocks")]
    assert max(sizes) < 3 * sizes[0]
    assert computed(toy(values="range(30, 35)")) == 2


def test_a_grid_without_seeds_leaves_a_cache_about_as_large_as_its_shards(computed, tmp_path, site):
    def size(folder):
        return sum(-(-len(data) // 4096) for data in contents(folder).values())

    assert computed(toy(values="range(3000)", seeds=1)) == 3000
    assert size(tmp_path / ".lassobook-cache/content/states") < 2 * size(site / "labs/toy")
    assert computed(toy(values="range(3001)", seeds=1)) == 1


def test_damage_in_the_middle_of_the_states_spares_those_before_it(computed, site, tmp_path):
    computed(toy(values="range(40)"))
    before = published(site)
    (file,) = tmp_path.rglob("states/toy/*/blocks")
    data = bytearray(file.read_bytes())
    data[len(data) * 3 // 4] ^= 1
    file.write_bytes(data)
    assert 2 < computed(toy(values="range(41)")) < 40
    assert published(site) == [*before, 401, 402]


def test_damage_that_leaves_the_stats_of_the_states_alone_is_mended(computed, site, tmp_path):
    computed(toy(values="range(40)"))
    before = published(site)
    (file,) = tmp_path.rglob("states/toy/*/blocks")
    data, (_, *index) = bytearray(file.read_bytes()), read_entry(file.with_name("index"))
    data[len(data) * 3 // 4] ^= 1
    file.write_bytes(data)
    write_entry(file.with_name("index"), (stats_of(str(file)), *index))
    assert computed(toy(values="range(40)", more="snippet='new'")) < 40
    assert published(site) == before


def test_an_entry_under_another_key_is_not_even_unpickled(tmp_path, monkeypatch):
    write_entry(tmp_path / "entry", stats_of, "old release")
    assert read_entry(tmp_path / "entry", "old release") is stats_of
    monkeypatch.delattr("lassobook.files.stats_of")
    assert read_entry(tmp_path / "entry", "new release") is None


def test_a_failed_build_keeps_the_states_that_it_finished(computed, tmp_path):
    flag = tmp_path / "mended"
    body = f"assert n < 39 or os.path.exists({str(flag)!r}); return State(value=n)"
    with pytest.raises(ContentError, match="n=39"):
        computed(toy(body, "import os\n", values="range(40)"))
    flag.touch()
    assert computed({}) == 2


def test_cold_builds_give_the_same_bytes_with_any_number_of_workers(tmp_path):
    body = (
        "a = np.random.default_rng(seed).random((300, 300)); return State(value=(a @ a).sum() + n)"
    )
    before = "import numpy as np\n" + CHART.format(size=9).replace(':Q")', ':Q").interactive()')
    files = toy(body, before, "range(6)", 5, "charts=[Chart(draw, 'T', 'D')]")
    for jobs in (1, 2):
        folder = tmp_path / str(jobs) / "content"
        for name, text in {**files, "book.toml": 'title = "T"'}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        build(read_book(folder), folder.parent / "site", Options(jobs=jobs))
    assert contents(tmp_path / "1/site") == contents(tmp_path / "2/site")


SHOWN = """\
import altair as alt
import numpy as np
from lassobook.lab import *
from .charts import panel
from .model import CURSOR, compute

SIZES = [1, 2]
scenarios = []
for n in SIZES:
    scenarios.append(Scenario(f"Size {n}", {"n": n}, "A caption.", lambda now: now["n"] > 0))

lab = Lab(title="A title", compute=compute, cursor=CURSOR, controls=[Choice("n", "Rows", SIZES)],
          charts=[panel("A chart")], scenarios=scenarios, readouts=[Readout("value", "A readout")])
"""
MODEL = '''\
"""A docstring."""
import numpy as np
from lassobook.lab import Cursor, State
CURSOR = Cursor("t", "A cursor", 0, 1, default=0)
x = np.random.default_rng(1).random(3)
def compute(n):  # A comment.
    return State(value=n + len(CURSOR.points) + x.sum())
'''
CHARTS = """\
import altair as alt
from lassobook.lab import Chart, data
x = alt.X("value:Q").title("An axis")
def panel(title):
    return Chart(lambda: alt.Chart(data()).mark_point(size=10).encode(x), title, "A description")
"""


def test_no_edit_to_how_a_lab_is_shown_computes_a_state(computed, site):
    files = {"labs/toy/lab.py": SHOWN, "labs/toy/model.py": MODEL, "labs/toy/charts.py": CHARTS}
    assert computed(files) == 2
    for old, new in [
        ("A ", "One "),
        ("An ", "The "),
        ("=10", "=77"),
        ("import alt", "import math, alt"),
    ]:
        files = {name: text.replace(old, new) for name, text in files.items()}
    assert computed(files) == 0
    page = (site / "labs/toy.html").read_text()
    assert all(words in page for words in ("One cursor", "One caption", "The axis", '"size":77'))


@pytest.mark.parametrize("inside", [False, True])
def test_a_book_that_is_copied_with_its_cache_computes_nothing(
    make_book, tmp_path, monkeypatch, inside
):
    before = (
        "from pathlib import Path\nimport scipy.optimize\nHERE = Path(__file__).resolve().parent\n"
    )
    book = toy("return State(value=int((HERE / 'k.txt').read_text()))", before) | {
        "labs/k.txt": "1"
    }
    (tmp_path / "a").mkdir()
    make_book(book).rename(tmp_path / "a/book")
    counts = []
    for folder in (tmp_path / "a", tmp_path / "deeper/b"):
        if counts:
            shutil.copytree(tmp_path / "a", folder)
            shutil.rmtree(tmp_path / "a")
        monkeypatch.chdir(folder / "book" if inside else folder)
        counts.append(build(read_book(folder / "book"), Path("site"), Options()).computed["toy"])
    assert counts == [4, 0]


def test_the_key_of_a_state_holds_none_of_our_code_that_only_runs_the_build():
    files = {file.relative_to(PACKAGE).as_posix() for p in STATE_CODE for file in PACKAGE.glob(p)}
    assert {"codec/writing.py", "stats/homotopy.py", "formats.py"} <= files
    assert [name for name in files if name.startswith("compute/")] == ["compute/job.py"]


def test_an_image_that_the_facts_make_is_made_again(computed, make_book, site):
    facts = "import os\nif not os.path.exists('a.svg'):\n    open('a.svg', 'w').write('<svg/>')"
    computed({"facts.py": facts, "pages/index.md": "![A plot](a.svg)"})
    (make_book({}) / "a.svg").unlink()
    computed({})
    assert (site / "a.svg").read_text() == "<svg/>"
