"""The catalogues agree with each other and with the code, and a book's own words are checked."""

import re

import pytest

from lassobook.errors import ContentError
from lassobook.files import PACKAGE
from lassobook.formats import show
from lassobook.languages import join_words, say, speaking
from lassobook.languages.catalogue import LANGUAGES, PLACEHOLDER, read_catalogue, shipped
from lassobook.text.typography import curl

SOURCES = {
    file: file.read_text(encoding="utf-8")
    for suffix in ("py", "js", "html", "css")
    for file in PACKAGE.rglob(f"*.{suffix}")
}


@pytest.fixture
def words(tmp_path):
    def words(tag, text):
        (tmp_path / "words.toml").write_text(text, encoding="utf-8")
        return read_catalogue(tmp_path, tag)

    return words


def shape(word):
    if isinstance(word, dict):
        return {form: shape(phrase) for form, phrase in word.items()}
    return "list" if isinstance(word, list) else sorted(PLACEHOLDER.findall(word))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_keys_and_placeholders_of_english(language, words):
    assert shape(dict(shipped(language))) == shape(dict(shipped("en")))
    text = (PACKAGE / "languages" / f"{language}.toml").read_text(encoding="utf-8")
    assert words("pl", text).keys() == shipped("en").keys()


def test_every_word_is_used_and_every_word_used_is_there():
    code = "\n".join(SOURCES.values())
    said = set(
        re.findall(r"""(?:(?<![.\w])say(?:_html)?\(\s*["']|--say-)([a-z_0-9]+)["')]""", code)
    )
    assert said - shipped("en").keys() == set()
    named = set(re.findall(r"""(?:["']|--say-)(\w+)(?=["')])""", code))
    assert {key.removesuffix("_also") for key in shipped("en")} - named == set()


def test_no_script_has_a_sentence_of_its_own():
    """It would be missed by a reader of the page, if only a rare failure shows it."""
    scripts = [text for file, text in SOURCES.items() if file.parent.name == "js"]
    code = re.sub(r"/\*.*?\*/|//[^\n]*|Error\([^\n]*", "", "\n".join(scripts), flags=re.S)
    assert re.findall(r"""["`][A-Z][a-z]+(?:[ ,:][^"`\n]*|[.…])["`]""", code) == []


@pytest.mark.parametrize(
    ("tag", "value", "spec", "text"),
    [
        ("de", -1234.5, ",.2f", "−1.234,50"),
        ("de-AT", 0.456, ".1%", "45,6\u00a0%"),
        ("de-CH", 12345.678, ",.2f", "12’345.68"),
        ("es-mx", 12345.678, ",.2f", "12,345.68"),
        ("es-ZZ", 12345.678, ",.2f", "12.345,68"),
        ("DE", 0.0000123, ".2g", "1,2e−05"),
        ("de", 0.001, ".2f!", "<0,005"),
        ("de", "2024-03-01", "", "01.03.2024"),
        ("de", True, "", "ja"),
        ("es", 0, "fila|filas", "0 filas"),
        ("fr-CA", 0, "pli|plis", "0 pli"),
        ("fr", 1234567, ",d", "1\u202f234\u202f567"),
        ("it", 1234.5, ",.1f", "1,234.5"),
        ("en", "2024-03-01T10:30", "", "2024-03-01T10:30"),
    ],
)
def test_a_value_is_written_as_the_language_writes_it(words, tag, value, spec, text):
    with speaking(words(tag, "")):
        assert show(value, spec) == text


@pytest.mark.parametrize(
    ("tag", "items", "text"),
    [
        ("de", "Fläche Lage Zimmer", "Fläche, Lage und Zimmer"),
        ("de", "1 1,5 2", "1; 1,5 und 2"),
        ("es", "edad ingresos", "edad e ingresos"),
        ("es", "agua hielo", "agua y hielo"),
    ],
)
def test_a_list_is_joined_without_ambiguity(words, tag, items, text):
    with speaking(words(tag, "")):
        assert join_words(items.split()) == text


@pytest.mark.parametrize(
    ("tag", "text"),
    [("de", "„So geht’s, ‚oder‘?“"), ("fr", "«\u202fSo geht’s, “oder”?\u202f»")],
)
def test_quotes_are_the_languages_and_an_apostrophe_stays_one(words, tag, text):
    with speaking(words(tag, "")):
        assert curl("\"So geht's, 'oder'?\"") == text


def test_a_language_that_does_not_ship_has_its_own_plurals_and_else_english_words(words):
    own = 'minutes = { one = "minuta", few = "{count} minuty", other = "{count} minut" }'
    with speaking(words("pl", own)):
        said = [say("minutes", count=count) for count in (1, 2, 5, 22)]
        assert said == ["minuta", "2 minuty", "5 minut", "22 minuty"]
        assert say("result_count", count=22) == "22 results"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('contnets = "x"', 'Did you mean "contents"'),
        ('part = "Teil {nummer}"', "no placeholder {nummer}. It takes {number}"),
        ('part = "Teil {number.real}"', "no placeholder"),
        ('part = "Teil"', "needs the placeholder {number}"),
        ("part = 3", "text in quotes"),
        ('minutes = { one = "x" }', '"other"'),
        ('months = ["Jänner"]', "a list of 12"),
        ('quotes = ["<<", ">>"]', "quotation marks"),
        ('decimal_mark = "."', "the same"),
        ('decimal_mark = "x"', "must be one of"),
        ("[words]", "under no heading"),
    ],
)
def test_a_mistake_in_a_books_words_has_its_line(words, line, message):
    with pytest.raises(ContentError, match=rf"words\.toml:2: .*{re.escape(message)}"):
        words("de", f'next = "Vor"\n{line}')
