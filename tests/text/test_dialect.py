"""Pandoc's and GitHub's spellings give what ours do, and other tools' syntax is refused."""

import re

import pytest

from lassobook.text.dialect.spellings import BODY, HIDDEN, SPELLINGS

LINKS = "\n\n[one]: https://example.org/1\n[two]: https://example.org/2\n[`f`]: https://f.org"


def book(source, suffix="md"):
    return {f"pages/01-a.{suffix}": source, "f.png": ""}


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("> [!NOTE]\n> Mind $w$.", "::: callout\nMind $w$.\n:::"),
        ("> [!tip]\n>\n> - a", "::: tip\n- a\n:::"),
        ("> [!CAUTION] Hot\n> a", "::: warning Hot\na\n:::"),
        ("::: {.callout-warning}\n## Scale\nFirst.\n:::", "::: warning Scale\nFirst.\n:::"),
        ("::: callout-important\na\n:::", "::: important\na\n:::"),
        (':::{.callout-tip title="A $b$" icon=false}\n## c\n:::', "::: tip A $b$\n## c\n:::"),
        ('::: {.callout-note collapse="true"}\n# Why\na\n:::', "::: details Why\na\n:::"),
        ("::: {.column-margin}\na\n:::", "::: note\na\n:::"),
        ("::: {#thm-a}\n\n## Soft\n\na\n:::", "::: theorem Soft \\label{thm-a}\na\n:::"),
        ("::: {#lem-a name='B'}\na\n:::", "::: lemma B \\label{lem-a}\na\n:::"),
        ("::: {.theorem #pyth}\na\n:::", "::: theorem \\label{pyth}\na\n:::"),
        (
            ":::: {#exr-a} ::::\na\n\n::: {.solution}\nb\n:::\n::::",
            "::: exercise \\label{exr-a}\na\n::: solution\nb\n:::\n:::",
        ),
        ("$$ c = d $$ {#eq-a}", "$$ c = d \\label{eq-a} $$"),
        ("## A {#sec-a .unnumbered}\n@sec-a", "## A \\label{sec-a}\n\\ref{sec-a}"),
        ("## A {-}\n## B\n{: #c}\nd", "## A\n## B {#c}\nd"),
        ("![A *b*](f.png){#fig-a}", "::: figure \\label{fig-a}\n![A *b*](f.png)\n\nA *b*\n:::"),
        ("::: {#fig-a}\n![](f.png)\n\nb\n:::", "::: figure \\label{fig-a}\n![](f.png)\n\nb\n:::"),
        ("a|b\n-|-\n\n: C {#tbl-a}", "::: table \\label{tbl-a}\na|b\n-|-\n\nC\n:::"),
        ("a|b\n-|-\n: C {#tbl-a}", "::: table \\label{tbl-a}\na|b\n-|-\n\nC\n:::"),
        ("Table: C {#tbl-a}\n\na|b\n-|-", "::: table \\label{tbl-a}\na|b\n-|-\n\nC\n:::"),
        (
            "a^[On $[0, 1)$, [b](#top).] c[^d]\n\n[^d]: e",
            "a[^1] c[^2]\n[^1]: On $[0, 1)$, [b](#top).\n[^2]: e",
        ),
        ("```{#lst-a .python}\nif a: pass\n```", "```python\nif a: pass\n```"),
        ("::: aside\n## A{.unnumbered}\nb\n:::", "::: note A\nb\n:::"),
        ('::: {#a style="b"}\n<p>c</p>\n:::', '<div id="a" style="b"><p>c</p></div>'),
        ("\\newpage\n\n\\noindent A\\index{b}.\n\n{{< pagebreak >}}", "A."),
        ("In \\LaTeX{} a\\ldots", "In LaTeX a…"),
        ("$$a (\\#eq:b)$$", "$$a \\label{eq:b}$$"),
        ("---\nlayout: post\n---\nIf $$p$$, so\n$$q$$\nand $$r$$", "If $p$, so\n$$q$$\nand $r$"),
        ("`a`{.python} b", "`a` b"),
        ("```{=html}\n<p>a</p>\n```\n```{=latex}\n\\newpage\n```", "<p>a</p>"),
        ("::: {.panel-tabset}\n## A\nb\n:::", "## A\nb"),
        ("::: {.content-hidden}\nsecret\n:::\na", "a"),
        ('::: {.content-hidden when-format="pdf"}\na\n:::', "a"),
        ('::: {.content-visible when-format="pdf"}\nsecret\n:::\na', "a"),
        ('::: {.content-visible unless-format="pdf"}\na\n:::', "a"),
        ('<div markdown="1">\n*a*\n</div>', '<div markdown="1">\n<em>a</em>\n</div>'),
    ],
)
def test_a_second_spelling_gives_the_same_page(read, theirs, ours):
    assert read(book(theirs)).html() == read(book(ours)).html()


@pytest.mark.parametrize("kind", sorted(SPELLINGS.keys() - {BODY, HIDDEN, "hint", "references"}))
def test_every_spelling_in_the_table_is_a_block_that_we_have(read, kind):
    for spelling in SPELLINGS[kind].split():
        label = f"{spelling[1:]}-a" if spelling[0] == "#" else "a"
        theirs = f"::: {{{spelling if spelling[0] == '.' else ''} #{label}}}\nb\n:::"
        assert read(theirs).html() == read(f"::: {kind} \\label{{{label}}}\nb\n:::").html()


def test_a_quarto_page_has_its_blocks_numbers_and_links(read):
    source = (
        "::: {#thm-soft}\n## Soft thresholding\nEach moves.\n:::\n\n::: {.proof}\nSplit.\n:::\n\n"
        "$$ c = d $$ {#eq-two}\n\n## Preface {#sec-preface .unnumbered}\n\n"
        "![A ball](f.png){#fig-ball width=50%}\n\n"
        "See @thm-soft, @eq-two, @fig-ball and @sec-preface.^[A note.] Write to ann@example.org."
    )
    html = read(book(source)).html()
    assert re.findall(r'href="([^"]*)"[^>]*>([^<]*)', html.replace("\u00a0", " "))[:6] == [
        ("#thm-soft", "Theorem 1.1"),
        ("#eq-two", "Equation 1.1"),
        ("#fig-ball", "Figure 1.1"),
        ("#sec-preface", "Preface"),
        ("#footnote-1", "1"),
        ("mailto:ann@example.org", "ann@example.org"),
    ]
    assert '<img alt="A ball" src="f.png" style="width: 50%">' in html


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[a *b*]{.smallcaps lang=de}", '<span lang="de" class="smallcaps">a <em>b</em></span>'),
        ('[a](#top){:target="_blank"}', '<a href="#top" target="_blank">a</a>'),
        ('![a](f.png){width=30 fig-alt="<b"}', '<img alt="&lt;b" src="f.png" style="width: 30px">'),
        ("f(x){a=b}, {n=3} and {1, 2}", "f(x){a=b}, {n=3} and {1, 2}"),
        ("p*, q*. *a*, *b*, **c:**d", "p*, q*. <em>a</em>, <em>b</em>, <strong>c:</strong>d"),
        ("_a_b_ and *c * d*", "<em>a_b</em> and <em>c * d</em>"),
        ("~~a~~ ~b~ x^2^ c--d...", "<del>a</del> ~b~ x^2^ c--d..."),
        ('<font color="red">a</font>', '<font color="red">a</font>'),
    ],
)
def test_running_text(read, source, expected):
    assert read(book(source)).html() == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    ("source", "addresses"),
    [
        ("https://example.org/Ridge_(statistics).", ["https://example.org/Ridge_(statistics)"]),
        ("(See https://example.org/a.)", ["https://example.org/a"]),
        ("At www.example.org, <irc://b.org>", ["http://www.example.org", "irc://b.org"]),
        ("**https://a.org/b_c**; _a.b@c.org_.", ["https://a.org/b_c", "mailto:a.b@c.org"]),
        ("[https://a.org](https://b.org)", ["https://b.org"]),
        ("[a](https://a.org/b_\\(c\\)?$d$)", ["https://a.org/b_(c)?$d$"]),
        ("[one] [two]", ["https://example.org/1", "https://example.org/2"]),
        ("[one][two] [`f`] [g][`f`]", ["https://example.org/2", "https://f.org", "https://f.org"]),
        ("https://a.org/b^[c]", ["https://a.org/b", "#footnote-1", "#footnote-mark-1"]),
    ],
)
def test_links_are_found_as_on_github(read, source, addresses):
    assert re.findall('href="(.*?)"', read(source + LINKS).html()) == addresses


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a---b, 1--2... `--`", "<p>a—b, 1–2… <code>--</code></p>"),
        ("H~2~O, x^2^, p.\\ 3", "<p>H<sub>2</sub>O, x<sup>2</sup>, p.\u00a03</p>"),
        ("![A](f.png)", "<figure><p><img></p><figcaption>A</figcaption></figure>"),
        ("<center>\n*a*\n</center>", "<center><em>a</em></center>"),
        ("(a) one\nmore\n(b) two", "<p>(a) one more</p><p>(b) two</p>"),
        ("A\n: b\nc\nD\n: e", "<dl><dt>A</dt><dd>b c</dd><dt>D</dt><dd>e</dd></dl>"),
        ("A\n\n:   b", "<dl><dt>A</dt><dd>b</dd></dl>"),
    ],
)
def test_a_qmd_page_is_read_as_pandoc_would(read, source, expected):
    assert read(book(source, "qmd")).sketch() == expected


@pytest.mark.parametrize(
    ("heading", "ours", "githubs"),
    [
        ("Bias & variance", "bias-variance", "bias--variance"),
        ("Größe – _neu_", "größe-_neu_", "größe--neu"),
        ("हिन्दी पाठ", "हनद-पठ", "हिन्दी-पाठ"),
    ],
)
@pytest.mark.parametrize("level", ["#", "##"])
def test_a_heading_has_githubs_anchor_as_well_as_ours(read, level, heading, ours, githubs):
    html = read(f"{level} {heading}\n\n[a](#{ours}) [b](#{githubs})").html()
    assert re.findall(' id="(.*?)"', html) == [ours, githubs]


def test_a_title_keeps_the_mark_of_its_footnote(read):
    result = read("# Title[^t]\n\nText[^u]\n\n[^t]: With thanks.\n[^u]: More.")
    page = result.pages[0]
    assert (page.title, page.title_html, page.title_marks.striptags()) == ("Title", "Title", "1")
    assert 'id="footnote-mark-1"' in page.title_marks
    assert "<li><p>With thanks." in result.sketch()


def test_a_title_or_section_can_leave_the_numbers_or_the_contents(read):
    first, second = read({"pages/a.md": "# A {-}\n## B {.unlisted}", "pages/c.md": "# C"}).pages
    assert (first.title, first.number, first.headings, second.number) == ("A", None, [], 1)


@pytest.mark.parametrize(
    ("source", "advice", "mended"),
    [
        ("```{math}\n:label: sum\na = b\n```", "$$ ... $$", "$$a = b \\label{sum}$$"),
        ("```{figure} f.png\n```", "![Description](file.png)", "![A](f.png){#fig-name}"),
        ("```{prf:theorem} A\nb\n```", '"::: theorem"', "::: theorem A\nb\n:::"),
        (":::{note}\na\n:::", '"::: callout"', "::: callout\na\n:::"),
        ("```{code-cell} ipython3\na\n```", "```python", "```python\na\n```"),
        ("See {eq}`sum`.", "\\eqref{name}", "$$a \\label{sum}$$ See \\eqref{sum}."),
        ("{cite:t}`doe`", "\\citet{key}", ""),
        ("(name)=\n## A", "\\label{name}", "## A \\label{name}"),
        ("% A private remark", "<!-- a comment -->", "\\% of them"),
        ("See :math:`a^2`.", "$...$", "See $a^2$."),
        (".. warning::\n   Mind \\emph{it}.", '"::: warning"', "::: warning\nMind it.\n:::"),
        ("!!! note\n    Mind $w$.", '"::: callout"', ""),
        ('??? tip "Why"\n\n    Because.', '"::: details Title"', "::: details Why\nBecause.\n:::"),
        ('=== "C++"\n    a', "a heading", ""),
        ('--8<-- "a.md"', "Copy the text", ""),
        ("{{< include other.md >}}", "Copy the text", ""),
        ("{% include figure.html %}", "Copy the text", ""),
        ("{% if a %}", "no templates", ""),
        ("![a]({{ site.baseurl }}/f.png)", "the path itself", "![a](f.png)"),
        ("{:toc}", "Remove it", ""),
        ("{: .notice--info}", '"::: callout"', ""),
        ("<Tabs>", "a heading", ""),
        ("See \\@ref(fig:a).", "\\ref{name}", ""),
        ("+---+---+\n| a | b |\n+---+---+", "pipes", "a|b\n-|-\n\n: Caption {#tbl-name}"),
        ("See \\autoref{sum}.", "\\ref{name}", ""),
        ("See \\href{https://a.org}{a}.", "[words](https://...)", ""),
        ("And \\emph{this}.", "*words*", ""),
        ("\\textsc{Lasso}", "[words]{.smallcaps}", "[Lasso]{.smallcaps}"),
        ("A\\footnote{b}", "^[the note]", "A^[b]"),
        ("\\section*{A}", '"## Title"', ""),
        ("\\begin{itemize}\n\\item a\n\\end{itemize}", '"- "', ""),
        ("\\tableofcontents", "Remove it", ""),
        ("{% math %}\n\\frac{a}{b}\n{% endmath %}", "$$ ... $$", ""),
        ("So {%m%} a \\geq 0 {%em%}.", "$...$", ""),
        ("{% maincolumn 'f.png' 'On KL_{p}' %}", "![Description]", ""),
        (":eqlabel:`a`", "inside the formula", ""),
        ("So \\\\(a_1 + \\frac{b}{c}\\\\).", "$...$", ""),
        ('As <d-cite key="doe"></d-cite>.', "\\cite{key}", ""),
        ("![[f.png]]", "![Description]", ""),
        ("## (PART) Basics {-}", "folder", ""),
        ("So \\frac{a}{b} = \\sqrt{c}.", "between $ and $", "\\\\frac{a}{b}"),
        ("::: {.calout-note}\na\n:::", 'Did you mean ".callout-note"?', ""),
        ("::: {.box}\na\n:::", '<div class="box">', '<div class="box">\n\n*a*\n\n</div>'),
        ("::: {.callout-note titel=A}\na\n:::", 'Did you mean "title"?', ""),
        ("![a](f.png){widht=50%}", 'Did you mean "width"?', ""),
        ("See ![a](f.png){#fig-a}.", "a paragraph of its own", ""),
        ("A {#sec-a} b", "belongs to nothing", "A \\{#sec-a} b"),
        ("``One'' and `two`", "straight", "``f''(x)``"),
        ("Take \\alpha small.", "between $ and $", ""),
        ("----  ----\n 1     2", "pipes", ""),
        ("| a | b |\n| 1 | 2 |", "|---|---|", ""),
        ("#. a\n#. b", '"1. "', ""),
        ("> [!info]\n> a", "[!NOTE]", ""),
        ("It is `r mean(x)`.", "R does not run", ""),
    ],
)
def test_foreign_syntax_is_one_error_at_its_line_with_advice(read, source, advice, mended):
    [problem] = read(book(f"Text.\n\n{source}\n\nMore.", "qmd")).problems
    assert problem.startswith("01-a.qmd:3: ")
    assert advice in problem
    assert read(book(mended, "qmd")).problems == []


def test_foreign_syntax_may_be_shown_as_code(read):
    source = "`{% include a %}`, `\\emph{b}`, ``{eq}`c` ``\n\n````\n```{note}\n!!! tip\n```\n````"
    assert read(source).html().count("<code>") == 4


def test_two_pages_may_share_a_headings_anchor_until_it_is_referred_to(read):
    files = {f"pages/{name}.md": "## End {#sec-end}" for name in "ab"}
    assert read(files).problems == []
    [problem] = read(files | {"pages/c.md": "@sec-end"}).problems
    assert problem == 'b.md:1: the label "sec-end" is taken by a.md:1.'


def test_figures_in_a_figure_are_its_lettered_parts(read):
    source = (
        "::: {#fig-a}\n![B](f.png){#fig-b}\n\n![C](f.png){#fig-c}\n\nBoth\n:::\n\n"
        "![D](f.png){#fig-d}\n\n@fig-c, @fig-d"
    )
    page = read(book(source)).sketch().replace("\u00a0", " ")
    captions = re.findall("<figcaption>(.*?)<", page)
    assert captions == ["(a) B", "(b) C", "Figure 1.1. Both", "Figure 1.2. D"]
    assert "<a>Figure 1.1(b)</a>, <a>Figure 1.2</a>" in page


def test_a_reference_in_a_description_or_a_link_is_plain_words(read):
    html = read(book("![As @fig-a](f.png){#fig-a}\n\n[see \\ref{fig-a}](#top)")).html()
    assert 'alt="As Figure 1.1"' in html.replace("\u00a0", " ")
    assert '<a href="#top">see Figure 1.1</a>' in html.replace("\u00a0", " ")


@pytest.mark.parametrize("label", ["", " {#tbl-a}"])
def test_the_footnote_of_a_tables_caption_comes_before_those_of_its_cells(read, label):
    page = read(f"a^[cell]|b\n-|-\n\n: C^[caption]{label}").sketch()
    assert re.findall(r"<li><p>(\w+)", page) == ["caption", "cell"]


def test_a_figure_that_only_latex_could_draw_is_refused(read):
    [problem] = read("::: {#fig-a}\n```{=latex}\n\\tikz\n```\n\nCaption\n:::\n@fig-a").problems
    assert problem.startswith("01-a.md:2: LaTeX is not drawn")


def test_a_preview_leaves_out_all_that_is_folded(read):
    folded = "::: details\n::: details\na\n:::\nsecret\n:::"
    html = read(f"::: lemma \\label{{a}}\nShown.\n{folded}\n:::\n\\ref{{a}}").html()
    preview = html.partition("<template")[2]
    assert "Shown" in preview
    assert "secret" not in preview
