"""Every way to type a citation, and Pandoc's way to type a reference."""

import pytest

from lassobook.text.maths import plain_html

BIB = """
@misc{doe2020, author = {Doe, J.}, year = 2020, title = {First}}
@misc{doe2020b, author = {Doe, J.}, year = 2020, title = {Second}}
@misc{team, author = {{Core Team}}, year = 2024, title = {Third}}
@misc{odd:a/b_c, author = {Roe, R.}, year = 2001, title = {Fourth}}
@misc{o'neil, author = {Poe, P.}, year = 2002, title = {Fifth}}
"""
LABELS = r"""
# Start \label{sec-start}
\nocite{doe2020, doe2020b}

## Why \label{sec-why}
$$x \label{eq-x}$$
::: theorem \label{thm-x}
So.
:::
::: figure \label{fig:x}
A
:::
"""


@pytest.fixture
def write(read):
    return lambda text: read({"pages/1-a.md": LABELS, "pages/2-b.md": text, "references.bib": BIB})


def seen(result):
    return plain_html(result.html(1).partition("<section")[0].partition("<template")[0])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@doe2020.", "Doe (2020a)."),
        (
            "(@team's, _@team_, **@team**: @odd:a/b_c?)",
            "(Core Team (2024)’s, Core Team (2024), Core Team (2024): Roe (2001)?)",
        ),
        ("@{o'neil} [@{o'neil}]", "Poe (2002) (Poe 2002)"),
        ("@doe2020 [p. 3] and", "Doe (2020a, p. 3) and"),
        ("@doe2020 [@team]", "Doe (2020a) (Core Team 2024)"),
        ("[@doe2020b, p. 3; @team]", "(Doe 2020b, p. 3; Core Team 2024)"),
        (
            "[see @doe2020, pp. 3--5; *also*\n@team and others]",
            "(see Doe 2020a, pp. 3–5; also Core Team 2024 and others)",
        ),
        ("[@doe2020 ch. 2] [@doe2020, @team]", "(Doe 2020a, ch. 2) (Doe 2020a; Core Team 2024)"),
        ("[@doe2020, for $a; b[1]$]", "(Doe 2020a, for a;b[1])"),
        ("Doe [-@doe2020; -@doe2020b, {ii, A}]", "Doe (2020a; 2020b, ii, A)"),
        ("[@team][@doe2020]", "(Core Team 2024)(Doe 2020a)"),
        (r"\cite[Thm 2]{doe2020}", "(Doe 2020a, Thm 2)"),
        (r"\citep[see][p.~3]{doe2020, team}", "(see Doe 2020a; Core Team 2024, p. 3)"),
        (r"\parencite[e.g.,][]{team} \autocite*{team}", "(e.g., Core Team 2024) (2024)"),
        (
            r"\citet[\S 2]{doe2020} \Textcite{team,doe2020}",
            "Doe (2020a, § 2) Core Team (2024), Doe (2020a)",
        ),
        (r"\citeauthor{team} \citeyear{team} \citeyearpar{team}", "Core Team 2024 (2024)"),
        (r"(\citealp{team}, in \citetitle{team})", "(Core Team 2024, in Third)"),
        (r"\parencites[1]{team}[2]{doe2020}", "(Core Team 2024, 1; Doe 2020a, 2)"),
        (r"\fullcite{team}.", "Core Team (2024). Third."),
        (
            r"\cite{team}[1] \cite[\ref{thm-x}]{team}",
            "(Core Team 2024)[1] (Core Team 2024, Theorem 1.1)",
        ),
        ("@thm-x, @Eq-x, @fig:x and @sec-why.", "Theorem 1.1, Equation 1.1, Figure 1.1 and Why."),
        ("Theorem @thm-x, ([-@eq-x]), [Thm. @thm-x]", "Theorem 1.1, (1.1), Thm. 1.1"),
        ("[@thm-x; @eq-x] [see @thm-x]", "Theorem 1.1, Equation 1.1 see Theorem 1.1"),
        ("@thm-x–@thm-x [sic]", "Theorem 1.1–Theorem 1.1 [sic]"),
        ("[Chapter @sec-start], [-@sec-start], @sec-start", "Chapter 1, 1, Start"),
        ("[@team; @thm-x]", "(Core Team 2024; Theorem 1.1)"),
    ],
)
def test_a_citation_or_reference_reads_as_its_author_expects(write, text, shown):
    assert seen(write(text)) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@nobody, @teams and X @ y", None),
        ("ann@team and [ann@example.org]", None),
        ("https://example.org/@team", None),
        ("[use `@property`] \\@team [\\@nobody]", "[use @property] @team [@nobody]"),
        (
            "[@nobody](https://example.org/@team) [ask @team](https://example.org)",
            "@nobody ask @team",
        ),
        (
            "[@nobody][x] [@some]\n\n[x]: https://example.org\n[@some]: https://example.org",
            "@nobody @some",
        ),
    ],
)
def test_other_uses_of_the_at_sign_stay_text(write, text, shown):
    result = write(text)
    assert seen(result) == (shown or text)
    assert "citation" not in result.html(1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[@teem]", 'unknown work "teem". Did you mean "team"?'),
        ("@{teem}", 'unknown work "teem"'),
        (r"\citep[p. 3]{team, teem}", 'unknown work "teem"'),
        ("@thm-y", 'unknown label "thm-y". Did you mean "thm-x"?'),
        (r"\cite{thm-x}", r"is a label, not a work. Write \ref{thm-x}."),
        (r"\cite{}", "name a work"),
        (r"\cite{team", "never closed"),
    ],
)
def test_a_faulty_citation_is_reported_at_its_line(write, text, message):
    [problem] = write(f"First line,\nand {text}").problems
    assert problem.startswith("2-b.md:2: ")
    assert message in problem


def test_nocite_lists_works_and_prints_nothing(write):
    result = write(r"All\nocite{*}.")
    assert (seen(result), result.html(1).count("<li")) == ("All.", 5)


def test_a_title_that_names_a_theorem_is_spelt_out_in_a_reference(write):
    result = write("\\ref{p}\n\n::: proof of @thm-x \\label{p}\nSo.\n:::")
    assert seen(result).startswith("Proof of Theorem 1.1 Proof of")
