"""Which dollars hold maths, and which are money."""

import pytest


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"The product $A A^\top $ is square.", "The product ⟦AAᵀ⟧ is square."),
        (r"Take $ XY_1$, $a + b $ and $n $.", "Take ⟦XY₁⟧, ⟦a + b⟧ and ⟦n⟧."),
        (r"A 3$\times$3 grid, $\sim$10, $p<$0.05", "A 3⟦×⟧3 grid, ⟦∼⟧10, ⟦p &lt;⟧0.05"),
        (r"$1 \text{ if $w$ or $v$}$ for $5", "⟦1 if w or v⟧ for $5"),
        (r"$$1 \text{ if $w > 0$}$$", "⟦1 if w &gt; 0⟧"),
        (r"$$\text{$a$$b$}$$", "⟦ab⟧"),
        ("So\n\\begin{aligned} a &= b\n\\\\ &\n- c \\end{aligned}", "So ⟦a = b − c⟧"),
        (r"\begin{matrix} \begin{matrix} a \end{matrix} & b \end{matrix}", "⟦a b⟧"),
    ],
)
def test_what_can_only_be_maths_is_typeset(read, source, expected):
    assert read(source).sketch() == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    "source",
    [
        "From $5 to $10, or $5 + $6 = $11.",
        "It is $5 a day in US $, or $20 for plan_b in $.",
        "Set $MY_PATH and wait for the $ prompt.",
        "Pay $x or $y, or $2.",
        "Both $a=1 and $b=2 are variables.",
    ],
)
def test_money_and_shell_variables_stay_text(read, source):
    assert read(source).html() == f"<p>{source}</p>"


def test_computed_prices_stay_text(read):
    assert (
        read(r"$\val{a}-$10, or $\val{a} in $.", {"a": 5}).sketch() == "<p>$5-$10, or $5 in $.</p>"
    )
