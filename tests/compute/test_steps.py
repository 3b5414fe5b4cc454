"""A build that recalls its steps equals one that takes them all, and takes few after an edit."""

import os
import random
import re
from contextlib import nullcontext

import pytest

from lassobook import pipeline
from lassobook.compute import ledger, steps
from lassobook.compute.stored import content_of
from lassobook.config import read_book
from lassobook.errors import ContentError
from lassobook.exhibit import Exhibit
from lassobook.site.templates import Templates
from lassobook.text import prose, read
from tests.running import SQUARES, visible_in

QUESTION = "::: exercise\nWhat is $1+1$?\n\n::: solution\nTwo.\n:::\n:::"
# Each «a|b» is a choice, and a book starts with the first. "!" marks one that is a mistake, at
# least with the others as they start. A file whose name comes out empty is absent.
BOOK = {
    "book.toml": """\
title = "«One|Two»"
language = "«en|de»"
[macros]
R = '«\\mathbb{R}|R|!\\nonesuch»'
""",
    "facts.py": "«total|!other» = «1|2»\nruns = {'a': {'n': «3|4»}«|, 'b': {'n': 5}»}",
    "labs/squares.py": SQUARES.replace("Squares", "«Squares|Powers»").replace("3]", "«3|!4»]"),
    "references.bib": """\
@book{ito, author={Ito, A.}, title={«Sums|Maps»}, year={2020}}
@book{«roy|!ray», author={«Roy|Ito», A.}, title={Sets}, year={2020}}
""",
    "«references.toml|»": "«|[a]\nauthors = ['Ng']\nyear = 1999\ntitle = 'Nets'\nsource = 'J'»",
    "pages/index.md": """\
# «Start|Home»
«|\n\n»
See \\ref{«big|sum|!none»}, \\pageref{big} and [more](01-a.md#«top|far|!gone»).
A «lasso|rope» has \\val{total} in $\\R$ «\\citep{ito}|\\citet{roy}|». ![A picture](pic.svg)
Try [this](labs/squares.html?squares.n=«3|1|!9»), and *«this|that»*.
""",
    "pages/«01|01|!03»-a.md": """\
---
title: «First|Early»
description: «A start|An opening»
numbered: «true|!false»
listed: «true|false»
---
«Short.|LONG»
«|\n\n»
«|$$x \\label{first}$$»

$$«a|b» + \\R \\label{sum}$$

## «Far|Far|!Near»

::: theorem \\label{big}
All «sums|maps» obey \\eqref{sum}.
:::

A \\define{lasso}« and|! and \\define{lasso}|!\n\\define{lasso}» so on.

«QUESTION|»

«::: lab squares\n:::|::: lab squares\nA caption.\n:::|»
""",
    "pages/«|part/|part/»02-b.md": """\
«|---\ndraft: true\n---\n»# «Second|Later»

«|!$$y \\label{sum}$$»

QUESTION

«|::: lab squares\n:::|::: lab squares\nreadouts: square\n:::»

By \\ref{big} and \\val{runs.a.n}, a lasso[^1] «holds|slips» \\citep{roy}.

[^1]: A «note|remark».
""",
    "pages/04-end.md": """\
# End
«|\n\n»
::: glossary
«Lasso|!Lariat»
: A «loop|noose».
:::

«::: references\n:::|»
""",
    "«pic.svg|pages/pic.svg|!»": "<svg>«1|2»</svg>",
    "«|!pages/lost.rst»": "",
    "«|words.toml»": 'contents = "«Menu|List»"',
    "«|templates/page.html»": """\
{% extends "lassobook/page.html" %}
{% block footer %}«{{ pages[-1].body | length }}|{{ pages[0].minutes }}|!{{ gone }}»
<img src="seal.svg">{% endblock %}
""",
    "«seal.svg|seal.svg|!»": "<svg>«1|2»</svg>",
}
TEXT = "\0".join(f"{name}\1{text}" for name, text in BOOK.items())
PIECES = re.split("[«»]", TEXT.replace("QUESTION", QUESTION).replace("LONG", "Long. " * 400))
CHOICES = {place: PIECES[place].split("|") for place in range(1, len(PIECES), 2)}


def write(folder, chosen):
    """Files keep their times, and many edits keep their sizes too."""
    text = "".join(chosen.get(place, piece).removeprefix("!") for place, piece in enumerate(PIECES))
    files = dict(file.split("\1") for file in text.split("\0") if file[0] != "\1")
    for name in visible_in(folder).keys() - files.keys():
        (folder / name).unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
        os.utime(folder / name, (0, 0))


def outcome(folder, out=None):
    book, options = read_book(folder), pipeline.Options(jobs=1)
    try:
        site = pipeline.build(book, out, options) if out else pipeline.make_site(book, options)
    except ContentError as error:
        return str(error)
    return visible_in(out) if out else {name: content_of(f) for name, f in site.files.items()}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a small book has several in each family of steps."""
    for module in (ledger, steps):
        monkeypatch.setattr(module, "BATCH", 2)


@pytest.fixture
def without_steps(monkeypatch):
    def build(folder):
        with monkeypatch.context() as patch:
            patch.setattr(pipeline, "stepping", lambda *_, **__: nullcontext())
            return outcome(folder)

    return build


@pytest.mark.parametrize("seed", [0, *(pytest.param(s, marks=pytest.mark.soak) for s in (1, 2, 3))])
def test_after_any_edit_the_site_or_the_errors_are_as_without_steps(tmp_path, without_steps, seed):
    folder, site, rng = tmp_path / "content", tmp_path / "site", random.Random(seed)
    chosen = {place: options[0] for place, options in CHOICES.items()}
    edits = [(place, option) for place, options in CHOICES.items() for option in options[1:]]
    write(folder, chosen)
    built, failures = outcome(folder, site), 0
    assert isinstance(built, dict), built
    for place, option in rng.sample(edits, len(edits)):
        write(folder, chosen | {place: option})
        found = outcome(folder, site)
        assert found == without_steps(folder), option
        if isinstance(found, dict):
            built, chosen[place] = found, option
        else:
            failures += 1
            assert visible_in(site) == built
    assert 8 < failures < len(edits) / 2


@pytest.mark.parametrize("harm", [os.unlink, lambda file: file.write_bytes(file.read_bytes()[1:])])
def test_harm_to_any_of_the_steps_or_the_site_is_mended(tmp_path, without_steps, harm):
    folder, site, rng = tmp_path / "content", tmp_path / "site", random.Random(0)
    write(folder, {place: options[0] for place, options in CHOICES.items()})
    outcome(folder, site)
    cache = read_book(folder).cache
    for share in (0.1, 0.3, 0.6, 1):
        kept = [*cache.glob("steps/*/values/*"), *cache.glob("templates/*"), *site.glob("*.html")]
        kept += [*cache.glob("steps/*/changes"), *cache.glob("calls/*/parts/*")]
        kept += cache.glob("receipts/*")
        for file in rng.sample(sorted(kept), round(share * len(kept))):
            harm(file)
        with (folder / "pages/index.md").open("a") as page:
            page.write("More.\n")
        assert outcome(folder, site) == without_steps(folder)


@pytest.fixture
def taken(monkeypatch):
    names, make = [], ledger.Ledger.make
    monkeypatch.setattr(ledger.Ledger, "make", lambda *a: names.append(a[1]) or make(*a))
    return names


def test_a_prose_edit_takes_the_same_steps_however_long_the_book(build_site, taken):
    page = "# Page {0}\n\n{1}\n\n$$x \\label{{e{0}}}$$\n\nAs in \\eqref{{e0}}."
    counts = []
    for length in (3, 70):
        build_site({f"pages/p{n}.md": page.format(n, "") for n in range(length)})
        taken.clear()
        site = build_site({"pages/p0.md": page.format(0, "New\nlines.")})
        assert "New\nlines." in (site / "p0.html").read_text(encoding="utf-8")
        assert not [name for name in taken if "p1." in name]
        counts.append(sum(not name.startswith("files ") for name in taken))
    assert counts[0] == counts[1]
    taken.clear()
    build_site({})
    assert taken == []


def test_a_new_value_of_a_fact_rewrites_only_the_pages_that_use_its_group(build_site, taken):
    facts = "one = {{'n': {}}}\ntwo = {{'n': 2}}"
    pages = {"pages/a.md": "\\val{one.n} geese", "pages/b.md": "\\val{two.n} hens"}
    build_site(pages | {"facts.py": facts.format(1)})
    taken.clear()
    assert b"7 geese" in (build_site({"facts.py": facts.format(7)}) / "a.html").read_bytes()
    assert [name[-6:] for name in taken if name.startswith("proof")] == ["a.html"]


def test_a_page_saved_while_it_is_read_is_not_taken_for_its_old_text(build_site, monkeypatch):
    def read_after_a_save(file, *arguments):
        file.write_text("# New")
        return read_source(file, *arguments)

    read_source = read.read_source
    with monkeypatch.context() as patch:
        patch.setattr(read, "read_source", read_after_a_save)
        build_site({"pages/index.md": "# Old"})
    assert b"<h1>Old" in (build_site({"pages/index.md": "# Old"}) / "index.html").read_bytes()


def test_what_an_imported_template_works_out_is_renewed_on_every_page(build_site):
    page = """{% extends "lassobook/page.html" %}{% from "sums.html" import total %}
{% block footer %}{{ total }} in all{% endblock %}"""
    sums = '{% set total = pages | sum(attribute="minutes") %}'
    pages = {f"pages/{name}.md": "---\nminutes: 1\n---" for name in "abc"}
    build_site(pages | {"templates/page.html": page, "templates/sums.html": sums})
    site = build_site({"pages/b.md": "---\nminutes: 5\n---"})
    assert all(b"7 in all" in (site / f"{name}.html").read_bytes() for name in "abc")


def test_a_book_past_its_limit_blames_its_largest_lab_though_another_was_edited(build_site):
    small = SQUARES.replace("[1, 2, 3]", "[1, 2]")
    book = {"book.toml": 'title = "T"\n[limits]\nstates = 4', "pages/index.md": "# Start"}
    build_site(book | {"labs/large.py": SQUARES})
    with pytest.raises(ContentError, match=r"large\.py:6: the book has 5 states.* n \(3\)"):
        build_site({"labs/small.py": small})


def test_an_edit_of_prose_renders_no_template_and_opens_no_lab(build_site, monkeypatch):
    page = "# Start\n\n{}\n\n::: lab squares\nA caption.\n:::\n\n" + QUESTION
    build_site({"pages/index.md": page.format("Old."), "labs/squares.py": SQUARES})
    build_site({})
    monkeypatch.delattr(Templates, "render")
    monkeypatch.delattr(Exhibit, "display")
    html = (build_site({"pages/index.md": page.format("New\nlines.")}) / "index.html").read_text()
    assert re.search(r'<h1>Start.*New\nlines.*data-lab="squares".*A caption.*</html>', html, re.S)


def test_a_prose_edit_reads_the_notes_of_few_other_pages(build_site, monkeypatch):
    build_site({f"pages/p{n}.md": f"# Page {n}" for n in range(10)})
    read, members = [], ledger.Ledger.members
    monkeypatch.setattr(ledger.Ledger, "members", lambda *a: read.append(a[1]) or members(*a))
    assert b"Two." in (build_site({"pages/p2.md": "# Page 2\n\nTwo."}) / "p2.html").read_bytes()
    assert {batch.partition("#")[2] for batch in read} == {"2"}


# The last passage of each stays as it is, while something else changes how it reads.
AROUND_A_PASSAGE = [
    "[site]: https://«a|b».org\n\nSee [site].",
    "$$\\newcommand{\\N}{«1|2»}$$\n\nWith $\\N$.",
    "---\nfacts: «a|b»\n---\nIt is \\val{n}.",
    "«---\nlayout: post\n---\n|»It is $$x$$ here.",
    "«|See \\ref{top}.\n\n»## Top \\label{top}\n\n## End \\label{end}\n\nSee \\ref{end}.",
    "«|\n\n\n»## Top \\label{«top|gone»}\n\nSee\n\\ref{top}.",
    "«::: lab squares\n:::|\nNo lab.»\n\nTry\n[this](?squares.n=2).",
    "«|One.^[First.]\n\n»Two.^[Second.]",
    "«![A](pic.svg)|None.»\n\n![B](pic.svg)",
    "```{python}\nm = 1\n```\n\n«Is \\val{m}.|»\n\n```{python}\nm = 2\n```\n\n«|Is \\val{m}.»",
]


@pytest.mark.parametrize("page", AROUND_A_PASSAGE)
def test_a_passage_is_read_again_if_its_page_changes_its_meaning(make_book, without_steps, page):
    book = {"facts.py": "a, b = {'n': 1}, {'n': 2}", "pic.svg": "<svg/>"}
    if "squares" in page:
        book["labs/squares.py"] = SQUARES
    found = []
    for side in "12":
        text = re.sub("«(.*?)[|](.*?)»", rf"\{side}", page, flags=re.S)
        found.append(outcome(folder := make_book(book | {"pages/index.md": text})))
        assert found[-1] == without_steps(folder)
    assert isinstance(found[0], dict)
    assert found[0] != found[1]


def test_an_edit_reads_only_its_own_passage_again(build_site, monkeypatch):
    page = "# Start\n\n{} with $x^2$.\n\nBy \\eqref{{e}}, *more*.\n\n## End\n\n$$y \\label{{e}}$$"
    build_site({"pages/index.md": page.format("One")})
    texts, lift = [], prose.lift
    monkeypatch.setattr(prose, "lift", lambda *a: texts.append(a[0].text) or lift(*a))
    site = build_site({"pages/index.md": page.format("Two\nlines")})
    assert b"Two\nlines with" in (site / "index.html").read_bytes()
    assert [text for text in texts if "label" not in text] == ["Two\nlines with $x^2$."]
