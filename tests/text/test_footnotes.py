"""A footnote shows no sooner than its mark does."""

import re

import pytest

EXERCISE = "::: exercise\nanswer: 2\n\nAdd one and one.\n\n{}\n:::"
WITHHELD = [
    EXERCISE.format("::: solution\nTwo.[^a]\n:::"),
    EXERCISE.format("::: hint\nCount.[^a]\n:::"),
    EXERCISE.format("::: wrong\nNo.[^a]\n:::"),
    "::: predict\nHow many?\n\n::: answer\nTwo.[^a]\n:::\n:::",
    "::: solution\nTwo.[^a]\n:::",
]


def foot(html):
    return "".join(re.findall('<section class="footnotes".*?</section>', html, re.S))


@pytest.mark.parametrize("block", WITHHELD)
def test_one_that_only_a_withheld_part_refers_to_is_listed_in_it(read, block):
    notes = "[^a]: Secret.^[Deeper.]\n\n[^b]: Plain."
    html = read(f"{block}\n\nAfter.[^b]\n\n{notes}").html()
    assert re.findall(r'<li id="footnote-(\d)" value="(\d)"><p>(\w+)', foot(html)) == [
        ("2", "2", "Plain")
    ]
    inside = r'<div class="footnotes"><ol>(.*?)</ol></div></(?:details|template)>'
    assert re.findall(r"<p>(\w+)", re.search(inside, html)[1]) == ["Secret", "Deeper"]


@pytest.mark.parametrize(
    "mark", ["After.[^a]", "After.^[See.[^a]]", "::: lab toy\nA caption.[^a]\n:::"]
)
def test_one_that_the_text_refers_to_as_well_is_at_the_foot(read, mark):
    html = read(f"{WITHHELD[0]}\n\n{mark}\n\n[^a]: Open.").html()
    assert "Open." in foot(html)
    assert '<div class="footnotes"' not in html


CITED = {"references.bib": "@book{ito, author={Ito, A.}, title={Sums}, year={2020}}"}


@pytest.mark.parametrize(
    "text",
    [
        "[@ito, p. 3^[Kept.]]",
        "\\citep[see^[Kept.]][]{ito}",
        "::: lab toy\nAfter [@ito, p. 3^[Kept.]].\n:::",
        "A ![seal^[Kept.]](https://example.org/seal.svg) here.",
    ],
)
def test_one_that_is_marked_in_a_citation_or_an_attribute_is_not_lost(read, text):
    assert "Kept." in foot(read(CITED | {"pages/a.md": text}).html())


def test_one_in_a_citation_of_a_solution_stays_there(read):
    html = read(CITED | {"pages/a.md": "::: solution\n[@ito, p. 3^[Secret.]]\n:::"}).html()
    assert re.search('<li id="footnote-1"><p>Secret.*</details>', html)
    assert foot(html) == ""


def test_each_solution_that_refers_to_one_lists_it_and_no_anchor_repeats(read):
    html = read(f"{WITHHELD[0]}\n\n{WITHHELD[0]}\n\n[^a]: Secret.").html()
    assert ["Secret" in each for each in re.findall("<details.*?</details>", html)] == [True, True]
    assert (html.count('id="footnote-1"'), foot(html)) == (1, "")


def test_search_has_none_that_is_withheld(build_site):
    pages = {f"pages/{n}.md": f"{b}\n\n[^a]: Secret." for n, b in enumerate(WITHHELD)}
    index = (build_site(pages | {"pages/a.md": "Text.^[Plain.]"}) / "search-index.js").read_bytes()
    assert (b"Plain" in index, b"Secret" in index) == (True, False)
