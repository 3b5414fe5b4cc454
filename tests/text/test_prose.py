"""What authors really type."""

import pytest

from lassobook.text import inline, plain


@pytest.mark.parametrize(
    "source",
    [
        "A licence costs $3 and the book $4, or $5-$10 used.",
        "It costs 5$ or 6$, US$7, $8/$9, $1,000.50 or $.50.",
        "Pay $ 5 now and $ 6 later, or 5 $ now + 6 $ later.",
        "Look in $HOME/$USER, for cheap ($) or dear ($$$) ones.",
        "Then {{ name }}, {% raw %} and {# this #}.",
        r"A snake_case_name, 2 * 3 * 4, C:\data\new and a lone \ stay.",
    ],
)
def test_plain_text_stays_as_typed(read, source):
    assert read(source).html() == f"<p>{source}</p>"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Both $a_i * b_i$ and $c_j * d_j$.", "Both ⟦a_i∗b_i⟧ and ⟦c_j∗d_j⟧."),
        (r"\(\beta^*\) beside \(\lambda^*\)", "⟦β*⟧ beside ⟦λ*⟧"),
        (r"$\frac{{a}}{b}$, then `{{ name }}`", "⟦a/b⟧, then <code>{{ name }}</code>"),
        (r"For $5 you get $x$, or $6 ($y$).", "For $5 you get ⟦x⟧, or $6 (⟦y⟧)."),
        (r"$ \lambda $, $`p`$, the $n$th, $2$ and \$x\$", "⟦λ⟧, ⟦p⟧, the ⟦n⟧th, ⟦2⟧ and $x$"),
        ("$a +\nb$ and **$c$**", "⟦a + b⟧ and <strong>⟦c⟧</strong>"),
        (r"$50%$ and $\text{5\% of it}$", "⟦50%⟧ and ⟦5% of it⟧"),
        ("If p<n and k>0, then R&D is done.", "If p&lt;n and k&gt;0, then R&amp;D is done."),
        ("If a<b and c>d, or x<i or j>y.", "If a&lt;b and c&gt;d, or x&lt;i or j&gt;y."),
        ("Press <kbd>Tab</kbd> &copy; <!-- $\\bad$ -->.", "Press <kbd>Tab</kbd> &copy;."),
        (
            r"`$HOME`, `\val{x}`, `:::`",
            r"<code>$HOME</code>, <code>\val{x}</code>, <code>:::</code>",
        ),
        ("``a ` <b>`` and $3 `$`", "<code>a ` &lt;b&gt;</code> and $3 <code>$</code>"),
        (r"\*not\* \[1\] \<b\> ~~gone~~", "*not* [1] &lt;b&gt; <del>gone</del>"),
        ("one\\\ntwo", "one<br>two"),
        ("The method dates from\n1996. It is in use.", "The method dates from 1996. It is in use."),
        ("At https://example.org/a_b_c.", "At <a>https://example.org/a_b_c</a>."),
        ("A [name][r].\n\n[r]: https://example.org", "A <a>name</a>."),
    ],
)
def test_a_paragraph_comes_out_as_meant(read, source, expected):
    assert read(source).sketch() == f"<p>{expected}</p>"


CODE = "$HOME \\val{x} *a*\n\n:::\n- \\ref{y}"


@pytest.mark.parametrize(
    "source",
    [
        f"```\n{CODE}\n```",
        f"~~~nosuchlanguage\n{CODE}\n~~~",
        f"::: note\n```\n{CODE}\n```\n:::",
        "    " + CODE.replace("\n", "\n    "),
        "- item\n  " + f"```\n{CODE}\n```".replace("\n", "\n  "),
        "> " + f"```\n{CODE}\n```".replace("\n", "\n> "),
    ],
)
def test_code_stays_code(read, source):
    assert f"<code>{CODE}</code>" in read(source).html()


def test_code_is_highlighted_and_keeps_its_tabs(read):
    html = read("```python\nif a<b:\n\tpass\n```").html()
    assert '<span class="k">if</span>' in html
    assert "&lt;" in html
    assert "\t" in html


@pytest.mark.parametrize("marks", [("$$", "$$"), ("\\[", "\\]")])
@pytest.mark.parametrize(("first", "rest"), [("", ""), ("- ", "  "), ("> ", "> "), ("1. ", "")])
def test_a_display_sits_between_its_two_pieces_of_text(read, marks, first, rest):
    rows = ["\\begin{aligned} f &= a \\\\ &", "+ b", "- c \\end{aligned}"]
    lines = ["The objective is", marks[0], *rows, marks[1], "where f is convex."]
    result = read(first + f"\n{rest}".join(lines))
    assert "The objective is ⟦f = a + b − c⟧ where f is convex." in result.sketch()
    assert result.html().count("<mtr>") == 2
    assert 'display="block"' in result.html()


@pytest.mark.parametrize(
    "source",
    ["\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}", "$$a \\\\ b$$", "```math\na \\\\ b\n```"],
)
def test_rows_of_a_display_stay_rows_and_get_no_numbers_of_their_own(read, source):
    html = read(source).html()
    assert html.count("<mtr>") == 2
    assert "(1)" not in html


def test_a_table_may_follow_a_paragraph_and_hold_bars_in_maths(read):
    source = "Sizes:\n| term | size |\n|---|---|\n| $|x|$ | $\\|x\\|_1$ |\n| `a|b` | c \\| d |"
    assert read(source).sketch() == (
        "<p>Sizes:</p><div><table><thead><tr><th>term</th><th>size</th></tr></thead><tbody>"
        "<tr><td>⟦|x|⟧</td><td>⟦‖x‖₁⟧</td></tr>"
        "<tr><td><code>a|b</code></td><td>c | d</td></tr></tbody></table></div>"
    )


@pytest.mark.parametrize("row", ["| $3 | $4 |", "|$3|$4|", "| 3$ | 4$ |", "|3$|4$|"])
def test_prices_in_neighbouring_cells_are_not_one_formula(read, row):
    first, second = (cell.strip() for cell in row.strip("|").split("|"))
    assert f"<td>{first}</td><td>{second}</td>" in read(f"a|b\n-|-\n{row}").html()


@pytest.mark.parametrize(("two", "three"), [("  ", "   "), ("    ", "    "), ("\t", "\t")])
def test_lists_nest_by_any_usual_indent(read, two, three):
    source = (
        f"Steps:\n- centre\n{two}- then scale\n- fit\n\n"
        f"1. first\n{three}- nested\n\n{three}more\n2. second\n"
    )
    assert read(source).sketch() == (
        "<p>Steps:</p><ul><li>centre<ul><li>then scale</li></ul></li><li>fit</li></ul>"
        "<ol><li><p>first</p><ul><li>nested</li></ul><p>more</p></li><li><p>second</p></li></ol>"
    )


def test_a_heading_with_maths_has_readable_text_and_a_stable_anchor(read):
    heading = r"Choosing $\lambda$ when $p > n$"
    page = read(f"# {heading}!\n## {heading} \\val{{x}}", {"x": 3}).pages[0]
    assert page.title == "Choosing λ when p > n!"
    assert page.headings[0].html.count("<math>") == 2
    assert page.headings[0].text == "Choosing λ when p > n 3"
    assert page.headings[0].id.startswith("choosing-lambda-when-p-n")
    assert "3" not in page.headings[0].id


def test_raw_html_passes_through_with_its_values_and_images(read):
    source = '<div class="x">\n*a* \\val{n} $x$ <img src="i.png" alt="">\n</div>'
    source += "\n\n<style>\n\n$a$</style>"
    result = read({"pages/a.md": source, "i.png": ""}, {"n": 3})
    assert result.sketch() == "<div> *a* 3 ⟦x⟧ <img></div><style>  $a$</style>"
    assert list(result.pages[0].files) == ["i.png"]


def test_footnotes_are_numbered_in_the_order_of_their_marks(read):
    sketch = read("[^a]: Ay.\n[^b]: Bee.\n\n    More.\n\nOne[^b] two[^a] three[^b]").sketch()
    assert sketch == (
        "<p>One<sup><a>1</a></sup> two<sup><a>2</a></sup> three<sup><a>1</a></sup></p><section><ol>"
        "<li><p>Bee.</p><p>More. <a>↑</a></p></li><li><p>Ay. <a>↑</a></p></li></ol></section>"
    )


def test_macros_take_arguments_and_may_be_named_with_a_backslash(read):
    macros = {"norm": r"\lVert #1 \rVert", "\\R": r"\mathbb{R}"}
    assert read(r"$\norm{x} \in \R$", macros=macros).sketch() == "<p>⟦‖x‖ ∈ ℝ⟧</p>"


def test_a_bad_macro_is_reported_once(read):
    [problem] = read(r"$\R$ and $\R^2$", macros={"R": r"\mathbbb{R}"}).problems
    assert problem.startswith('book.toml:None: bad TeX in the macro "R"')


def test_a_label_typesets_maths_and_escapes_the_rest():
    assert inline("<b>*a*</b> $x$ $5") == "&lt;b&gt;*a*&lt;/b&gt; <math><mi>x</mi></math> $5"
    with pytest.raises(ValueError, match="lamda"):
        inline(r"$\lamda$")


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        (r"Go to $\lambda_{\min}$", "Go to λ_min"),
        (r"$\log \lambda$ <b>", "log λ <b>"),
        (r"$R^2$ of $\hat\beta_1$", "R² of β̂₁"),
        (r"$\frac{a+b}{\sqrt{n}}$", "(a + b)/√n"),
        (r"$\mymacro$", "mymacro"),
    ],
)
def test_plain_text_spells_maths_out(label, expected):
    assert plain(label) == expected
