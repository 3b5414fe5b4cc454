"""A catalogue: the words of a language that ships, under those of a book's words.toml."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lassobook.errors import Problems, unknown
from lassobook.files import line_of, read_toml

WORDS = "words.toml"
LANGUAGES = ("en", "de", "es", "fr")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_FORMS = ("zero", "one", "two", "few", "many", "other")
_MARKS = {
    "decimal_mark": (".", ","),
    "group_mark": (",", ".", "'", "’", " ", "\u00a0", "\u2009", "\u202f", ""),
}
_IN_ORDER = ("quotes", "months", "days", "halves_of_day")  # Lists whose keys end so.

# A phrase, a list of words, or a table of plural forms with the "language" whose rule picks one.
Catalogue = Mapping[str, Any]


@cache
def shipped(language: str) -> Catalogue:
    text = Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8")
    return _with_rules({"language": language} | tomllib.loads(text), language)


def read_catalogue(folder: Path, tag: str) -> Catalogue:
    """Raises ContentError with every mistake in the book's words.toml."""
    language, _, region = tag.lower().partition("-")
    base, file = shipped(language if language in LANGUAGES else "en"), folder / WORDS
    if region and base["decimal_mark"] == ",":
        base = {**base, **_marks_of_region(f"{language}_{region.partition('-')[0].upper()}")}
    if not file.exists():
        return base
    (own, text), problems = read_toml(file), Problems()
    for key, value in own.items():
        if fault := _fault(key, value, base):
            problems.add(file, line_of((key,), text), fault)
    words = {**base, **own}
    if words["decimal_mark"] == words["group_mark"]:
        line = line_of(("group_mark" if "group_mark" in own else "decimal_mark",), text)
        problems.add(file, line, "decimal_mark and group_mark are the same. Set both.")
    problems.check()
    if "list_and" in own:
        own.setdefault("list_and_before_i", own["list_and"])
    if words["decimal_mark"] == "," and words["list_comma_of_decimals"].strip() == ",":
        own["list_comma_of_decimals"] = "; "
    return {**base, **_with_rules(own, language)}


def _marks_of_region(name: str) -> dict[str, str]:
    """Mexico, Switzerland and others have a decimal point, though their language has a comma."""
    from babel import localedata, numbers

    if not localedata.exists(name) or numbers.get_decimal_symbol(name) != ".":
        return {}
    return {"decimal_mark": ".", "group_mark": numbers.get_group_symbol(name).replace("'", "’")}


def plural_form(language: str, count: Any) -> str:
    if language in LANGUAGES:  # Their rules are short, and Babel is slow to import.
        return "one" if (abs(count) < 2 if language == "fr" else count == 1) else "other"
    import babel

    try:
        return babel.Locale.parse(language).plural_form(count)
    except babel.UnknownLocaleError:
        return plural_form("en", count)


def _with_rules(words: Catalogue, language: str) -> Catalogue:
    return {k: v | {"language": language} if isinstance(v, dict) else v for k, v in words.items()}


def _fault(key: str, value: Any, base: Catalogue) -> str | None:
    if key not in base or key == "language":
        advice = " Write each word at the top level, under no heading." * isinstance(value, dict)
        return unknown("word", key, base.keys() - {"language"}) + advice
    if key in _MARKS and value not in _MARKS[key]:
        return f"{key} must be one of {', '.join(map(repr, _MARKS[key]))}."
    if isinstance(model := base[key], list):
        size = f"{len(model)} " if key.endswith(_IN_ORDER) else ""
        is_list = isinstance(value, list) and all(_is_text(word) and word for word in value)
        if is_list and key.endswith("quotes") and re.search(r"[<>&$\\{}]", "".join(value)):
            return f"{key} must be quotation marks, such as « and »."
        if is_list and not (size and len(value) != len(model)):
            return None
        return f"{key} must be a list of {size}texts in quotes."
    wanted = set(PLACEHOLDER.findall(model["other"] if isinstance(model, dict) else model))
    forms = value if isinstance(value, dict) and "count" in wanted else {"other": value}
    if "other" not in forms or not forms.keys() <= set(_FORMS):
        return f'{key} needs the form "other", and may have {", ".join(_FORMS[:-1])}.'
    faults = (_phrase_fault(key, form, phrase, wanted) for form, phrase in forms.items())
    return next(filter(None, faults), None)


def _phrase_fault(key: str, form: str, phrase: Any, wanted: set[str]) -> str | None:
    if not _is_text(phrase):
        return f"{key} must be one line of text in quotes."
    given = set(PLACEHOLDER.findall(phrase))
    if stray := given - wanted:
        takes = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
        return f"{key} has no placeholder {{{min(stray)}}}. It takes {takes}."
    if lacking := wanted - given - ({"count"} if form != "other" else set()):
        return f"{key} needs the placeholder {{{min(lacking)}}}."
    return None


def _is_text(value: Any) -> bool:
    """Pages keep noncharacters for themselves."""
    return isinstance(value, str) and not re.search("[\0-\x1f\ufdd0-\ufdef]", value)
