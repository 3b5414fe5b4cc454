"""A lab written with the habits of a notebook either works or is refused, but is never wrong."""

import re

import pytest

from lassobook.errors import ContentError
from tests.labs import model_of, published, toy

NUMPY = "import numpy as np\n"
TABLE = "return State(t=Table(x=[1, 2], y=[3, n], group=['a', 'b']))"
PANDAS = "import pandas as pd\n"


def charted(drawing, options=""):
    return toy(TABLE, more=f"charts=[Chart(lambda: {drawing}, 'T', 'D', {options})]")


def points(rest):
    return charted(f"alt.Chart(data('t')).mark_point().{rest}")


@pytest.mark.parametrize(
    ("before", "value"),
    [
        ("shared = np.random.default_rng(1)\n", "shared.random()"),
        ("", "np.random.random()"),
        ("", "np.random.default_rng().random()"),
        ("seen = []\n", "seen.append(n) or len(seen)"),
    ],
)
def test_a_state_that_cannot_be_repeated_is_refused_at_every_build(build_site, before, value):
    for _ in range(2):
        with pytest.raises(ContentError, match="n=1, seed=1: computing this state twice"):
            build_site(toy(f"return State(value={value})", NUMPY + before))


def test_a_generator_that_is_seeded_for_each_state_is_fine(build_site):
    body = "random.seed(seed); return State(value=random.random())"
    first, second, *rest = published(build_site(toy(body, "import random\n")))
    assert rest == [first, second]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("State(t=Table(x=[1]))", 'lacks "value"'),
        ("State(value=1, t=Table())", 'lacks "t.x"'),
        ("State(value=1, t=Table(x=[1]), more=2)", 'has "more"'),
    ],
)
def test_every_state_must_have_the_same_names(build_site, other, cause):
    body = f"return {other} if (n, seed) == (30, 2) else State(value=1, t=Table(x=[1]))"
    build_site(toy(body))
    for values in ("range(1, 40)", "[30]"):
        with pytest.raises(ContentError, match=f"n=30, seed=2: this state {cause}"):
            build_site(toy(body, values=values))


def test_a_relative_path_starts_at_the_book_wherever_the_build_does(
    build_site, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.txt").write_text("9")
    book = toy("return State(value=int(Path('k.txt').read_text()))", "from pathlib import Path\n")
    with pytest.raises(ContentError, match="relative path starts at the folder"):
        build_site(book)
    for k in (1, 2):
        assert published(build_site({"k.txt": str(k)})) == [k] * 4


def test_a_library_on_pythonpath_is_not_blamed_but_a_module_beside_it_is(
    build_site, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    monkeypatch.syspath_prepend(tmp_path / "lib")
    files = toy("return State(value=mine.f())", "import mine\n") | {
        "../lib/kit-1.dist-info/RECORD": "kit/__init__.py,,\n",
        "../lib/kit/__init__.py": "def g(): return 1 / 0",
        "../lib/mine.py": "import kit\ndef f(): return kit.g()",
    }
    with pytest.raises(ContentError, match=r"mine\.py:2: .*ZeroDivisionError"):
        build_site(files)


@pytest.mark.parametrize("table", ["{'x': [7, 8]}", "pd.DataFrame({'x': [7, 8]}, index=[5, 2])"])
def test_a_dict_will_do_for_a_state_and_a_frame_for_a_table(build_site, table):
    body = f"return dict(t={table}, value=np.where(n > 1, 1.5, 0))"
    more = "charts=[Chart(lambda: alt.Chart(data('t')).mark_point().encode(x='x:Q'), 'T', 'D')]"
    site = build_site(toy(body, NUMPY + PANDAS, more=more))
    assert published(site) == [0, 0, 1.5, 1.5]
    assert model_of(site, "toy")["charts"][0]["spec"]["datasets"]["t"] == [{"x": 7}, {"x": 8}]


def test_a_series_of_named_facts_gives_dotted_names(build_site):
    facts = PANDAS + "mean = pd.DataFrame({'x': [1, 2], 'y': [0, 0.5]}).mean()"
    site = build_site({"facts.py": facts, "pages/index.md": r"Means \val{mean.x}, \val{mean.y}."})
    assert "<p>Means 1.5, 0.25.</p>" in (site / "index.html").read_text()


def test_the_columns_of_a_frame_keep_their_values_whatever_their_type(build_site):
    columns = (
        "x=pd.array([7, 8], dtype='Int64'), y=[0.5, 0.25], on=[True, False], "
        "word=['a', 'b'], kind=pd.Categorical(['v', 'u'])"
    )
    encoding = "x='x:Q', y='y:Q', shape='on:N', color='word:N', detail='kind:N'"
    more = f"charts=[Chart(lambda: alt.Chart(data('t')).mark_point().encode({encoding}), 'T', 'D')]"
    site = build_site(toy(f"return State(t=pd.DataFrame(dict({columns})))", PANDAS, more=more))
    assert model_of(site, "toy")["charts"][0]["spec"]["datasets"]["t"] == [
        {"x": 7, "y": 0.5, "on": True, "word": "a", "kind": "v"},
        {"x": 8, "y": 0.25, "on": False, "word": "b", "kind": "u"},
    ]


def test_numpy_numbers_will_do_wherever_numbers_do(build_site):
    more = (
        "cursor=Cursor('t', 'T', *np.array([0.0, 2.0]), default=np.float64(1)), "
        "sentence=[Say('Thirds', {'n': np.float64(2) / 3, 'seed': np.int64(1)})], "
        "scenarios=[Scenario('S', {'n': 1 / 3}, '')]"
    )
    values = "np.linspace(0, 1, 4), 2 / 3, format='.2f'"
    site = build_site(toy("return State(value=seed)", NUMPY, values, "np.int64(2)", more))
    html = (site / "index.html").read_text()
    assert published(site) == [1, 2] * 4
    assert 'aria-valuetext="0.67"' in html
    assert "hidden" not in re.search(r"<[^<]*>Thirds", html)[0]


def test_a_choice_of_false_and_true_is_a_checkbox_that_changes_the_state(build_site, page):
    from playwright.sync_api import expect

    body, more = "return State(value=7 if n is True else 3)", "readouts=[Readout('value', 'V')]"
    site = build_site(toy(body, values="[True, False]", more=more))
    page.goto((site / "index.html").as_uri() + "?toy.n=1")
    expect(page.locator("[data-readout]")).to_have_attribute("data-value", "7")
    page.get_by_role("checkbox", name="N").uncheck()
    expect(page.locator("[data-readout]")).to_have_attribute("data-value", "3")


MISTAKES = [
    (points("encode(x='xx')"), 'Did you mean "x"?'),
    (points("encode(column='grop')"), 'Did you mean "group"?'),
    (points("transform_filter('datum.xx > 0')"), 'Did you mean "x"?'),
    (points("transform_filter('datum.x > n')"), 'params=["n"]'),
    (points("transform_fold(['x', 'yy'])"), 'Did you mean "y"?'),
    (points("transform_fold(['x', 'y']).encode(x='valu:Q')"), 'Did you mean "value"?'),
    (points("encode(color=alt.condition('true', 'grop:N', alt.value('red')))"), '"group"?'),
    (points("encode(color=alt.value(colour('red')))"), 'unknown colour "red"'),
    (charted("alt.Chart().mark_point().encode(x='x:Q')"), 'unknown field "x"'),
    (charted("None", "legend=[Key('K', 'blue')]"), 'unknown colour "blue"'),
    (charted("None", "legend=[Key('K', 'ink', 'dashed')]"), 'Did you mean "dash"?'),
    (toy(more=r"sentence='The slope $\beta$'"), 'Write it as r"..."'),
    (toy(more=r"readouts=[Readout('value', '$\theta$')]"), 'Write it as r"..."'),
    (toy(more="sentence='With $n = {n}$'"), "a field cannot stand in maths"),
    (toy(more="readouts=Readout('value', 'V')"), "readouts=[...]"),
    (toy(values="'mean'"), "must be a list"),
    (toy("return State(t=Table(x={'a': 1}))"), "is a dict, not a list"),
    (
        {
            "labs/toy.py": "from lassobook.lab import *\n"
            "lab = Lab(title='T', compute=lambda on: {}, controls=[Toggle('on', 'On')])"
        },
        "Make it a Choice",
    ),
]


@pytest.mark.parametrize(("files", "cause"), MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_that_would_show_nothing_says_what_to_do(build_site, files, cause):
    with pytest.raises(ContentError, match=r"toy\.py:\d+: .*" + re.escape(cause)):
        build_site(files)


@pytest.mark.parametrize(
    "rest",
    [
        "transform_density('x').encode(x='value:Q', y='density:Q')",
        "transform_bin('b', 'x').encode(x='b:Q', size='b_end:Q', y='count():Q')",
        "transform_aggregate(m='mean(y)', groupby=['group']).encode(x='m:Q')",
        "transform_joinaggregate(rows='count()').encode(x='rows:Q')",
        "transform_pivot('group', 'y').encode(x='a:Q')",
    ],
)
def test_a_chart_may_use_the_fields_that_its_transforms_make(build_site, rest):
    assert "mark-symbol" in (build_site(points(rest)) / "index.html").read_text()
