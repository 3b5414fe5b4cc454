"""Typographic quotes, and words that keep their hyphen off the end of a line."""

import re

from lassobook.languages import spoken

_ELEMENT = r"<(?P<element>code|kbd|samp|pre|math|script|style|textarea)\b.*?</(?P=element)>"
_TAG = r"""</?[a-z](?:"[^"]*"|'[^']*'|[^"'<>])*>"""
_HTML = re.compile(rf"{_ELEMENT}|(?P<unseen>{_TAG})", re.S | re.I)
_BEFORE_OPENING = re.compile(r"[\s(\[{=/–—“‘„«¿¡-]")
_ELISION = re.compile(r"\d\ds\b|(?:tis|twas|em|til)\b(?!')")
_COMPOUND = re.compile(rf"{_ELEMENT}|{_TAG}|(?P<word>[^\s<>]+)", re.S | re.I)


def curl(text: str, kept: re.Pattern[str] | str = _HTML) -> str:
    """`text` with curled quotes. What `kept` matches counts as a word, unless `unseen`."""
    if "'" not in text and '"' not in text:
        return text
    seen = re.sub(kept, lambda m: ("\0" if m.groupdict().get("unseen") else "x") * len(m[0]), text)
    return "".join(curl_as(text, seen))


def curl_as(text: str, seen: str) -> list[str]:
    """The letters of `text`, with each quote that `seen` has too as the language's own mark.

    `seen` is as long as `text`, and a "\\0" in it is skipped.
    """
    outer, inner = spoken()["quotes"], spoken()["inner_quotes"]
    letters, before, quoting, within = list(text), " ", False, False
    for at, letter in enumerate(seen):
        if letter in "'\"":
            following = seen[at + 1 : at + 2]
            ends = not following.strip() or (before != " " and following in ".,;:!?)")
            opens = not ends and bool(_BEFORE_OPENING.match(before))
            if letter == "'":
                letter = "‘" if opens and not _ELISION.match(seen, at + 1) else "’"
                closes = within and letter == "’" and not following.isalnum()
                letters[at] = inner[closes] if closes or letter == "‘" else letter
                within = letter == "‘" or (within and not closes)
            elif quoting or not before.isdigit():  # Otherwise it means inches.
                letter, quoting = "“" if opens else "”", opens
                letters[at] = outer[not opens]
        if letter != "\0":
            before = letter
    return letters


def dashes(text: str) -> str:
    """Pandoc's `--`, `---` and `...`. An address keeps its hyphens."""
    signs = {"--": "–", "---": "—", "...": "…"}
    return re.sub(r"(?:://|www\.)\S*|-{2,}|\.{3,}", lambda m: signs.get(m[0], m[0]), text)


def keep_compounds(html: str) -> str:
    """For a title, where "cross-" at the end of a line would catch the eye."""

    def keep(found: re.Match[str]) -> str:
        is_compound = re.search(r"\w-\w", found["word"] or "")
        return f'<span class="compound">{found[0]}</span>' if is_compound else found[0]

    return _COMPOUND.sub(keep, html)
