"""Which files are pages, what their front matter does, and where each stands in the book."""

import pytest


def pages(*names):
    return {f"pages/{name}": "" for name in names}


def matter(text):
    return f"---\n{text}\n---\n"


def test_a_qmd_file_is_a_page_unless_it_is_a_fragment(read):
    result = read({"pages/a.md": "[b](b.qmd)"} | pages("b.qmd", "_setup.qmd"))
    assert [page.url for page in result.pages] == ["a.html", "b.html"]
    assert 'href="b.html"' in result.html()


@pytest.mark.parametrize("name", ["b.ipynb", "b.Rmd", "b.rst", "x/b.tex", "b.mdx", "b.docx"])
def test_a_document_that_is_not_built_is_reported_unless_it_is_a_download(read, name):
    [problem] = read(pages("a.md", name)).problems
    assert problem.startswith(name.split("/")[-1])
    assert "is not built" in problem
    result = read(pages(name) | {"pages/a.md": f"[Get it]({name})"})
    assert (result.problems, list(result.pages[0].files)) == ([], [f"pages/{name}"])


def test_sources_of_pages_and_pictures_and_files_set_aside_are_not_reported(read):
    files = pages("a.ipynb", "ball.tex", "ball.png", "_b.Rmd", "_old/c.rst", "notes.csv")
    assert read(files | {"pages/a.md": "![A ball](ball.png)"}).problems == []


def test_keys_of_other_tools_are_ignored(read):
    keys = "layout: post\ntags: [a]\npublisher: X\nlisting: b\nformat:\n  html:\n    toc: true"
    assert read(matter(f"{keys}\ndescription-meta: c\nhidden: false")).problems == []


@pytest.mark.parametrize("key", ["titel", "Title", "desciption", "autor", "drafts", "publish"])
def test_a_near_miss_of_a_key_is_an_error(read, key):
    [problem] = read(matter(f"layout: post\n{key}: x")).problems
    assert problem.startswith(f'01-a.md:3: unknown front matter key "{key}".')


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Problem #3 on sampling", "Problem #3 on sampling"),
        ("#1 rule", "#1 rule"),
        ("The # of rows", "The # of rows"),
        ("C# at work", "C# at work"),
        ("Sampling # shorten this", "Sampling"),
        ("'Sampling' #shorten", "Sampling"),
    ],
)
def test_a_number_sign_does_not_cut_a_title(read, typed, title):
    assert read(matter(f"title: {typed}\nminutes: 2")).pages[0].title == title


@pytest.mark.parametrize(
    ("typed", "authors"),
    [
        ("author: A. One", ["A. One"]),
        ("authors: [One, Two]", ["One", "Two"]),
        ("author:\n- name: One\n  url: x\n- name: {given: B., family: Two}", ["One", "B. Two"]),
    ],
)
def test_authors_are_read_as_other_tools_write_them(read, typed, authors):
    assert read(matter(typed)).pages[0].authors == authors


@pytest.mark.parametrize("typed", ["draft: true", "published: false"])
def test_a_draft_is_left_out_and_a_link_to_it_is_an_error(read, typed):
    files = {"pages/a.md": matter(typed) + "$\\bad$", "pages/b.md": matter("draft: false")}
    result = read(files)
    assert ([(p.url, p.number) for p in result.pages], result.problems) == ([("b.html", 1)], [])
    [problem] = read(files | {"pages/c.md": "[a](a.md)"}).problems
    assert "is a draft" in problem


def test_another_tools_way_to_hide_a_page_is_refused(read):
    [problem] = read(matter("hidden: true")).problems
    assert "draft: true" in problem


@pytest.mark.parametrize(
    ("files", "urls"),
    [
        ("index.md 1-a/1-x.md 2-b/1-y.md", "index x y"),
        ("0-front/index.md 0-front/x.md", "index x"),
        (
            "index.md 1-a/index.md 1-a/intro.md 2-b/index.md 2-b/intro.md",
            "index a a-intro b b-intro",
        ),
        ("0-intro.md 1-a/intro.md", "intro a-intro"),
        ("index.md a/index.md a/a.md", "index a-index a"),
        ("1-week/x.md 2-week/x.md", "1-week-x 2-week-x"),
        ("a/x.md a-x.md b/X.md", "a-x ! b-X"),
    ],
)
def test_a_page_has_the_shortest_address_that_is_its_alone(read, files, urls):
    result = read(pages(*files.split()))
    assert [page.url for page in result.pages] == [f"{u}.html" for u in urls.split() if u != "!"]
    assert len(result.problems) == urls.count("!")


def test_parts_have_numerals_and_pages_are_numbered_through_them(read):
    files = pages("index.md", "1-first_steps/a.md", "2-b/1-c.md", "2-b/deep/d.md", "3-e/index.md")
    files |= {
        "pages/2-b/index.md": "$$x \\label{x}$$ \\eqref{x}",
        "pages/4-more/index.md": matter("numbered: false"),
        "pages/4-more/f.md": "",
    }
    result = read(files)
    assert [(p.title, p.number, [q.numeral for q in p.place.parts]) for p in result.pages] == [
        ("Index", None, []),
        ("A", 1, ["I"]),
        ("B", None, []),
        ("C", 2, ["II"]),
        ("D", 3, ["II", ""]),
        ("E", 4, []),
        ("More", None, []),
        ("F", 5, [""]),
    ]
    assert result.pages[1].place.parts[0].name == "First steps"
    assert "(II.1)" in result.html(2)


@pytest.mark.parametrize(
    ("link", "url"),
    [("../b/x.md", "b-x"), ("../b/x.html", "b-x"), ("x.html", "a-x"), ("../b/", "b")],
)
def test_a_link_reaches_a_page_of_another_part(read, link, url):
    files = pages("a/x.md", "b/x.md", "b/index.md", "c/index.md") | {"pages/a/1.md": f"[x]({link})"}
    assert f'href="{url}.html"' in read(files).html()


def test_a_mistake_names_a_page_of_another_part_with_its_folder(read):
    label = "## A \\label{a}\n"
    link, taken = read({"pages/a/x.md": label, "pages/b/y.md": f"{label}[x](x.md)"}).problems
    assert '"../a/x.md"' in link
    assert "taken by a/x.md:1" in taken
