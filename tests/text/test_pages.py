"""Files as people save them, front matter, links, and mistakes."""

import subprocess
import sys
import unicodedata

import pytest

from lassobook.config import Limits

PAGE = "---\ntitle: Café\n---\nOne\ntwo $x$\n\n::: note\n- a\n  - b\n:::\n\n```\ncode\n```\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("01-a.md", "\ufeff" + PAGE),
        ("01-a.md", PAGE.replace("\n", "\r\n")),
        ("01-a.md", PAGE.replace("\n", "\r")),
        ("01-a.md", PAGE.rstrip()),
        ("01-a.md", "\n" + PAGE),
        ("01-a.md", PAGE.replace("\n", "  \n")),
        ("01-a.MD", PAGE),
        ("1 a.markdown", PAGE),
        ("première partie/01_a.md", PAGE),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_page(read, name, content):
    clean, saved = read(PAGE), read({f"pages/{name}": content})
    assert saved.html() == clean.html()
    assert (saved.pages[0].url, saved.pages[0].title) == ("a.html", "Café")


def test_litter_is_ignored(read):
    litter = [".DS_Store", "a.md~", ".a.md.swp", ".#a.md", "#a.md#", ".ipynb_checkpoints/a.md"]
    result = read({"pages/a.md": "A"} | {f"pages/{name}": b"\xff" for name in litter})
    assert ([page.url for page in result.pages], result.problems) == (["a.html"], [])


def test_pages_are_ordered_and_numbered_by_file_name(read):
    files = {
        "10-ten.md": "",
        "2-two.md": "",
        "index.md": "",
        "3-sheet.md": "---\nnumbered: no\n---",
    }
    pages = read({f"pages/{name}": text for name, text in files.items()}).pages
    assert [(page.url, page.number, page.title) for page in pages] == [
        ("index.html", None, "Index"),
        ("two.html", 1, "Two"),
        ("sheet.html", None, "Sheet"),
        ("ten.html", 2, "Ten"),
    ]


def test_front_matter_sets_the_cover_and_replaces_the_h1(read):
    result = read(
        "---\ntitle: 1.10\ndescription: On $\\beta$.\nlisted: false\nminutes: 25\n---\n# B"
    )
    page = result.pages[0]
    assert (page.title, page.description, page.listed, page.minutes) == ("1.10", "On β.", False, 25)
    assert "<h" not in result.html()


def test_reading_time_counts_words_labs_and_exercises(read):
    source = "word " * 800 + "\n::: lab a\n:::\n::: exercise\nanswer: 1\n:::"
    assert read(source).pages[0].minutes == 4 + 3 + 2


@pytest.mark.parametrize("form", ["# {}", "---\ntitle: '{}'\n---"])
def test_markup_in_a_title_is_shown_as_text(read, form):
    title = 'A </script> "quoted" <b>title</b>'
    page = read(form.format(title)).pages[0]
    assert page.title == title.replace('"quoted"', "“quoted”")
    assert "<" not in page.title_html


def test_links_and_images_get_their_published_addresses(read):
    source = (
        "[a](03-lab.md#try-this) ![$x$ plot](<images/my plot.png>) ![b](../images/my%20plot.png)\n"
        "[c](?paths.n=30&paths.p=50) [d](lab.html?paths.n=30#try-this) [e](<04-café noir.md>)\n"
        "[f](labs/paths.html) [g](data/opening.csv) [h](https://example.org/?q=1)"
    )
    files = {
        "pages/01-a.md": source,
        "pages/03-lab.md": "## Try this",
        unicodedata.normalize("NFD", "pages/04-café noir.MD"): "",
        "images/my plot.png": "",
        "images/unused.png": "",
    }
    result = read(files)
    assert '<a href="lab.html#try-this">' in result.html()
    assert '<a href="caf%C3%A9-noir.html">' in result.html()
    assert '<img alt="x plot" src="images/my%20plot.png">' in result.html()
    assert list(result.pages[0].files) == ["images/my plot.png"]
    assert result.pages[0].links == [
        (2, "?paths.n=30&paths.p=50"),
        (2, "lab.html?paths.n=30#try-this"),
        (3, "labs/paths.html"),
        (3, "data/opening.csv"),
    ]


@pytest.mark.parametrize("path", ["../../private.txt", "shortcut.txt", ".env"])
def test_hidden_files_and_those_outside_the_book_are_never_published(read, tmp_path, path):
    (tmp_path / "private.txt").write_text("x")
    files = {"pages/a.md": f"[x]({path})", "shortcut.txt": tmp_path / "private.txt", ".env": ""}
    result = read(files)
    assert result.pages[0].files == {}
    [problem] = result.problems
    assert "outside the content folder" in problem or "never published" in problem


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("a\n$\\frac{1}{$", 2, "never closed"),
        ("a\nb\n$\\lamda$", 3, 'Unknown command "\\lamda"'),
        ("- a\n  $$\n  αβγδεζ \\label{x}\n  \\bad\n  $$", 4, "\\bad"),
        ("a|b\n-|-\nc|d\ne|$\\bad$", 4, "\\bad"),
        ("a|b\n-|-\nc|d|e", 3, "3 cells"),
        ("a\n$$\nx", 2, "no partner"),
        ("$x % y$", 1, "percent sign"),
        ("$x \\tag{1}$", 1, "only a displayed formula"),
        ("a\n\n::: note\n::: example\n:::", 3, '"::: note" is never closed'),
        ("a\n:::", 2, "closes no block"),
        ("```\ncode", 1, "never closed"),
        ("a\n\n<!-- galley", 3, "never closed"),
        ("::: exercize\n:::", 1, 'Did you mean "exercise"?'),
        ("::: hint\n:::", 1, "inside an exercise"),
        ("::: lab\n:::", 1, "name of one lab"),
        ("a\n[b](01-b.md)", 2, 'unknown page "01-b.md". Did you mean "01-a.md"?'),
        ("## Try this\n[b](#try-thsi)", 2, 'Did you mean "try-this"?'),
        ("a\n![b](plot.png)", 2, 'unknown file "plot.png"'),
        ("a\n\\ref{nothing}", 2, 'unknown label "nothing"'),
        ("## A \\label{a}\n\\eqref{a}", 2, "not an equation"),
        ("$$a \\label{x}$$\n$$b \\label{x}$$", 2, "already an anchor"),
        ("a\n\\cite{nobody}", 2, "references.toml"),
        ("a\nb[^1]", 2, "unknown footnote"),
        ("a\n\n[^1]: Lost.", 3, "nothing refers"),
        ("---\ntitle: A\ntitel: B\n---", 3, 'Did you mean "title"?'),
        ("---\ntitle: A: B\n---", 2, "single quotes"),
        ('---\ntitle: "$\\beta$"\n---', 2, "single quotes"),
        ("---\nlisted: maybe\n---", 2, "true or false"),
        ("---\ntitle: A\n\nText", 1, "closing"),
        ("---\ntitle: A\n---\n\n$\\bad$", 5, "\\bad"),
        ("a\ncafé".encode("latin-1"), 2, "not UTF-8"),
        ("café".encode("utf-16"), 1, "not UTF-8"),
        ("a\n" + "> " * 21 + "deep", 2, "nest more than 20"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(read, source, line, message):
    [problem] = read({"pages/01-a.md": source}).problems
    assert problem.startswith(f"01-a.md:{line}: ")
    assert message in problem


def test_all_mistakes_are_reported_and_the_pages_still_made(read):
    result = read({"pages/a.md": "$\\frac{1}{$ and $\\lamda$", "pages/b.md": "\\val{x}"})
    assert (len(result.problems), len(result.pages)) == (3, 2)


def test_an_unreadable_page_is_not_blamed_on_those_that_refer_to_it(read):
    [problem] = read({"pages/a.md": "\\ref{x} [b](b.md#x)", "pages/b.md": b"\xff"}).problems
    assert problem.startswith("b.md:1: ")


def test_two_pages_with_one_address_are_both_named(read):
    [problem] = read({"pages/01-a.md": "", "pages/02-A.markdown": ""}).problems
    assert problem.startswith("02-A.markdown")
    assert "01-a.md" in problem


def test_the_size_of_a_page_has_a_limit_that_can_be_raised(read):
    [problem] = read("word " * 400, limits=Limits(page_kilobytes=1)).problems
    assert "page_kilobytes" in problem
    assert read("word " * 400, limits=Limits(page_kilobytes=2)).problems == []


def test_importing_the_text_stage_loads_no_heavy_library():
    code = "import sys, lassobook.text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"markdown", "yaml", "pygments", "numpy"} & set(loaded)


def test_a_labelled_title_keeps_the_anchor_of_its_text_unless_a_section_has_it(read):
    title = "# Twins \\label{page:twins}\n\n"
    assert '<a id="page:twins"></a><a id="twins"></a>' in read(title + "[Up](#twins)").html()
    html = read(title + "## Twins").html()
    assert html.count('id="twins') == html.count('<h2 id="twins"') == 1
