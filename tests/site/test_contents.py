"""Parts, the menu of a long book, and what a book says of itself."""

import re

import pytest
from playwright.sync_api import expect

from lassobook.errors import ContentError

ASK = "::: exercise\nanswer: {1}\n\nWhat is {0} + 1?\n:::\n"
PARTS = {
    "pages/index.md": "# Home",
    "pages/1-basics/index.md": "# The basics",
    "pages/1-basics/1-intro.md": "# Start\n\n## Okapi\n\n" + ASK.format(1, 2),
    "pages/2-going_on/1-intro.md": "# Onward\n\n" + ASK.format(2, 3),
}


def long_book(pages, in_a_part):
    return {
        f"pages/{f'{n // in_a_part}-part/' if in_a_part else ''}{n}-page-{n}.md": ASK.format(n, 1)
        for n in range(pages)
    }


def test_parts_show_in_the_contents_the_head_the_way_on_and_the_search(build_site, page):
    page.goto((build_site(PARTS) / "index.html").as_uri())
    expect(page.locator(".contents a")).to_have_text(["The basics", "Start", "Going on", "Onward"])
    expect(page.locator(".contents .page-number")).to_have_text(["I", "1", "II", "2"])
    page.click(".contents a")
    expect(page.locator(".kicker, .contents a")).to_have_text(["Part I", "Start"])
    page.click("[rel=next]")
    expect(page.locator(".trail")).to_have_text("Part I: The basics")
    expect(page.locator("[rel=next]")).to_have_text("Next · Part II: Going onOnward")
    page.fill("[type=search]", "okapi")
    expect(page.locator(".result-place")).to_have_text("The basics › Start")


def test_answers_count_across_parts(build_site, page):
    page.goto((build_site(PARTS) / "going_on-intro.html").as_uri())
    page.fill(".reply input", "3")
    page.click(".reply .check")
    page.click("[rel=prev]")
    expect(page.locator(".memory p")).to_contain_text("1 of 2 done")
    expect(page.locator(".masthead a:has(.complete)")).to_have_text(["2Onward✓"])


def test_an_old_link_to_a_name_that_two_pages_now_share_offers_both(build_site, page):
    page.goto((build_site(PARTS) / "intro.html").as_uri() + "?a.b=1#okapi")
    expect(page.locator("li")).to_have_text(
        ["Part I: The basics › Start", "Part II: Going on › Onward"]
    )
    page.click("li a")
    expect(page).to_have_url(re.compile(r"/basics-intro\.html\?a\.b=1#okapi$"))


@pytest.mark.parametrize("in_a_part", [0, 2])
def test_a_page_is_no_larger_in_a_longer_book_and_two_links_from_any(build_site, in_a_part):
    short = (build_site(long_book(50, in_a_part)) / "page-25.html").read_text()
    site = build_site(long_book(100, in_a_part))
    long = (site / "page-25.html").read_text()
    assert len(long) < len(short) + 20
    assert 'href="index.html#all-pages"' in long
    assert 'href="page-25.html" aria-current="page"' in long
    listed = (site / "index.html").read_text().partition('id="all-pages"')[2]
    assert all(f'href="page-{n}.html"' in listed for n in range(1, 100))


def test_a_book_gives_its_author_logo_icon_and_address(build_site):
    config = """
        title = "T"
        author = ["A <b>", "B"]
        url = "https://example.org/t"
        logo = "art/my logo.png"
        icon = "i.svg"
    """
    page = "---\ndescription: On a.\n---\n# A"
    files = {"book.toml": config, "art/my logo.png": "L", "i.svg": "I", "pages/a.md": page}
    site = build_site(files)
    assert [(site / name).read_text() for name in ("art/my logo.png", "i.svg")] == ["L", "I"]
    for tag in [
        '<meta name="author" content="A &lt;b&gt;">',
        '<meta property="og:title" content="A">',
        '<meta property="og:description" content="On a.">',
        '<meta property="og:image" content="https://example.org/t/art/my%20logo.png">',
        '<link rel="canonical" href="https://example.org/t/a.html">',
        '<link rel="icon" href="i.svg">',
        '<img class="logo" src="art/my%20logo.png"',
    ]:
        assert tag in (site / "a.html").read_text()


@pytest.mark.parametrize("line", ['logo = "no.png"', 'icon = "../x.png"', 'url = "x.org"'])
def test_a_wrong_picture_or_address_has_its_line(build_site, line):
    with pytest.raises(ContentError, match=r"book\.toml:2: "):
        build_site({"book.toml": f'title = "T"\n{line}'})


def footer(html):
    block = f"{{% block footer %}}\n{html}{{% endblock %}}"
    return {"templates/page.html": '{% extends "lassobook/page.html" %}' + block}


def test_files_that_a_template_names_are_published(build_site):
    html = """
        <img src="{{ root }}a.png?v=2" srcset="b.png 2x"> <script src='{{ "c" ~ ".js" }}'></script>
        <link rel="stylesheet" href="css/d.css"> <p style="background: url('f.png')">
        <a href="../up.html"></a> <a href="/top.pdf"></a> <a href="./"></a>
        <!-- <img src="old.png"> --> {# <img src="unused.png"> #}
    """
    files = dict.fromkeys(["a.png", "templates/b.png", "c.js", "e.png", "f.png", "unused.png"], "")
    site = build_site(footer(html) | files | {"css/d.css": "p { background: url(../e.png) }"})
    assert {f.name for f in site.glob("*.png")} == {"a.png", "b.png", "e.png", "f.png"}
    assert (site / "c.js").exists()


@pytest.mark.parametrize(
    ("name", "message"), [("lgoo.png", 'Did you mean "logo.png"'), (".env", "never published")]
)
def test_a_file_that_a_template_cannot_have_is_an_error_at_its_line(build_site, name, message):
    with pytest.raises(ContentError, match=rf"templates/page\.html:2: .*{message}"):
        build_site(footer(f'<img src="{name}">') | {"logo.png": "", ".env": ""})
