"""Formulas on a page: their numbers, and the macros that they define."""

import re

import pytest

from lassobook.text.maths import plain_html


def numbers(result):
    page = result.html().partition("<template")[0]
    return [plain_html(n) for n in re.findall(r'class="equation-number"[^>]*>(.*?)</span>', page)]


def preview(result, label):
    html = re.search(f'data-preview-of="label-{label}">(.*?)</template>', result.html())[1]
    return plain_html(html).replace(" ", "")


@pytest.mark.parametrize("name", ["align", "align*", "flalign", "eqnarray", "aligned"])
def test_labelled_rows_are_numbered_one_by_one(read, name):
    rows = r"a &= 1 \label{p} \\ b &= 2 \nonumber \\ c &= 3 \label{q}"
    result = read(
        rf"\begin{{{name}}} {rows} \end{{{name}}} \eqref{{q}} $$d \label{{r}}$$ \eqref{{p}}"
    )
    assert numbers(result) == ["(1.1)", "(1.2)", "(1.3)"]
    assert re.findall(r'href="#(\w)"[^>]*>(.*?)<', result.html()) == [
        ("q", "(1.2)"),
        ("p", "(1.1)"),
    ]
    assert (preview(result, "p"), preview(result, "q")) == ("a=1(1.1)", "c=3(1.2)")


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{align} a &= 1 \\ b &= 2 \label{p} \\ c &= 3 \end{align}",
        r"\begin{gather*} a \\ b \\ \label{p} \end{gather*}",
        r"\begin{equation} \label{p} \begin{split} a &= 1 \\ &= 2 \end{split} \end{equation}",
        r"\begin{multline} a \label{p} \\ + b \end{multline}",
        r"$$ \begin{align} a &= 1 \\ b &= 2 \end{align} $$ {#p}",
        "$$ a \\label{p} % \\label{old}\n$$",
    ],
)
def test_one_label_takes_one_number(read, source):
    assert numbers(read(source + r" and $$z \label{z}$$")) == ["(1.1)", "(1.2)"]


def test_the_preview_of_a_row_shows_the_equation_that_it_is_part_of(read):
    rows = r"z &= 0 \\ a &= 1 \\ &< 2 \\ &< 3 \\ &< 4 \\ &< 5 \label{p} \\ &+ 6 \\ b &= 7"
    result = read(rf"\begin{{align}} {rows} \end{{align}} \eqref{{p}}")
    assert preview(result, "p") == "a=1⋮<4<5+6(1.1)"


def test_a_tag_stands_for_a_number_and_uses_none_up(read):
    result = read(
        r"$$a \tag{<A>} \label{a}$$ $$b \tag*{Bayes}$$ $$c \tag{$\beta'$}$$"
        r" $$d \label{d}$$ \eqref{a}"
    )
    assert numbers(result) == ["(<A>)", "Bayes", "(β′)", "(1.1)"]
    assert "<a>(&lt;A&gt;)</a>" in result.sketch()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("$$a \\label{p}\n\\label{q}$$", "has a \\label already"),
        ("\\begin{align} a \\label{p} \\\\\nb \\label{p} \\end{align}", "already an anchor"),
        ("$$a \\label{p}\n\\lamda$$ \\eqref{p}", "Unknown command"),
        ("$$a\n\\tag{\\lamda}$$", "Unknown command"),
    ],
)
def test_one_mistake_is_one_message_on_its_line(read, source, message):
    [problem] = read(source).problems
    assert problem.startswith("01-a.md:2: ")
    assert message in problem


@pytest.mark.parametrize("form", ["$${}$$", "${}$", "{}", "::: {{.hidden}}\n$$\n{}\n$$\n:::"])
def test_definitions_hold_for_the_rest_of_the_page_and_leave_no_gap(read, form):
    definitions = "\\newcommand{\\Q}{\\mathbb{Q}}\n\\DeclareMathOperator{\\rank}{rank}"
    result = read(form.format(definitions) + "\n\nTake $\\rank \\Q$.")
    assert result.sketch() == "<p>Take ⟦rank ℚ⟧.</p>"


def test_a_page_may_redefine_a_macro_of_the_book_for_itself_alone(read):
    pages = {"pages/1-a.md": r"$\p$ $\renewcommand{\p}{b}\p$ $\p$", "pages/2-b.md": r"$\p$"}
    result = read(pages, macros={"p": "a"})
    assert (result.sketch(0), result.sketch(1)) == ("<p>⟦a⟧ ⟦b⟧ ⟦b⟧</p>", "<p>⟦a⟧</p>")


def test_a_macro_of_the_book_may_be_half_of_a_pair(read):
    macros = {"lp": r"\left(", "rp": r"\right)", "bs": r"\boldsymbol"}
    assert read(r"$\lp x_\bs{a} \rp$", macros=macros).sketch() == "<p>⟦(x_𝒂)⟧</p>"


def test_a_value_in_a_formula_stays_as_it_is(read):
    assert read(r"$\val{name}$", {"name": "--a_b$"}).sketch() == "<p>⟦--a_b$⟧</p>"


@pytest.mark.parametrize(
    "source",
    [
        "$$\n\na + b\n\n- c \\text{ for all of them}\n\n$$\n$$\nd\n\ne\n$$ so",
        "So $$\\begin{align}\na &= b \\\\\n\n\n    c &= d\n\\end{align}$$",
        "- \\begin{align}\n  a &= b \\\\\n\n  c &= d\n  \\end{align}\n- e",
        "> \\[\n> a\n>\n> = b\n> \\]",
        "::: proof\n$$\na\n\nb\n$$\n:::",
    ],
)
def test_a_blank_line_in_a_display_means_nothing(read, source):
    assert read(source).html() == read(re.sub(r"\n[>\n]*\n", "\n", source)).html()


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("$$\na\n\n\\oops\n$$", 4),
        ("$$\na\n\nb\n$$\n\n\\val{c}", 7),
        ("$$\na\n\nSome words here.\n\n$$\nb\n\nc\n$$", 1),
        ("```\n$$\n```\n\n$$\na\n\n\\oops\n$$", 8),
    ],
)
def test_a_mistake_near_a_blank_line_is_reported_once_at_its_line(read, source, line):
    [problem] = read(source).problems
    assert problem.startswith(f"01-a.md:{line}: ")


def test_two_dollars_in_a_sentence_do_not_reach_for_the_next_display(read):
    assert read("Pay $$ now\n\n$$\nx\n$$").sketch() == "<p>Pay $$ now</p><p>⟦x⟧</p>"
