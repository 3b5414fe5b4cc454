"""Theorems, proofs, remarks and warnings."""

import pytest


def test_each_kind_of_statement_is_counted_by_itself_and_previewed(read):
    kinds = ["theorem", "lemma", "theorem Soft \\label{soft}", "definition", "corollary"]
    result = read("".join(f"::: {kind}\nSo.\n:::\n" for kind in kinds) + "See \\ref{soft}.")
    names = ["Theorem 1.1", "Lemma 1.1", "Theorem 1.2 Soft", "Definition 1.1", "Corollary 1.1"]
    blocks = "".join(f"<div><p>{name}</p><p>So.</p></div>" for name in names)
    assert result.sketch() == f"{blocks}<p>See <a>Theorem\u00a01.2</a>.</p>"
    assert "Soft" in result.html().partition('data-preview-of="label-soft"')[2]


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("", "Proof."),
        ("\\ref{t}", "Proof of <a>Theorem\u00a01.1</a>."),
        ("of \\ref{t}", "Proof of <a>Theorem\u00a01.1</a>."),
        ("Proof of Theorem \\ref{t}.", "Proof of Theorem <a>1.1</a>."),
        ("by induction", "Proof (by induction)."),
        ("Sketch of proof", "Sketch of proof."),
    ],
)
def test_a_proof_says_what_it_proves(read, title, heading):
    sketch = read(f"::: theorem \\label{{t}}\nSo.\n:::\n::: proof {title}\nClear.\n:::").sketch()
    assert sketch.endswith(f"<div><p>{heading}</p><p>Clear.</p></div>")


@pytest.mark.parametrize(
    ("text", "marks"), [("So.", 1), ("- So", 1), ("So. $\\square$", 0), ("So. ∎", 0)]
)
def test_a_proof_ends_with_one_mark(read, text, marks):
    assert read(f"::: proof\n{text}\n:::").html().count("end-mark") == marks


def test_latexs_qed_is_the_same_mark(read):
    assert read("::: proof\nSo. \\qed\n:::").html() == read("::: proof\nSo.\n:::").html()


def test_a_remark_has_a_number_only_if_it_has_a_label(read):
    sketch = read("::: remark\nA\n:::\n::: remark \\label{r}\nB\n:::").sketch()
    assert sketch == "<div><p>Remark</p><p>A</p></div><div><p>Remark 1.1</p><p>B</p></div>"


def test_a_warning_with_a_title_still_says_that_it_is_one(read):
    assert read("::: warning Scale\nA\n:::").sketch() == "<div><p>Warning Scale</p><p>A</p></div>"
