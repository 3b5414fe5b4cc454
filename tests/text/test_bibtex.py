"""references.bib, as reference managers save it."""

import re
import subprocess
import sys

import pytest

from lassobook.languages import speaking
from lassobook.languages.catalogue import shipped
from lassobook.text.maths import plain_html


@pytest.fixture
def cite(read):
    def cite(bib, page=r"\cite{k}", **others):
        return read({"pages/a.md": page, "references.bib": bib}, **others)

    return cite


def listed(result):
    """The entries as the reader sees them, with italics between stars."""
    items = re.findall(r'<li id="work-.*?>(.*)</li>', result.html())
    return [plain_html(re.sub("</?i>", "*", item)) for item in items]


def cited(result):
    return plain_html(result.html().partition("<section")[0])


@pytest.mark.parametrize(
    ("authors", "short", "full"),
    [
        ("van de Geer, Sara", "van de Geer", "Sara van de Geer"),
        ("Sara van de Geer", "van de Geer", "Sara van de Geer"),
        ("Van de Geer, Sara A", "Van de Geer", "Sara A Van de Geer"),
        (
            "family=Geer, given=Sara, prefix=van de, useprefix=true",
            "van de Geer",
            "Sara van de Geer",
        ),
        (
            r"B{\"u}hlmann, P. AND \v{S}imon Cand\`es",
            "Bühlmann and Candès",
            "P. Bühlmann and Šimon Candès",
        ),
        (
            r"{\'E}mile Mart{\'{\i}}n and Erd\H{o}s, P.",
            "Martín and Erdős",
            "Émile Martín and P. Erdős",
        ),
        ("Doe, Jr., John", "Doe", "John Doe Jr."),
        ("Doe Jr, John", "Doe", "John Doe Jr"),
        ("John Doe, Jr.", "Doe", "John Doe Jr."),
        ("Doe, John, III", "Doe", "John Doe III"),
        ("Ivanov, IV", "Ivanov", "IV Ivanov"),
        ("J.~R. O'Neil", "O’Neil", "J. R. O’Neil"),
        (
            "{Food and Drug Office, Inc.}",
            "Food and Drug Office, Inc.",
            "Food and Drug Office, Inc.",
        ),
        ("Doe, J. and others", "Doe et al.", "J. Doe et al."),
        ("A Doe and and B Roe", "Doe and Roe", "A Doe and B Roe"),
        ("J. Doe et al.", "Doe et al.", "J. Doe et al."),
        ("A Doe and\n   B Roe and C Poe", "Doe et al.", "A Doe, B Roe and C Poe"),
    ],
)
def test_a_name_keeps_its_parts(cite, authors, short, full):
    result = cite(f"@misc{{k, author = {{{authors}}}, title = {{T}}, year = 2020}}")
    assert (cited(result), listed(result)) == (f"({short} 2020)", [f"{full} (2020). T."])


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        (r"A {{Modern}} {G}auss--Markov ``law''---or not?", "A Modern Gauss–Markov “law”—or not?"),
        (r"The $\ell_1$ and {$\ell$}2 balls", "The ℓ₁ and ℓ2 balls."),
        (r"The \${\textbackslash}ell\_\{1\}\$ ball", "The ℓ₁ ball."),
        (r"The \ensuremath{\alpha} of \emph{E. coli} and {\it B}", "The α of *E. coli* and *B*."),
        (r"{\textless}i{\textgreater}P{\textless}/i{\textgreater} values", "*P* values."),
        (r"R\&D, Q&A, A \&amp; B: 5% of \$3 or \$4, #1", "R&D, Q&A, A & B: 5% of $3 or $4, #1."),
        (r"\pkg{glmnet} in {\LaTeX}{\noopsort{z}}", "glmnet in LaTeX."),
        ("<script>a</script> <i>b", "<script>a</script> <i>b."),
    ],
)
def test_a_title_is_typeset(cite, title, shown):
    result = cite(f"@misc{{k, author = {{Doe}}, title = {{{title}}}, year = 2020}}")
    assert listed(result) == [f"Doe (2020). {shown}"]
    assert ("<math" in result.html()) == bool(re.search("[ℓα]", shown))


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("article", "journal={J}, volume=5, number={2}, pages={1 - 9}", "T. *J*, 5(2), 1–9."),
        ("Article", 'JournalTitle="J", eid={e7}, month=Sept', "T. *J*, e7."),
        ("article", "journal={J}, note={To appear}", "T. *J*. To appear."),
        ("article", "journal={J}, note={Publisher: JSTOR}, file={C\\:\\a_b.pdf}", "T. *J*."),
        ("book", "subtitle={S}, edition={Second}, publisher={P}", "*T: S*. 2nd edition. P."),
        ("book", "editor={E Roe}, series={S}, volume=3", "*T*. Edited by E Roe, volume 3 of S."),
        ("inproceedings", "booktitle={B}, pages={1--9}, organization={O}", "T. In *B*, 1–9. O."),
        ("incollection", "booktitle={B}, editor={Roe, E}", "T. In *B*, edited by E Roe."),
        ("inbook", "chapter=3, publisher={P}", "*T*. Chapter 3. P."),
        ("phdthesis", "school={U}", "*T*. PhD thesis, U."),
        ("thesis", "type={mathesis}, institution={U}", "*T*. Master’s thesis, U."),
        ("techreport", "number={7}, institution={U}", "*T*. Technical report 7, U."),
        ("manual", "note={R package version 4.1}", "*T*. R package version 4.1."),
        (
            "software",
            "version={1.2}, url={www.example.org}",
            "T. Version 1.2. https://www.example.org",
        ),
        ("misc", r"howpublished={\url{https://example.org/~a_b}}", "T. https://example.org/~a_b"),
        (
            "online",
            r"url={https://example.org/a\_b?c=5\%25\&d}",
            "T. https://example.org/a_b?c=5%25&d",
        ),
        (
            "misc",
            r"doi={https://doi.org/10.1000/a{\_}b}, url={https://example.org}",
            "T. doi:10.1000/a_b",
        ),
        ("misc", "url={http://dx.doi.org/10.1000/a%2Fb}", "T. doi:10.1000/a/b"),
        (
            "misc",
            "eprint={2001.1}, archivePrefix={arXiv}",
            "T. arXiv:2001.1. https://arxiv.org/abs/2001.1",
        ),
        (
            "article",
            "journal={arXiv preprint arXiv:2001.1}",
            "T. *arXiv preprint arXiv:2001.1*. https://arxiv.org/abs/2001.1",
        ),
    ],
)
def test_each_kind_of_work_is_listed_with_its_source(cite, kind, fields, shown):
    bib = f"@{kind}{{k, author = {{Doe}}, title = {{T}}, date = {{2020-03-01}}, {fields},}}"
    assert listed(cite(bib)) == [f"Doe (2020). {shown}"]


@pytest.mark.parametrize(
    ("fields", "short", "full"),
    [
        (
            "editor={A Doe and B Roe}, year=2020",
            "Doe and Roe 2020",
            "A Doe and B Roe, eds. (2020). *T*.",
        ),
        ("organization={The Office}, year=2020", "The Office 2020", "The Office (2020). *T*."),
        ("year={March 2020}", "T 2020", "*T* (2020)."),
        ("author={Doe}", "Doe n.d.", "Doe (n.d.). *T*."),
        ("author={Doe}, pubstate={inpress}", "Doe in press", "Doe (in press). *T*."),
    ],
)
def test_a_work_may_lack_its_author_or_year(cite, fields, short, full):
    result = cite(f"@book{{k, title = {{T}}, {fields}}}")
    assert (cited(result), listed(result)) == (f"({short})", [full])


def test_abbreviations_crossrefs_and_comments_are_understood(cite):
    bib = """% Write to ann@example.org
        @Comment{jabref-meta: databaseType:bibtex;}
        @String{proc = "Proceedings of "} @string{ML = proc # {ML}}
        %@misc{DBLP:conf/ml/D&R+20, title = {Old}}
        @inproceedings{DBLP:conf/ml/D&R+20,
          author = {Doe},  % Check this.
          % title = {Older},
          title = {T}, crossref = {Whole}
        }
        @proceedings(whole, title = ml # " 7", editor = {Roe}, year = 2020, doi = {10.1000/all})
    """
    result = cite(bib, r"\cite{DBLP:conf/ml/D&R+20}")
    assert listed(result) == ["Doe (2020). T. In *Proceedings of ML 7*, edited by Roe."]
    anchor = re.search(r'href="#([\w:.-]+)"', result.html())[1]
    assert f'<li id="{anchor}">' in result.html()


def test_only_cited_works_are_listed_lettered_or_checked(read):
    entries = [("a", "Doe", 2020), ("b", "Doe", 2020), ("c", "Doe", 2020), ("d", "Doe", 2021)]
    entries += [("e", "Doe", 2021), ("f", "Éa", 2020), ("f", "Éa", 2020), ("g", "Fa", 2020)]
    bib = "@misc{broken, title = {Never closed,\n@misc{e, title = twice}\n" + "".join(
        f"@misc{{{key}, author = {{{name}}}, year = {year}, title = {{{key}}}}}\n"
        for key, name, year in entries
    )
    files = {
        "pages/a.md": "\\cite{g, f, c, d}\n\n::: references\n:::",
        "pages/b.md": "\\citet{b}",
        "references.bib": bib,
        "references.toml": '[t]\nauthors = ["Abe"]\nyear = 1999\ntitle = "On $\\\\ell_1$"',
    }
    result = read(files)
    assert listed(result) == [
        "Abe (1999). On ℓ₁.",
        "Doe (2020a). b.",
        "Doe (2020b). c.",
        "Doe (2021). d.",
        "Éa (2020). f.",
        "Fa (2020). g.",
    ]
    assert result.sketch(1) == "<p><a>Doe (2020a)</a></p>"


@pytest.mark.parametrize(
    ("field", "line", "message"),
    [
        ("note = {a}\n  journal = {J}", 5, "missing comma"),
        ("note = {a", 2, "never ends"),
        ("journal = jmlr", 4, 'unknown abbreviation "jmlr"'),
        (r"journal = {\apj}", 4, r"unknown command \apj"),
        (r"journal = {$\nosuch$}", 4, "bad TeX"),
        ("author = {A Doe, B Roe, C Poe}", 4, 'Put "and" between people'),
        ("doi = {none}", 4, "not a DOI"),
        ("url = {javascript:alert(1)}", 4, "https://"),
        ("crossref = {gone}", 4, 'no entry "gone"'),
        ("}\n@misc{k, title = {Other}", 5, "line 2 has this key too"),
    ],
)
def test_a_mistake_in_a_cited_entry_is_reported_once_at_its_line(cite, field, line, message):
    bib = f"\n@article{{k,\n  title = {{T}},\n  {field}\n}}\n@misc{{next, title = {{N}}}}"
    [problem] = cite(bib, r"\cite{k} \cite{k, next}").problems
    assert problem.startswith(f"references.bib:{line}: k: ")
    assert message in problem


def test_a_books_macro_spells_out_a_journal(cite):
    result = cite(r"@article{k, author = {Doe}, journal = {\apj}}", macros={"apj": "ApJ"})
    assert listed(result) == ["Doe (n.d.). *ApJ*."]


def test_a_work_is_listed_in_the_books_language(cite):
    bib = "@book{k, editor = {A Doe and B Roe}, title = {T}, edition = {4th ed.}, volume = 2}"
    with speaking(shipped("de")):
        result = cite(bib)
    assert cited(result) == "(Doe und Roe o. J.)"
    assert listed(result) == ["A Doe und B Roe, Hrsg. (o. J.). *T*. 4. Auflage, Band 2."]


def test_a_key_may_not_be_in_both_files(read):
    toml = '[k]\nauthors = ["Doe"]\nyear = 2020\ntitle = "T"'
    files = {"pages/a.md": r"\cite{k}", "references.bib": "@misc{k, title = {T}}"}
    [problem] = read(files | {"references.toml": toml}).problems
    assert problem.startswith("references.bib:1: k: references.toml has this key too.")


def test_a_file_of_another_name_or_encoding_is_named(read):
    [problem] = read({"pages/a.md": r"\cite{k}", "refs.bib": "@misc{k, title = {T}}"}).problems
    assert problem.endswith("Rename refs.bib to references.bib.")
    [problem] = read({"pages/a.md": r"\cite{k}", "references.bib": b"\n\xe9"}).problems
    assert problem == "references.bib:2: this is not UTF-8. Save it as UTF-8."


def test_a_book_that_cites_no_entry_loads_no_bibtex_library():
    code = "import sys, lassobook.text; sys.exit(bool({'pybtex', 'pylatexenc'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
