"""A formula says what its TeX says, or is refused at its line."""

import string
import unicodedata
from xml.etree.ElementTree import fromstring

import pytest

from lassobook.text.maths import TexError, plain, spell_mathml, typeset


def tree(tex, display=True):
    return fromstring(typeset(tex, display=display).mathml)


def text(element):
    return "".join(element.itertext()).replace("\u2061", "").replace("\u00a0", " ")


def cells(tex):
    return [[text(cell) for cell in row] for row in next(tree(tex).iter("mtable"))]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\widetilde{w}, w_1, \dotsc, w_n", "w̃, w₁, ..., w_n"),
        (r"w \mbox{ or } \mathbbm{1}", "w or 𝟙"),
        (r"1 \text{ if $w^2 > 0$, or 5\% of n_1}", "1 if w² > 0, or 5% of n_1"),
        (r"\text{Erd\H{o}s--R\'enyi} \texttt{ --help}", "Erdős–Rényi --help"),
        (r"\left< a \right> \big{(} \big. \not{=} \not\!\in", "⟨a⟩( ≠ ∉"),
        (r"\operatorname{erf^{-1}} x", "erf⁻¹ x"),
        (r"\begin{cases} \operatorname{W3j}(x) \end{cases}", "{W3j(x)"),
        (r"j^\rm{th} + \cfrac[l]{a}{b} + \sqrt[3]{x}", "j^th + a/b + ³√x"),
        (r"\binom{n}{k} \phantom{x}", "(n choose k)"),
        ("a % unseen }\n + 5% b", "a + 5%b"),
        (r"\def\f#1#2{#2#1} \def\g{12} \f ab^\g \frac\g\g", "ba¹²12/12"),
        (r"\newcommand{\n}[2][2]{|#2|_#1} \n{x} \n[1]{y}", "|x|₂|y|₁"),
        (r"\providecommand{\alpha}{A} \providecommand{\z}{Z} \alpha\z", "αZ"),
        (r"\let\old\hat \renewcommand{\hat}[1]{\old{#1}_0} \hat b", "b̂₀"),
        (r"\renewcommand{\ldots}{?} \dotsc\ldots", "...?"),
        (
            r"\DeclarePairedDelimiter\abs{\lvert}{\rvert} \abs{x} \abs*{y} \abs[\big]{z}",
            "|x||y||z|",
        ),
    ],
)
def test_everyday_tex_keeps_its_meaning(tex, expected):
    assert spell_mathml(typeset(tex, display=True).mathml) == expected


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{split} a & b \\ c & d \\ \end{split}",
        r"\begin{aligned}[t] a & b \\[2pt] c & d \end{aligned}",
        r"\begin{alignat*}{1} a & b \nonumber \\* c & d \end{alignat*}",
        r"\begin{eqnarray} a & b \\ c & d \end{eqnarray}",
        r"\begin{bmatrix} a & b \cr c & d \end{bmatrix}",
        r"\begin{pmatrix*}[r] a & b \\ c & d \end{pmatrix*}",
        r"\begin{smallmatrix} a & b \\ c & d \end{smallmatrix}",
        r"\begin{array}{@{}|*{2}{c}|} \hline a & b \\ c & d \\ \hline \end{array}",
        r"\begin{equation} a & b \\ c & d \end{equation}",
        r"\boxed{a & b \\ c & d}",
        r"\pmatrix{a & b \cr c & d}",
    ],
)
def test_every_table_has_its_rows_and_columns_and_prints_no_option(tex):
    assert cells(tex) == [["a", "b"], ["c", "d"]]


def test_a_bracket_that_is_no_length_begins_a_row():
    assert cells(r"\begin{aligned} [a] \\ [0, 1] \end{aligned}") == [["[a]"], ["[0,1]"]]


def test_an_array_has_the_columns_and_lines_that_it_asks_for():
    table = tree(r"\begin{array}{l|cr} 1&2&3 \\ \hline \multicolumn{2}{c}{4} & 5 \end{array}")
    boxes = list(table.iter("mtd"))
    assert [box.get("columnalign")[0] for box in boxes] == list("lcrcr")
    assert [text(box) for box in boxes if "right" in box.get("style", "")] == ["1"]
    assert [text(box) for box in boxes if "top" in box.get("style", "")] == ["4", "5"]
    assert boxes[3].get("columnspan") == "2"


@pytest.mark.parametrize(
    "operator", [r"\operatorname*{arg\,min}", r"\mathop{\mathbb{E}}", r"\varlimsup"]
)
def test_limits_go_under_an_operator_in_a_display_and_beside_it_in_a_line(operator):
    assert text(tree(operator + "_x y").find(".//munder")[1]) == "x"
    assert text(tree(operator + "_x y", display=False).find(".//msub")[1]) == "x"


@pytest.mark.parametrize(
    ("font", "style"),
    [("mathfrak", "FRAKTUR|BLACK-LETTER"), ("mathbb", "DOUBLE-STRUCK"), ("pmb", "BOLD ITALIC")],
)
def test_each_letter_of_an_alphabet_is_the_one_that_unicode_names(font, style):
    for letter in string.ascii_letters:
        shown = text(tree(f"\\{font}{{{letter}}}"))
        assert unicodedata.normalize("NFKC", shown) == letter
        assert any(name in unicodedata.name(shown) for name in style.split("|"))


def test_a_bold_symbol_is_bold_throughout():
    bold = tree(r"\boldsymbol{\beta + 1 \Sigma \mathcal{A} \mathrm{d}}")
    assert text(bold).replace("\ufe00", "") == "𝜷+𝟏𝚺𝓐𝐝"
    assert bold.find(".//mo").get("class") == "heavy"


@pytest.mark.parametrize(
    ("colour", "css"),
    [
        ("{red}", "#FF0000"),
        ("{indianred}", "indianred"),
        ("[HTML]{00ff00}", "#00ff00"),
        ("{blue!60}", "color-mix(in srgb,#0000FF 60%,#FFFFFF)"),
    ],
)
def test_a_colour_holds_only_for_its_argument(colour, css):
    [tinted] = tree(rf"a \textcolor{colour}{{b}} c").findall(".//*[@style]")
    assert (text(tinted), tinted.get("style")) == ("b", f"--tint:{css}")


@pytest.mark.parametrize(
    ("tex", "advice"),
    [
        (r"\lamda", r"define it with \newcommand"),
        (r"\oops", r'Unknown command "\frca"'),
        (r"\left( a \\ b \right)", r'Add "\right."'),
        (r"\begin{alinged} a \end{alinged}", 'Did you mean "aligned"?'),
        (r"\begin{aligned} a \end{align}", "Make them agree"),
        (r"\begin{array} a & b \end{array}", "needs its columns"),
        (r"\begin{align} \intertext{so} \end{align}", "End the display"),
        (r"\text{\alpha}", "between dollars"),
        (r"R & D", r"Write \& for the sign"),
        (r"\color{red;x} a", "is no colour"),
        (r"\hspace{wide}", "needs a length"),
        (r"\newcommand{\f}{#1}", r"\newcommand{\f}[1]{...}"),
        (r"\def\a{x\a\a} \a", "cannot use itself"),
        ("\x08eta", "U+0008"),
    ],
)
def test_what_cannot_be_typeset_is_refused_on_its_line_with_advice(tex, advice):
    with pytest.raises(TexError) as refusal:
        typeset("\\def\\oops{\n\\frca} \\text{é𝔼} \n" + tex + "\n + z", display=True)
    assert advice in str(refusal.value)
    assert refusal.value.lines == 2


@pytest.mark.parametrize("tex", ["{" * 999, r"\color{red}x" * 1500, r"\not" * 50_000], ids=len)
def test_a_formula_that_nests_without_reason_is_refused(tex):
    with pytest.raises(TexError, match="Split it"):
        typeset(tex)


def test_a_doubled_backslash_in_a_line_is_not_dropped():
    assert typeset(r"f \\circ \\{g\\}").mathml == typeset(r"f \circ \{g\}").mathml
    assert [text(row) for row in tree(r"a \\bc \\", display=False).iter("mtr")] == ["a", "bc"]


def test_a_bold_letter_without_its_dot_is_bold():
    assert [mi.get("class") for mi in tree(r"\hat{\mathbf{\imath}}").iter("mi")] == ["heavy"]


def test_a_star_may_be_escaped():
    assert typeset(r"x^\*").mathml == typeset("x^{*}").mathml


def test_plain_text_keeps_accents_primes_and_degrees():
    assert plain(r"$\vec{v}'$, $\dot{x}$, $\bar{y}$, $90^\circ$") == "v⃗′, ẋ, ȳ, 90°"
