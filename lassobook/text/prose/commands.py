r"""Rules for our own commands, such as `\val{name}` and `\ref{label}`."""

import re
from difflib import get_close_matches
from html import escape

from lassobook.errors import unknown
from lassobook.formats import MINUS
from lassobook.languages import spoken
from lassobook.text.dialect.foreign import PHRASES
from lassobook.text.formulas import fact_and_format
from lassobook.text.galley import NONCHARACTERS, Definition, Mention
from lassobook.text.maths import plain_html
from lassobook.text.prose.lifting import NOTHING, Piece, Rule, Spot
from lassobook.text.values import format_value, machine_value

_MENTIONS = ("ref", "eqref", "pageref")
_COMMANDS = ("val", "claim", "label", "define", "term", "cite", "citep", "citet", *_MENTIONS)
BRACED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*+\})*+"
_WORD_BEFORE = re.compile(r"(?<![^\W\d_])([^\W\d_]+)\.?[\s~]$")
_REFERENCE = r"\\\w*ref\{[^{}]*\}"


def _command(*verbs: str) -> str:
    return rf"\\(?P<verb>{'|'.join(verbs)})\{{(?P<argument>{BRACED})\}}"


def _value(spot: Spot) -> Piece:
    value, spec = fact_and_format(spot.galley, spot.found["argument"])
    text = NONCHARACTERS.sub("", format_value(value, spec))
    in_address = NONCHARACTERS.sub("", machine_value(value, spec))
    return Piece(escape(text), in_address.replace(MINUS, "-").replace("+", "%2B"), "text")


def _claim(spot: Spot) -> Piece:
    with spot.galley.at(spot.line):
        spot.galley.facts.check(spot.found["argument"].replace("\n", " "))
    return NOTHING


def _term(spot: Spot) -> Piece:
    """The argument is a term's name, or "name: the words to print"."""
    galley, verb = spot.galley, spot.found["verb"]
    parts = re.split(r":\s", spot.found["argument"], maxsplit=1)
    written = [spot.prose(part, tags=False) for part in parts]
    name, html = plain_html(written[0]), written[-1]
    if not (name and html):
        raise ValueError(f"write \\{verb}{{name}}, or \\{verb}{{name: the words to print}}.")
    if verb == "term":
        return Piece(f'<a class="term"{galley.mention(Mention(verb, name, spot.line))}>{html}</a>')
    definition = Definition(galley.anchors.for_term("define", name), spot.line, name)
    galley.terms.defined.append(definition)
    return Piece(f'<dfn id="{definition.id}">{html}</dfn>')


def word_before(spot: Spot) -> str:
    """Such as "Figure", which a reference then need not repeat.

    A plural also names the later references of a list, as in "Figures 1, 2 and 3".
    """
    before, joins = spot.before(200), "|".join(map(re.escape, spoken()["between_references"]))
    listed = re.search(rf"(?:{_REFERENCE}(?:,?\s(?:{joins})\s|,\s|–))+$", before)
    if listed and (first := _WORD_BEFORE.search(before, 0, listed.start())):
        others = (w for key, words in spoken().items() if key.endswith("_also") for w in words)
        if first[1].endswith("s") or first[1].casefold() in map(str.casefold, others):
            return first[1]
    word = _WORD_BEFORE.search(before)
    return word[1] if word else ""


def _mention(spot: Spot) -> Piece:
    verb, key = spot.found["verb"], spot.found["argument"].strip()
    return Piece(spot.galley.mention(Mention(verb, key, spot.line, word_before(spot))))


def _mistaken(spot: Spot) -> None:
    verb = spot.found["verb"]
    if verb == "label":
        raise ValueError(
            "a \\label belongs in a displayed formula, a heading or a block's opening line."
        )
    if verb in _COMMANDS:
        raise ValueError(f'\\{verb}{{ is never closed. End it with "}}".')
    if verb not in PHRASES and get_close_matches(verb, _COMMANDS, cutoff=0.74):
        raise ValueError(unknown("command", f"\\{verb}", [f"\\{name}" for name in _COMMANDS]))


VALUE = Rule("\\", _command("val"), _value)
CLAIM = Rule("\\", _command("claim"), _claim)
TERM = Rule("\\", _command("define", "term"), _term)
MENTION = Rule("\\", _command(*_MENTIONS), _mention)
MISTAKEN = Rule("\\", rf"\\(?P<verb>[a-zA-Z]+)\{{(?:{BRACED}\}})?", _mistaken)
