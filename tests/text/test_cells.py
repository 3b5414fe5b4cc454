"""What a page shows of its cells, and what it says of a mistake in one."""

import re

import pytest

from lassobook.config import read_book
from lassobook.errors import Problems
from lassobook.exhibit.drawings import draw_chart
from lassobook.pipeline import Options, run_cells
from lassobook.text import find_cells, read_pages
from tests.text.conftest import Result

PYPLOT = "import matplotlib.pyplot as plt\n"


def cell(code, language="python", **options):
    top = "".join(f"#| {key.replace('_', '-')}: {value}\n" for key, value in options.items())
    return f"\n```{{{language}}}\n{top}{code}\n```\n"


def hidden(code, **options):
    return cell(code, echo="false", **options)


@pytest.fixture
def run(make_book):
    def run(page, facts=()):
        book, problems = read_book(make_book({"pages/01-a.md": page.encode()})), Problems()
        cells = run_cells(book, find_cells(book), draw_chart, Options(), problems)
        pages = [*read_pages(book, dict(facts), problems, cells).values()]
        return Result(pages, [f"{p.line}: {p.message}" for p in dict.fromkeys(problems.found)])

    return run


def shown(result):
    """The texts and pictures of the outputs, in order."""
    html = re.sub(r"<template.*|<img[^>]*plot-dark[^>]*>", "", result.html(), flags=re.S)
    found = re.findall(r'<samp>(.*?)</samp>|<img [^>]*?alt="(.*?)"|figure-l\w+">(.*?)<', html, re.S)
    return ["".join(each) for each in found]


def test_cells_share_a_namespace_and_show_their_code_and_then_their_output(run):
    result = run(cell("x = 20\nprint('<b>', x)") + cell("x + 1") + cell("x;") + cell("'a'  # b"))
    assert shown(result) == ["&lt;b&gt; 20", "21", "&#x27;a&#x27;"]
    assert "<code>x + 1</code></pre><pre><samp>21</samp>" in result.sketch()


def test_text_and_figures_keep_their_order(run):
    code = """import matplotlib; matplotlib.use("Agg")
from matplotlib.pyplot import hist, plot, show, subplots, title
print(1); plot([1]); title("first"); show()
print(2); figure, axes = subplots(); axes.set(xlabel="x", ylabel=r"$\\beta$"); figure.show()
hist([1])"""
    result = run(hidden(code) + hidden("figure", fig_alt="Again"))
    assert shown(result) == ["1", "first", "2", "beta; x", "A figure drawn by code", "Again"]
    assert set(re.findall(r'src="(.*?)"', result.html())) == result.pages[0].made.keys()


def test_captions_are_numbered_with_the_pages_own(run):
    two = PYPLOT + "for t in 'ab': plt.title(t); plt.show()"
    result = run(
        "::: figure Mine\nA\n:::\n"
        + hidden(two, label="fig-one", fig_cap="Both, with $x$")
        + hidden(two, label="fig-two", fig_cap="[A, B]")
        + hidden("import pandas\npandas.Series([1])", label="tbl-t", tbl_cap="A table")
        + hidden("", label="setup")
        + r"See \ref{fig-one}, \ref{fig-two-2} and \ref{tbl-t}."
    )
    order = "Figure 1.1.,a,b,Figure 1.2.,a,Figure 1.3.,b,Figure 1.4.,Table 1.1."
    assert shown(result) == order.split(",")
    assert re.findall(r"<a>(.*?)</a>", result.sketch().replace("\xa0", " ")) == [
        *("Figure 1.2", "Figure 1.4", "Table 1.1")
    ]


def test_a_long_table_is_cut_and_its_text_stays_text(run):
    frame = r"""pd.DataFrame({'<i>': ['<script>$a$ *b* \\val{x} class="dataframe">'] * 1000})"""
    result = run(hidden(f"import pandas as pd\n{frame}") + hidden("print('x' * 10**6)"))
    html = result.html()
    assert html.count(r'<td>&lt;script&gt;$a$ *b* \val{x} class="dataframe"&gt;</td>') == 10
    assert "<th>&lt;i&gt;</th>" in html
    assert "Only some of the 1,000 rows are shown." in html
    assert "The rest of this output is left out." in html
    assert len(html) < 30_000


def test_options_and_the_pages_defaults_choose_what_is_shown(run):
    warn = "import warnings; warnings.warn('w')"
    result = run(
        "---\nexecute:\n  echo: false\n  warning: false\n  cache: true\n---\n"
        + cell("a = 1; print('gone')", include="false", echo="true")
        + cell("b = 2; print('gone')", output="false", fig_align="center")
        + cell("a = never", eval="false", echo="true", code_fold="true")
        + cell("x <- 1", "r", eval="false", echo="true")
        + cell(warn)
        + cell(warn + "; warnings.warn('v')", warning="true")
        + cell("print(a + b)\n1 / 0", error="true")
        + cell("(", error="true")
    )
    assert shown(result) == [
        "UserWarning: w\nUserWarning: v",
        "3",
        "ZeroDivisionError: division by zero",
        "SyntaxError: &#x27;(&#x27; was never closed",
    ]
    assert re.findall(r"(<summary>Code</summary>)?<pre><code>(.*?)</code>", result.sketch()) == [
        ("<summary>Code</summary>", "a = never"),
        ("", "x &lt;- 1"),
    ]


def test_a_name_has_the_value_that_the_cells_above_gave_it(run):
    result = run(
        r"\val{x} \val{r}"
        + hidden("x, r, d = 1, 8, {'k': [1.5, 2]}")
        + r"\val{x} \val{r} \val{d.k} \claim{x == 1}"
        + "\n\n::: when x == 5\n"
        + hidden("x = 2; print('not shown')")
        + ":::\n\n- "
        + hidden("x += 1").strip().replace("\n", "\n  ")
        + "\n\n`{python} x / 8` `{python} f'{x:.2f}'` `` `{python} x` ``",
        facts={"r": 7},
    )
    assert re.findall("<p>(.*?)</p>", result.sketch()) == [
        *("1 7", "1 8 1.5 and 2", "0.375 3.00 <code>`{python} x`</code>")
    ]
    assert shown(result) == []


def test_a_value_that_a_page_cannot_use_says_why(run):
    code = "import numpy, pandas\nX = numpy.ones(10**5)\nd = pandas.DataFrame({'a': [1]})\n"
    rich = "class Map:\n    def _repr_html_(self): pass\nMap()"
    uses = "\\val{X}\n\\val{d.a}\n`{python} d.a.mean()`\n`{r} x`\n"
    problems = run(uses + cell(code + rich) + cell("1", fig_cap="None") + cell("Map();")).problems
    expected = [
        '1: "X" is not a fact here, because it holds over 10,000 items',
        '2: "d" is not a fact here, because its type is DataFrame',
        '3: "d" is not a fact here',
        "4: only Python is run",
        "12: a page cannot show",
        "16: this cell shows no figure",
    ]
    assert [found[: len(want)] for found, want in zip(problems, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (cell("x", "r", **{"fig.cap": "A"}), '2: only Python cells are run.*"#| eval: false"'),
        (cell("a --> b", "mermaid"), "2: .*Save the diagram as SVG"),
        (cell("x", "python echo=c(1, 2)"), '2: .*"#| echo: false"'),
        (cell("x", eco="false"), '3: unknown cell option "eco". Did you mean "echo"'),
        (cell("x", **{"fig.cap": "A"}), '3: .*Did you mean "fig-cap"'),
        (cell("x", echo="nope"), "3: echo must be true or false"),
        (cell("x", output="asis"), r"3: .*\\val"),
        (cell("x", fig_link="a"), "3: .*link in fig-cap"),
        (cell("x", label="a", fig_cap="Left: right"), "4: these options are not YAML"),
        (cell("x", fig_cap=r'"$\beta$"'), "3: double quotes turn backslashes"),
        (cell("#| echo:false"), '3: write each option as "#| key: value"'),
        (cell("x\n#| echo: false"), "4: options belong at the top"),
        ("---\nexecute:\n  ecko: false\n---\n", '3: .*Did you mean "echo"'),
        ("---\nexecute: false\n---\n", '2: put options under "execute:"'),
    ],
)
def test_a_mistake_in_the_options_is_reported_once_at_its_line(read, page, message):
    (problem,) = read(page).problems
    assert re.match(r"01-a\.md:" + message.replace("|", r"\|"), problem)


def test_a_cell_that_is_only_shown_or_is_commented_out_does_not_run(make_book):
    page = f"````markdown{cell('1')}````\n\n<!--{cell('1')}-->\n\n```{{.python}}\n1\n```\n"
    files = {"pages/a.md": page, "pages/b.md": "---\ndraft: true\n---\n" + cell("1")}
    assert find_cells(read_book(make_book(files))) == {}


def test_doubled_braces_only_show_the_code(read):
    assert read(cell("1 / 0", "{python}")).sketch() == "<pre><code>1 / 0</code></pre>"


def test_an_altair_chart_is_drawn_for_a_laptop_and_for_a_phone(run):
    start = "import altair as alt, pandas as pd\nrows = pd.DataFrame({'a': range(40), 'b': 1})\n"
    bars = "bars = alt.Chart(rows, title='Bars').mark_bar().encode(y='a:N', x='b')\nbars.show()"
    html = run(hidden(start + bars) + hidden("bars | bars")).html()
    assert html.count('role="img" aria-label="Bars; a; b"') == 2
    sizes = [[*map(float, size)] for size in re.findall(r'viewBox="0 0 (\S+) (\S+)"', html)]
    assert [width for width, _ in sizes] == pytest.approx([656, 328] * 2, abs=3)
    assert min(height for _, height in sizes) > 40 * 12  # A line for each name.
    (problem,) = run(hidden("import altair\naltair.Chart('a.csv').mark_bar()")).problems
    assert problem.startswith("4: this cell failed: a chart cannot load a URL")


def test_subcaptions_letter_the_parts_of_a_cells_table(run):
    code = "import pandas\nfor n in 1, 2: display(pandas.Series([n]))"
    options = {"label": "tbl-t", "tbl_cap": "Both", "vscode": "{a: b}", "fig_format": "svg"}
    result = run(hidden(code, tbl_subcap="[A, B]", **options) + "@tbl-t-2")
    assert shown(result) == ["Table 1.1.", "(a)", "(b)"]
    assert "<a>Table\xa01.1(b)</a>" in result.sketch()
    [problem] = run(hidden(code, tbl_subcap="[A, B, C]", **options) + "@tbl-t-3").problems
    assert "3 subcaptions for 2 tables" in problem


def test_knitrs_options_may_stand_in_the_first_line(run):
    page = '```{r a-b, eval=FALSE, out.width="50%"}\nx <- 1\n```\n```{python echo=F}\n1 + 1\n```'
    assert run(page).sketch().count("<code>") == 1
    assert shown(run(page)) == ["2"]
