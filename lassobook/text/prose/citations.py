"""Rules for citations: natbib's and biblatex's commands, and Pandoc's @name.

An @name with a prefix such as "fig-" is a cross-reference.
"""

import re
from dataclasses import replace

from lassobook.text.citing import Citation, Cited
from lassobook.text.galley import Mention
from lassobook.text.prose.commands import word_before
from lassobook.text.prose.lifting import Piece, Rule, Spot

_COMMANDS = {
    **dict.fromkeys(["cite", "citep", "parencite", "autocite", "smartcite"], "citep"),
    **dict.fromkeys(["footcite", "supercite", "citeyearpar"], "citep"),
    **dict.fromkeys(["citet", "textcite"], "citet"),
    **dict.fromkeys(["citealp", "citealt"], "citealp"),
    **dict.fromkeys(["fullcite", "bibentry"], "fullcite"),
    **{name: name for name in ("citeauthor", "citeyear", "citetitle", "nocite")},
}
_YEAR_ALONE = ("citeyear", "citeyearpar", "parencite*", "autocite*")
_PREFIXES = "fig|tbl|tab|eq|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|nte|tip|wrn|imp|cau"
_LABEL = re.compile(rf"(?i:{_PREFIXES})[-:]\w(?:[:.-]?\w)*")
_NAME = re.compile(
    r"(?<![^\W_])(?<![\\@])(?P<unnamed>(?<![^\s;\[])-)?@"
    r"(?:\{(?P<braced>[^{}\s]+)\}|(?P<key>\w(?:[:.#$%&+?<>~/-]?\w)*))"
)

_BRACKETS = r"\[((?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+)\]"
_ARGUMENTS = re.compile(rf"(?:{_BRACKETS})?(?:{_BRACKETS})?\{{([^{{}}]*)\}}", re.S)
# After a closing bracket, these make a link or a span. But "[@one][@two]" is two citations.
_LINK_FOLLOWS = r"[({]|\[(?![\^@]|-@)"
_LOCATOR = re.compile(rf"\s?(?!\[(?:\^|[^\[\];@]*+@)){_BRACKETS}(?!{_LINK_FOLLOWS})", re.S)
_IN_LINK = re.compile(r"[^\[\]]{0,300}\](?:\(|\[(?![\^@]|-@))")
_IN_ADDRESS = re.compile(r"(?:://|www\.|mailto:|\]\()[^\s)]*$")
_NOT_PROSE = re.compile(r"`[^`]*`|\$[^$]*\$|\\\w+\{[^{}]*\}|\\.|&#?\w+;|://\S+", re.S)

_TEX_SIGNS = {"~": "\u00a0", "--": "–", r"\S": "§", r"\ ": " ", r"\,": "\u202f"}
_LEAD_INS = {"see", "cf", "compare", "recall", "from", "in", "by"}


def _command(spot: Spot) -> Piece:
    name, end, works = spot.found["name"].lower(), spot.found.end(), list[Cited]()
    named = name + spot.found["star"] not in _YEAR_ALONE
    while group := _ARGUMENTS.match(spot.passage.text, end):
        before, after = group.group(1, 2) if group[2] is not None else ("", group[1] or "")
        cited = [Cited(key.strip(), named=named) for key in group[3].split(",") if key.strip()]
        if not cited:
            raise ValueError(f"name a work, as in \\{name}{{key}}.")
        cited[0] = replace(cited[0], before=_before(spot, before))
        cited[-1] = replace(cited[-1], after=_after(spot, f",{after}"))
        works, end = works + cited, group.end()
        if not spot.found["several"]:
            break
    if not works:
        raise ValueError(f'\\{name}{{ is never closed. End it with "}}".')
    return Piece(_cite(spot, _COMMANDS[name], works), end=end)


def _bare(spot: Spot) -> Piece | None:
    found, text = spot.found, spot.passage.text
    key, end = found["braced"] or found["key"], found.end()
    if found["key"] and key not in spot.galley.book.works:
        # A label ends at a slash, and an underscore may close emphasis.
        key = (label[0] if (label := _LABEL.match(key)) else key).rstrip("_")
        end = found.start("key") + len(key)
    is_known = key in spot.galley.book.works or found["braced"] or _is_label(spot, key)
    in_link = _IN_LINK.match(text, end) and not text.startswith("![")  # A caption may cite.
    if not is_known or in_link or _IN_ADDRESS.search(spot.before(300)):
        return None
    if _is_label(spot, key):
        return Piece(_refer(spot, "ref", key, word_before(spot)), end=end)
    works = [Cited(key)]
    if (locator := _LOCATOR.match(text, end)) and not _names_link(spot, locator[1]):
        works, end = [Cited(key, after=_after(spot, f",{locator[1]}"))], locator.end()
    return Piece(_cite(spot, "citet", works), end=end)


def _bracketed(spot: Spot) -> Piece | None:
    inside = spot.found[1]
    # Code and maths are masked, since they may hold an @ or a semicolon.
    masked = _NOT_PROSE.sub(lambda piece: "\0" * len(piece[0]), inside)
    names = list(_NAME.finditer(masked))
    if not names or "[" in masked[: names[0].start()] or _names_link(spot, inside):
        return None
    works, start = [], 0
    for name, following in zip(names, [*names[1:], None], strict=True):
        end = len(inside)
        if following:
            semicolon = masked.rfind(";", name.end(), following.start())
            end = semicolon if semicolon >= 0 else following.start()
        works.append(_item(spot, name, inside[start : name.start()], inside[name.end() : end]))
        start = end + inside.startswith(";", end)
    if any(cited.key for cited in works):
        return Piece(_cite(spot, "citep", works))
    return Piece(", ".join(cited.before + cited.after for cited in works))


def _item(spot: Spot, name: re.Match[str], before: str, after: str) -> Cited:
    key, word = name["braced"] or name["key"], before.strip(" \n.~\u00a0")
    after = _after(spot, after.rstrip().removesuffix(" and"))
    if not _is_label(spot, key):
        return Cited(key, _before(spot, before), after, named=not name["unnamed"])
    # As in Quarto, "[Thm @thm-x]" replaces the word that the reference would print.
    renamed = word.isalpha() and word[0].isupper() and word.lower() not in _LEAD_INS
    command = "number" if name["unnamed"] or renamed else "ref"
    html = _refer(spot, command, key, word.rpartition(" ")[2])
    return Cited("", _before(spot, before) + html, after)


def _is_label(spot: Spot, key: str) -> bool:
    return key not in spot.galley.book.works and bool(_LABEL.fullmatch(key))


def _names_link(spot: Spot, words: str) -> bool:
    return words.lower() in spot.galley.notes.addresses


def _refer(spot: Spot, command: str, key: str, word: str) -> str:
    return spot.galley.mention(Mention(command, key[0].lower() + key[1:], spot.line, word))


def _cite(spot: Spot, command: str, works: list[Cited]) -> str:
    return spot.galley.mention(Citation(command, "", spot.line, works=tuple(works)))


def _before(spot: Spot, words: str) -> str:
    html = _words(spot, words)
    return html and f"{html} "


def _after(spot: Spot, words: str) -> str:
    """A locator, such as "p. 3", is set off by a comma even if none was typed."""
    comma = re.match(r"\s*+(?:,|(?:\S++\s)?[^\s\d]*+\d)", words)
    html = _words(spot, re.sub(r"^\{(.*)\}$", r"\1", words.strip(", \n")))
    return html and (f", {html}" if comma else f" {html}")


def _words(spot: Spot, typed: str) -> str:
    signs = r"`[^`]*`|\$[^$]*\$|~|--|\\S(?![A-Za-z])|\\[ ,]"
    typed = re.sub(signs, lambda found: _TEX_SIGNS.get(found[0], found[0]), typed).strip()
    return typed and spot.prose(typed)


COMMAND = Rule(
    "\\", rf"\\(?i:(?P<name>{'|'.join(_COMMANDS)}))(?P<several>s?)(?P<star>\*?)(?=[\[{{])", _command
)
BRACKETED = Rule("[", rf"(?<!\^)(?=\[[^\[\]@]*+@){_BRACKETS}(?!{_LINK_FOLLOWS})", _bracketed)
BARE = Rule("@", _NAME.pattern, _bare)
