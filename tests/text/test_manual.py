"""Every example in the docs on writing pages builds."""

import json
import re
import tomllib
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["maths.md", "writing-pages.md", "citing.md", "markdown.md", "figures.md"]
PAGES += ["glossary.md", "exercises.md"]
MANUAL = "".join((DOCS / name).read_text("utf-8") for name in PAGES)


def examples(language):
    fences = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", MANUAL, re.S | re.M)
    return [text for _, found, text in fences if found == language]


@pytest.mark.parametrize("example", examples("markdown"), ids=lambda text: text[:20])
def test_an_example_builds_and_leaves_no_syntax_on_the_page(read, example):
    macros, works = examples("toml")
    files = {
        "pages/01-example.md": example,
        "pages/03-lab.md": "## Try this\n::: lab paths\n:::",
        "images/my plot.png": "",
        "references.toml": works,
    }
    result = read(files, json.loads(*examples("json")), **tomllib.loads(macros))
    assert result.html()
    assert not re.search(r":::|[\\$\ufdd0-\ufdd5]|\]\(", result.html())
