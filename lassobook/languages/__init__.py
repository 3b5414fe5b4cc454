"""The words that the engine shows to readers. `static/js/language.js` does the same in a browser.

They are English, except while a build is `speaking` the language of its book.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from markupsafe import Markup, escape

from lassobook.languages.catalogue import PLACEHOLDER, Catalogue, plural_form, shipped

_SPOKEN: ContextVar[Catalogue | None] = ContextVar("spoken", default=None)


@contextmanager
def speaking(words: Catalogue | None) -> Iterator[None]:
    """None is for what a program will read, such as an address, which is the same in any book."""
    token = _SPOKEN.set(words)
    try:
        yield
    finally:
        _SPOKEN.reset(token)


def spoken() -> Catalogue:
    return _SPOKEN.get() or shipped("en")


def say(key: str, /, **values: object) -> str:
    """A phrase as plain text. A value named `count` picks its plural form."""
    return _filled(_phrase(key, values), values)


def say_html(key: str, /, **values: object) -> Markup:
    """A phrase as HTML. Of its values, only Markup is left unescaped."""
    escaped = {name: v if isinstance(v, int) else escape(v) for name, v in values.items()}
    return Markup(_filled(str(escape(_phrase(key, values))), escaped))


def join_words(words: Sequence[str]) -> str:
    """As "a, b and c", which is HTML if any of them is Markup."""
    if len(words) < 2:
        return words[0] if words else say("none")
    as_html = any(isinstance(word, Markup) for word in words)
    comma = list_comma(words)
    # Spanish has "e" for "y" before the sound of i.
    key = "list_and_before_i" if re.match("(?i)h?[ií](?![aeo])", words[-1]) else "list_and"
    others = (escape(comma) if as_html else comma).join(words[:-1])
    return (say_html if as_html else say)(key, others=others, last=words[-1])


def list_comma(words: Sequence[str]) -> str:
    """What parts the items of a list. A comma would not do in "0,5, 1,5"."""
    has_decimals = any(re.search(r"\d,\d", word) for word in words)
    return say("list_comma_of_decimals" if has_decimals else "list_comma")


def _phrase(key: str, values: dict[str, object]) -> str:
    phrase = spoken()[key]
    if isinstance(phrase, dict):
        phrase = phrase.get(plural_form(phrase["language"], values["count"]), phrase["other"])
    return str(phrase)


def _filled(phrase: str, values: Mapping[str, object]) -> str:
    def value(found: re.Match[str]) -> str:
        if found[1] == "count":
            return f"{values['count']:,}".replace(",", spoken()["group_mark"])
        return str(values[found[1]])

    return PLACEHOLDER.sub(value, phrase)
