"""Typographic quotes, and words that keep their hyphen off the end of a line."""

import re

_ELEMENT = r"<(?P<element>code|kbd|samp|pre|math|script|style|textarea)\b.*?</(?P=element)>"
_TAG = r"""</?[a-z](?:"[^"]*"|'[^']*'|[^"'<>])*>"""
_HTML = re.compile(rf"{_ELEMENT}|(?P<unseen>{_TAG})", re.S | re.I)
_BEFORE_OPENING = re.compile(r"[\s(\[{=/–—“‘-]")
_ELISION = re.compile(r"\d\ds\b|(?:tis|twas|em|til)\b(?!')")
_COMPOUND = re.compile(rf"{_ELEMENT}|{_TAG}|(?P<word>[^\s<>]+)", re.S | re.I)


def curl(text: str, kept: re.Pattern[str] = _HTML) -> str:
    """`text` with curled quotes. What `kept` matches counts as a word, unless `unseen`."""
    if "'" not in text and '"' not in text:
        return text
    seen = kept.sub(lambda m: ("\0" if m.groupdict().get("unseen") else "x") * len(m[0]), text)
    return curl_as(text, seen)


def curl_as(text: str, seen: str) -> str:
    """`text` with the quotes curled that `seen`, which is as long, has too. It skips a "\\0"."""
    letters, before, quoting = list(text), " ", False
    for at, letter in enumerate(seen):
        if letter in "'\"":
            following = seen[at + 1 : at + 2]
            ends = not following.strip() or (before != " " and following in ".,;:!?)")
            opens = not ends and bool(_BEFORE_OPENING.match(before))
            if letter == "'":
                letter = "‘" if opens and not _ELISION.match(seen, at + 1) else "’"
            elif quoting or not before.isdigit():  # Otherwise it means inches.
                letter, quoting = "“" if opens else "”", opens
            letters[at] = letter
        if letter != "\0":
            before = letter
    return "".join(letters)


def keep_compounds(html: str) -> str:
    """For a title, where "cross-" at the end of a line would catch the eye."""

    def keep(found: re.Match[str]) -> str:
        is_compound = re.search(r"\w-\w", found["word"] or "")
        return f'<span class="compound">{found[0]}</span>' if is_compound else found[0]

    return _COMPOUND.sub(keep, html)
