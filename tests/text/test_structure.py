"""Lists, quotations and tables keep the structure that stock markdown-it-py gives them."""

import random
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from lassobook.errors import Problems
from lassobook.text.body import render
from lassobook.text.claims import Facts
from lassobook.text.galley import Galley, Surroundings
from lassobook.text.outline import outline
from lassobook.text.page import Place

ORACLE = MarkdownIt("commonmark").enable("table")
INDENTS = ["", "", "", " ", "  ", "  ", "   ", "    ", "      ", "\t"]
MARKERS = ["", "", "- ", "- ", "* ", "+ ", "1. ", "2. ", "1) ", "10. ", "-   ", "-\t", "- - ", "> "]


def structure(html):
    html = re.sub(r'</?div[^>]*>| (?:scope|tabindex|role|aria-label|id)="[^"]*"', "", html)
    html = re.sub(r' (?:class="scroller code"|style="text-align:left"|/(?=>))', "", html)
    return re.findall(r"<[^>]+>|[^<\s]+", html.replace('style="text-align:', 'class="align-'))


def ours(source):
    book, place = (
        Surroundings(Path(), {}, (), Problems()),
        Place("a.md", "a.html", "", "", 1, (), None),
    )
    galley = Galley(book, Path("a.md"), place, (), Facts({}))
    return render(galley, outline(source.split("\n"), 1, 50, galley.report).children)


def table(rng):
    columns, edge = rng.randint(2, 4), rng.choice(["|", ""])
    ruler = [rng.choice(["---", ":--", "--:", ":-:"]) for _ in range(columns)]
    rows = [[f"c{r}{c}" for c in range(columns)] for r in range(rng.randint(1, 3))]
    rows.insert(1, ruler)
    if len(rows) > 2 and rng.random() < 0.3:
        rows[-1].pop()
    return [f"{edge} {' | '.join(row)} {edge}".strip() for row in rows]


def ragged_lists(rng):
    """Lines of any marker at any indent, as a careless author might leave them."""
    lines = [
        "" if rng.random() < 0.2 else f"{rng.choice(INDENTS)}{rng.choice(MARKERS)}w{number}"
        for number in range(rng.randint(2, 9))
    ]
    return "\n".join(lines)


def nested(rng, depth=0):
    """Paragraphs, tables and code inside lists inside lists, with or without blank lines."""
    lines = [f"w{rng.randrange(99)}"]
    for _ in range(rng.randint(0, 3)):
        lines += [""] * rng.randint(0, 1)
        kind = rng.choice(["text", "table", "code", "list", "list"] if depth < 3 else ["text"])
        if kind == "list":
            marker = rng.choice(["- ", "* ", "1. "])
            indent = " " * rng.choice([len(marker), 4])
            for _ in range(rng.randint(1, 3)):
                first, *rest = nested(rng, depth + 1)
                lines += [marker + first, *(indent + line if line else "" for line in rest)]
        elif kind == "table":
            lines += [*table(rng), ""]
        else:
            lines += ["```", "- code", "```"] if kind == "code" else ["text"]
    return lines


def oracle_strays(source):
    """By CommonMark a marker indented four spaces too far continues the paragraph above it.

    markdown-it-py sometimes starts code there instead, or continues a quotation.
    """
    tokens = ORACLE.parse(source)
    paragraph_ends = {token.map[1] for token in tokens if token.type == "paragraph_open"}
    code_starts = {token.map[0] for token in tokens if token.type == "code_block"}
    return bool(paragraph_ends & code_starts or re.search(r">.*\n(?:.+\n)*(?: {4,}|\t)>", source))


@pytest.mark.parametrize(
    ("generate", "count"), [(ragged_lists, 200), (lambda rng: "\n".join(nested(rng)), 60)]
)
def test_structure_matches_commonmark(generate, count):
    sources = [generate(random.Random(seed)) for seed in range(count)]
    comparable = [source for source in sources if not oracle_strays(source)]
    assert len(comparable) > 0.9 * count
    for source in comparable:
        assert structure(ours(source)) == structure(ORACLE.render(source)), source
