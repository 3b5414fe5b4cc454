import re
import sys

import pytest

from lassobook.compute import patterns
from lassobook.config import Book

LONG = "|".join(f"word{n}" for n in range(30))
CASES = [
    (rf"(?P<word>{LONG})\s(\d+)", 0, "a word12 345"),
    (rf"(?P<word>{LONG})\s(\d+)", re.I, "a WORD12 345"),
    (rb"(?P<bytes>\xff+)", 0, b"a\xff"),
    (r"(?<=\s)(?P<greek>[α-ω\U0001d400]++)", 0, "a λμ\U0001d400"),
]


def matches(book):
    re.purge()
    with patterns.keeping_patterns(book):
        found = [re.search(pattern, text, flags) for pattern, flags, text in CASES]
    return [(each.re, each.regs, each.groupdict(), each.lastgroup) for each in found]


def test_kept_patterns_match_as_fresh_ones_until_python_changes(tmp_path, monkeypatch):
    fresh = matches(book := Book(tmp_path / "content", "T"))
    monkeypatch.setattr(patterns, "_translate", None)
    assert matches(book) == fresh
    monkeypatch.setattr(sys, "version", "another")
    with pytest.raises(TypeError, match="not callable"):
        matches(book)


def test_a_bad_pattern_and_a_compiled_one_are_treated_as_ever(tmp_path):
    with patterns.keeping_patterns(Book(tmp_path / "content", "T")):
        assert re.compile(compiled := re.compile("kept+")) is compiled
        with pytest.raises(re.error):
            re.compile("(")
