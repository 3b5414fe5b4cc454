"""Numbered things, cross-references, citations and questions."""

import json
import re
from html import unescape

import pytest

WORKS = """
[zhao2006]
authors = ["Zhao, Peng", "Bin Yu"]
year = 2006
title = "On <model> selection"
doi = "https://doi.org/10.1000/a<b>"
"""
FACTS = {"ic": 3 / 14, "v.a.x": 1, "v.a.ok": True, "v.b.x": 2, "v.b.ok": False}


def settings(html, name="question"):
    return [json.loads(unescape(found)) for found in re.findall(f'data-{name}="([^"]*)"', html)]


def test_references_cross_pages_in_both_directions_and_carry_their_previews(read):
    result = read(
        {
            "pages/1-a.md": "$$x \\label{eq}$$\n\\ref{lab}, Figure \\ref{lab} and \\ref{part}",
            "pages/2-b.md": "## Why $p$ \\label{part}\n::: figure\nA\n:::\n"
            "::: lab paths \\label{lab}\nSee \\eqref{eq}.\n:::",
        }
    )
    assert "<a>Figure\u00a02.2</a>, Figure <a>2.2</a> and <a>Why ⟦p⟧</a>" in result.sketch(0)
    assert 'href="b.html#lab"' in result.html(0)
    [lab] = result.pages[1].labs
    assert (lab.name, lab.line, lab.id, lab.label) == ("paths", 5, "lab", "Figure 2.2")
    assert re.fullmatch(r'See <a .*href="a.html#eq".*>\(1.1\)</a>.', lab.caption)
    preview = re.search('<template data-preview-of="label-eq">(.*)</template>', result.html(1))[1]
    assert "<mi>x</mi>" in preview
    assert " id=" not in preview


def test_a_page_is_named_by_its_place_and_not_by_its_file(read):
    files = {
        "pages/index.md": "\\pageref{b} has it, and so has page \\pageref{eq}. \\ref{b}",
        "pages/3-a.md": "$$x \\label{eq}$$",
        "pages/7-b.md": "# Title \\label{b}",
    }
    result = read(files)
    assert "<a>Page\u00a02</a> has it, and so has page <a>1</a>. <a>Title</a>" in result.sketch(0)
    assert 'href="b.html">Page' in result.html(0)


def test_a_plural_names_every_reference_of_its_list(read):
    text = r"Pages \pageref{a}, \pageref{b} and \pageref{a} have it, and \pageref{b}."
    files = {
        "pages/index.md": text,
        "pages/1-a.md": r"# A \label{a}",
        "pages/2-b.md": r"# B \label{b}",
    }
    assert "Pages <a>1</a>, <a>2</a> and <a>1</a> have it, and <a>Page\u00a02</a>." in read(
        files
    ).sketch(0)


def test_a_page_without_a_number_cannot_be_named_by_one(read):
    [problem] = read({"pages/index.md": "# Start \\label{a}\n\\pageref{a}"}).problems
    assert problem == 'index.md:2: "a" is on a page that has no number. Use \\ref.'


def test_things_may_refer_to_themselves_and_each_other(read):
    source = "::: result \\label{a}\n\\ref{a} \\ref{b}\n:::\n::: result \\label{b}\n\\ref{a}\n:::"
    assert read(source).html().count("<template") == 2


def test_a_label_is_unique_in_the_book(read):
    [problem] = read({"pages/a.md": "\n## A \\label{x}", "pages/b.md": "## B \\label{x}"}).problems
    assert problem == 'b.md:1: the label "x" is taken by a.md:2.'


@pytest.mark.parametrize("indent", ["", "  ", "    ", "\t"])
def test_blocks_nest_at_any_indent(read, indent):
    inner = "".join(f"{indent}{line}\n" for line in ["::: details <b>", "- b", ":::"])
    assert read(f"::: note\nA\n{inner}:::\nC").sketch() == (
        "<div><p>A</p><details><summary>&lt;b&gt;</summary><ul><li>b</li></ul></details></div>"
        "<p>C</p>"
    )


def test_citations_link_to_the_list_of_references(read):
    files = {"pages/a.md": "\\citet{zhao2006} \\cite{zhao2006}", "references.toml": WORKS}
    alone, listed = read(files), read(files | {"pages/b.md": "::: references\n:::"})
    assert "<a>Zhao and Yu (2006)</a> (<a>Zhao and Yu 2006</a>)" in alone.sketch()
    assert 'href="#work-zhao2006"' in alone.html()
    assert 'href="b.html#work-zhao2006"' in listed.html()
    for html in (alone.html(), listed.html(1)):
        assert 'id="work-zhao2006">Peng Zhao and Bin Yu (2006). On &lt;model&gt; selection.' in html
        assert 'href="https://doi.org/10.1000/a%3Cb%3E"' in html


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("doi =", "dio =", 'Did you mean "doi"?'),
        ("year = 2006", "", "add its year"),
        ("10.1000", "11", "not a DOI"),
        ("[zhao2006]", "[zhao2006", "not TOML"),
    ],
)
def test_a_faulty_work_is_reported_once(read, old, new, message):
    files = {"pages/a.md": "\\cite{zhao2006}", "references.toml": WORKS.replace(old, new)}
    [problem] = read(files).problems
    assert problem.startswith("references.toml:2: ")
    assert message in problem


@pytest.mark.parametrize(
    ("options", "answer", "tolerance"),
    [
        ("answer: 3/14\ntolerance: 0.005", 3 / 14, 0.005),
        ("answer: −2.5\ntolerance: 2%", -2.5, 0.05),
        ("answer: 0.08", 0.08, 0.0008),
        ("answer: 200", 200, 0),
        ("answer: \\val{ic:.2f}", 3 / 14, 3 / 14 - 0.21),
        ("answer: \\val{ic:.0%}", 3 / 14, 3 / 14 - 0.21),
    ],
)
def test_a_numeric_answer_has_a_tolerance(read, options, answer, tolerance):
    [found] = settings(read(f"::: exercise\n{options}\nHow many?\n:::", FACTS).html())
    assert (found["answer"], found["tolerance"]) == pytest.approx((answer, tolerance))


def test_one_text_makes_a_version_for_each_group_of_facts(read):
    source = (
        "::: exercise\nversions: v.*\nanswer: \\val{ok}\nIs \\val{x} odd?\n::: wrong yes\nOh.\n"
        ":::\n::: solution\n::: when x > 1\nEven \\val{x}.\n:::\n:::\n:::"
    )
    html = read(source, FACTS).html()
    assert [found["answer"] for found in settings(html)] == ["yes", "no"]
    assert re.findall(r"Is \d|Oh|Even \d", html) == ["Is 1", "Is 2", "Oh", "Even 2"]


def test_feedback_may_be_indented_under_the_choices(read):
    source = "::: exercise\nWhich?\n- [ ] A\n- [x] B\n\n  ::: wrong a\n  Not A.\n  :::\n:::"
    html = read(source).html()
    assert settings(html)[0]["answer"] == "b"
    assert settings(html, "wrong")[0]["answer"] == "a"


@pytest.mark.parametrize(
    ("options", "ticks", "answer"),
    [
        ("", "x x", "a,c"),
        ("answer: C, a", "   ", "a,c"),
        ("answer: \\val{right}", "   ", "a,c"),
        ("type: several", " x ", "b"),
    ],
)
def test_several_choices_may_be_right(read, options, ticks, answer):
    choices = "".join(f"- [{tick}] Choice\n" for tick in ticks)
    html = read(f"::: exercise\n{options}\nWhich?\n{choices}:::", {"right": ["a", "c"]}).html()
    assert settings(html)[0]["answer"] == answer
    assert html.count('type="checkbox"') == 3


@pytest.mark.parametrize(
    "source",
    [
        "::: exercise\nProve it.\n::: solution\nSo.\n:::\n:::",
        "::: exercise\nProve it.\n:::\n\n::: solution\nSo.\n:::",
    ],
)
def test_an_exercise_may_have_nothing_to_check_and_is_then_not_counted(read, source):
    result = read(source)
    assert result.sketch() == (
        "<div><p>Exercise 1.1</p><div><div><p>Prove it.</p></div>"
        "<details><summary>Solution</summary><p>So.</p></details></div></div>"
    )
    assert result.pages[0].questions == []


def test_a_statement_alone_offers_no_solution(read):
    assert "<details" not in read("::: exercise\nProve it.\n:::").html()


def test_a_solution_may_be_labelled_or_stand_apart(read):
    sketch = read(
        "::: exercise \\label{e}\nWhy?\n:::\n::: solution \\label{s}\nSo.\n:::\n"
        "\\ref{s}\n\n::: solution to \\ref{e}\nOr so.\n:::"
    ).sketch()
    assert sketch.endswith(
        "<p><a>Solution to Exercise 1.1</a></p>"
        "<details><summary>Solution to <a>Exercise\u00a01.1</a></summary><p>Or so.</p></details>"
    )


def test_a_prediction_may_hide_a_lab_and_names_the_control_it_sets(read):
    result = read(
        "::: predict\nsets: seeds.guess\nHow many?\n::: answer\n::: lab seeds\n:::\n:::\n:::"
    )
    assert re.search('<details class="answer">.*<lab lab-seeds></lab></details>', result.html())
    assert result.pages[0].links == [(2, "?seeds.guess=")]


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("exercise\nWhich?\n- [ ] A\n- [ ] B", 1, "has no answer"),
        ("exercise\ntolerance: 2%\nHow many?", 1, "has no answer"),
        ("exercise\nanswer:\nHow many?", 1, "has no answer"),
        ("exercise\nAnswer: 3\nHow many?", 2, "readers would see this answer"),
        ("exercise\nHow many?\nanswer: 3", 3, "readers would see this answer"),
        ("exercise\nWhy?\n::: wrong\n:::", 3, "without a right one"),
        ("exercise\ntype: several\nWhich?", 1, "list the choices"),
        ("exercise\n- [x] A\n- [x] B\n::: wrong b, a\n:::", 4, "counts as right"),
        ("exercise\n- [x] A\n- [ ] B\n::: wrong a, b\n:::", 4, "picks one choice"),
        ("exercise\nanswer: many", 2, "not a number"),
        ("exercise\nanswer: 1,250", 2, "not a number"),
        ("exercise\nanswer: 1\ntolerence: 2", 3, 'Did you mean "tolerance"?'),
        ("exercise\nanswer: a\n- [x] A\n- [ ] B", 1, "right answer once"),
        ("exercise\nanswer: c\n- [ ] A\n- [ ] B", 2, "from a to b"),
        ("exercise\nanswer: 1\n::: wrong 1\n:::", 3, "counts as right"),
        ("exercise\nanswer: 1\n::: wrong no\n:::", 3, "cannot be an answer"),
        ("exercise\nversions: v.c\nanswer: \\val{x}", 2, 'unknown group of facts "v.c"'),
        ("predict\nHow many?", 1, "reveals nothing"),
        ("predict\nsets: guess\n::: answer\n:::", 2, "seeds.guess"),
    ],
)
def test_a_faulty_question_is_reported(read, body, line, message):
    [problem] = read(f"::: {body}\n:::", FACTS).problems
    assert problem.startswith(f"01-a.md:{line}: ")
    assert message in problem
