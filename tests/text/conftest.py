"""A book declared as file name → text, read by the text stage alone."""

import itertools
import re
from dataclasses import dataclass
from html import escape

import pytest

from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.text import read_pages
from lassobook.text.maths import plain_html


@dataclass
class Result:
    pages: list
    problems: list[str]

    def html(self, index=0):
        assert self.problems == []
        return str(self.pages[index].html(lambda lab: f"<lab {lab.id}>{lab.caption}</lab>"))

    def sketch(self, index=0):
        """The HTML without attributes, previews or spans, and with each formula as ⟦its text⟧."""
        html = re.sub(r"<template data-preview-of.*</template>", "", self.html(index), flags=re.S)
        html = re.sub(r"<math.*?</math>", lambda m: f"⟦{escape(plain_html(m[0]))}⟧", html)
        html = re.sub(r"</?span[^>]*>|(?<=>)\n(?=<)|\n(?=<[uo]l)", "", html)
        return re.sub(r"<(\w+) [^>]*>", r"<\1>", html).strip().replace("\n", " ")


@pytest.fixture
def read(tmp_path):
    counter = itertools.count()

    def read(files, facts=(), **settings):
        folder = tmp_path.resolve() / str(next(counter)) / "mon livre é"
        for name, content in (
            {"pages/01-a.md": files} if isinstance(files, str) else files
        ).items():
            file = folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            if hasattr(content, "resolve"):
                file.symlink_to(content)
            else:
                file.write_bytes(content if isinstance(content, bytes) else content.encode())
        problems = Problems()
        facts = None if facts is None else dict(facts)
        pages = read_pages(Book(folder, "Book", **settings), facts, problems)
        found = [f"{p.file.name}:{p.line}: {p.message}" for p in dict.fromkeys(problems.found)]
        return Result([*pages.values()], found)

    return read
