"""A mistake in a lab, or in a page's use of one, is reported at its own line."""

import pytest

from lassobook.errors import ContentError
from tests.labs import PAGE, published, toy


@pytest.fixture
def problems(build_site):
    def run(files):
        with pytest.raises(ContentError) as caught:
            build_site(files)
        return [f"{p.file.name}:{p.line}: {p.message}" for p in caught.value.problems]

    return run


def chart(drawing, options=""):
    return f"charts=[Chart(lambda: {drawing}, 'T', 'D', {options})]"


def test_a_lab_that_raises_is_named_with_its_setting_and_its_own_lines_only(problems):
    before = "import statistics\ndef middle(n): return statistics.mean([1] * (2 - n))\n"
    (message,) = problems(toy("return State(value=middle(n))", before))
    assert message.startswith('toy.py:4: the lab "toy" failed at n=2, seed=1: StatisticsError')
    assert "toy.py:6  return State(value=middle(n))" in message
    assert "statistics.py" not in message
    assert "lassobook" not in message


@pytest.mark.parametrize("value", ["nan", "inf"])
def test_a_value_that_is_not_finite_names_the_state(problems, value):
    (message,) = problems(toy(f"return State(value=float('{value}') if n + seed == 4 else 0)"))
    assert message.startswith(f'toy.py:3: the lab "toy" failed at n=2, seed=2: "value" is {value}')


def test_none_says_that_a_value_is_not_available(build_site):
    site = build_site(
        toy(
            "return State(value=None)",
            more="readouts=[Readout('value', 'V', '.2f', missing='n/a')]",
        )
    )
    assert ">n/a<" in (site / "index.html").read_text()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("readouts=[Readout('valeu', 'V')]", 'unknown value "valeu". Did you mean "value"?'),
        ("readouts=[Readout('value', 'V', '2.f')]", "not a format"),
        (r"readouts=[Readout('value', r'$\lamda$')]", "lamda"),
        ("sentence=[Say('{nn}')]", 'Did you mean "n"?'),
        ("sentence=[Say('Text', {'vale': 1})]", 'Did you mean "value"?'),
        ("scenarios=[Scenario('S', {'n': 7}, '')]", "It takes 1, 2."),
        ("scenarios=[Scenario('S', {'n': 2}, '', lambda now: now['value'] < 20)]", "value=21"),
        ("handoffs=[Handoff('toys', 'Go')]", 'Did you mean "toy"?'),
        ("events=Events('value')", 'unknown track "value"'),
        ("answers=[Answer('A', 'values')]", 'Did you mean "value"?'),
        (r"model_answers=[ModelAnswer('Why?', r'$\lamda$')]", "lamda"),
        (r"model_answers=[ModelAnswer('Why?', '$\beta$')]", "took a backslash"),
        (chart("alt.Chart(data('rows')).mark_point()"), 'unknown table "rows"'),
        (chart("alt.Chart(data()).mark_point().encode(x='vlaue:Q')"), 'Did you mean "value"?'),
        (chart("[alt.Chart(data()).mark_point()]"), "must return an Altair chart, not list"),
        (chart("alt.Chart('rows.csv').mark_point()"), "cannot load a URL"),
        (chart("alt.Chart(data()).mark_point().transform_filter('nn > 1')"), "nn"),
        (chart("alt.Chart(data()).mark_point()", "drag=True"), "the lab has none"),
        ("cursor=Cursor('t', 'T', 0, 1, default=0.123)", "not a step"),
        ("oops(", "SyntaxError"),
    ],
)
def test_a_wrong_declaration_is_reported_at_its_line(problems, more, cause):
    (message,) = problems(toy(more=more))
    assert message.startswith(("toy.py:7: ", "toy.py:5: SyntaxError"))
    assert cause in message


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("[]", "all numbers or all words"),
        ("[1, 'a']", "all numbers"),
        ("[1, 1.0]", "twice"),
        ("[1], 3", "default 3"),
    ],
)
def test_a_choice_needs_sound_values(problems, values, cause):
    (message,) = problems(toy(values=values))
    assert message.startswith("toy.py:5: ")
    assert cause in message


def test_compute_must_take_the_controls(problems):
    files = toy()
    files["labs/toy.py"] = files["labs/toy.py"].replace("compute(n, seed)", "compute(nn, seed)")
    assert 'unknown control "nn". Did you mean "n"?' in problems(files)[0]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?toy.n=3", "It takes 1, 2."),
        ("?toy.sed=1", 'Did you mean "seed"?'),
        ("?tyo.n=1", 'unknown lab "tyo"'),
        ("?n=1", "lab.control=value"),
        ("labs/toys.html", 'Did you mean "labs/toy.html"?'),
        ("other.md?toy.n=1", 'does not show the whole lab "toy"'),
    ],
)
def test_a_link_that_sets_controls_is_checked(problems, link, cause):
    pages = {"pages/index.md": f"{PAGE}\n[Try]({link})", "pages/other.md": "# Other"}
    (message,) = problems(toy() | pages)
    assert message.startswith("index.md:7: ")
    assert cause in message


def test_mistakes_in_facts_labs_and_pages_are_reported_together(problems):
    files = toy("return State(value=1 / (n - 30))", values="range(1, 40)")
    files |= {
        "facts.py": "a = 1\nb = c\n",
        "labs/other.py": "lab = 3",
        "pages/two.md": "::: lab tyo\n:::",
    }
    places = [message.split(": ")[0] for message in problems(files)]
    assert places == ["facts.py:2", "other.py:None", "toy.py:4", "two.md:1"]


def test_a_huge_grid_is_refused_before_any_state_is_computed(problems):
    (message,) = problems(toy("raise SystemExit", values="range(5000)", seeds=300))
    assert "1,500,000 states" in message
    assert "n (5,000) × seed (300)" in message
    assert '"states" under [limits]' in message


@pytest.mark.parametrize("limit", ["states = 3", "minutes = 1e-12", "megabytes = 1e-9"])
def test_book_toml_sets_the_limits(problems, build_site, limit):
    files = toy(seeds=9)
    assert (
        f'raise "{limit.split()[0]}"'
        in problems(files | {"book.toml": f'title = "T"\n[limits]\n{limit}'})[0]
    )
    assert len(published(build_site({"book.toml": 'title = "T"'}))) == 18


def test_litter_and_helper_modules_are_not_labs(build_site):
    litter = [".#toy.py", "toy.py~", ".toy.py.swp", ".DS_Store", ".ipynb_checkpoints/toy.py"]
    files = toy() | {f"labs/{name}": b"lab = \xff" for name in litter} | {"labs/sums.py": "K = 1"}
    assert sorted(path.name for path in (build_site(files) / "labs").iterdir()) == [
        "toy",
        "toy.html",
    ]


def test_a_lab_may_be_saved_on_windows_or_named_like_a_library(build_site):
    source = toy("return State(value=random.Random(1).randrange(1))", "import random\n")[
        "labs/toy.py"
    ]
    site = build_site({"labs/random.py": source.replace("\n", "\r\n").encode("utf-8-sig")})
    assert published(site, lab="random") == [0, 0, 0, 0]
