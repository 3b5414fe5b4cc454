"""Work grows in proportion to a page, whatever is in it."""

import cProfile

import pytest

from lassobook.text.prose import emphasis

RUNS = [
    *("`", "` ", "[", "[a](", "![", "[^", "^[", "*", "*a ", "a* ", "_a ", "~~a ", "$", "$a ", "$$"),
    *("\\begin{", "\\begin{align}", "\\[", "\\val{", "{#", "{{< ", "<", "<a ", "<!-- --> ", "@"),
    *("> ", "> # a\nb\n", "- ", "- a\n", "::: a\n", "::: note\n:::\n", "# a\n", "a\n=\n"),
    *("a|b\n-|-\n", "[a]: #top\n[`a`]\n\n", "[a](#top) ", "[^a]: "),
]


@pytest.mark.parametrize("run", RUNS)
def test_four_times_the_text_takes_at_most_five_times_the_calls(read, run):
    def calls(times):
        with cProfile.Profile() as profile:
            read(run * times + "z")
        return sum(entry.callcount for entry in profile.getstats())

    read(run * 3 + "z")  # Imports and patterns are paid for once.
    assert calls(400) < 5 * calls(100)


@pytest.mark.parametrize("mark", ["`", "[", "*", "$", "<", "_"])
def test_a_line_of_a_hundred_thousand_marks_stays_text(read, mark):
    """A pattern that backtracked over them would not finish."""
    html = read(f"a {mark * 100_000} b").html()
    assert html.replace("&lt;", "<") == f"<p>a {mark * 100_000} b</p>"


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ("[", "](#top)"), ("*a ", "a* ")])
def test_endless_nesting_in_a_sentence_is_refused(read, opening, closing):
    [problem] = read(f"a\n\nb {opening * 1500}c{closing * 1500}").problems
    assert problem.startswith("01-a.md:3: brackets or emphasis nest too deeply")


@pytest.mark.parametrize("run", ["[a *b* c](#top) ", "**a _b_ c**, ", "[a](#top)", "( *a b* "])
def test_a_huge_paragraph_is_read_in_stretches_and_loses_nothing(read, monkeypatch, run):
    """Python-Markdown's copying is done in C, where counting calls would not see it."""
    whole = read(run * 200 + "z").html()
    monkeypatch.setattr(emphasis, "_STRETCH", 100)
    assert read(run * 200 + "y").html() == whole.replace("z", "y")
    assert max(map(len, emphasis._stretches(run * 200))) < 250
