"""Rules for formulas."""

import re

from lassobook.text.formulas import display_formula, inline_formula
from lassobook.text.maths import ENVIRONMENTS, INLINE_MATHS, delimiters
from lassobook.text.prose.lifting import Piece, Rule, Spot

_LABEL = r"(?:\s*\{\s*#(?P<label>[^\s{}]+)\s*\})?"
_ONLY_DISPLAYED = re.compile(r"\A\n|\\(?:label|tag|begin\{(?:align|eq|gather|split))|(?<![\\\d])%")


def _display(spot: Spot) -> Piece:
    label = f"\\label{{{spot.found['label']}}}" if spot.found["label"] else ""
    if re.match(r" *\([\w:.-]{3,}\)(?:\n|\Z)", spot.after(80)) and spot.found["tex"][-1] == "\n":
        spot.galley.report(
            spot.line + spot.found[0].count("\n"),
            r'"$$ (name)" is MyST. Write \label{name} inside the formula.',
        )
    tex = re.sub(r"\(\\#(eq:[\w-]+)\)", r"\\label{\1}", spot.found["tex"])  # bookdown's.
    return Piece(display_formula(spot.galley, label + tex, spot.line))


def _in_two_dollars(spot: Spot) -> Piece:
    """kramdown has no other mark for maths in a line."""
    tex, beside = spot.found["tex"], spot.before(1) + spot.after(1)
    is_display = not beside.strip("\n") or spot.found["label"] or _ONLY_DISPLAYED.search(tex)
    if is_display or not spot.galley.is_jekyll:
        return _display(spot)
    return Piece(inline_formula(spot.galley, tex, spot.line), kind="formula")


def _bracketed(spot: Spot) -> Piece | None:
    r"""`\[1\]` in a sentence is Markdown's escape of two brackets, not TeX's display."""
    alone = spot.before(1) in "\n" and spot.after(1) in "\n"
    return _display(spot) if alone or re.search(r"[\\^_=+<>\n]", spot.found["tex"]) else None


def _inline(spot: Spot) -> Piece | None:
    if re.search(r"\]\((?:\w+://|[\w./-]+\Z)[^\s)]*\Z", spot.before(300)):
        return None  # In an address, such as ".../Ridge_\(statistics\)".
    tex = spot.found[spot.found.lastgroup or 0]
    return Piece(inline_formula(spot.galley, tex, spot.line), kind="formula")


def _unclosed(spot: Spot) -> Piece:
    message = (
        f"this {spot.found[0]} has no partner. Open and close the formula, with only TeX inside."
    )
    spot.galley.report(spot.line, message)
    return Piece("?", end=len(spot.passage.text))


DISPLAY = Rule("$", delimiters.IN_DOLLARS + _LABEL, _in_two_dollars)
BRACKETED = Rule("\\", delimiters.IN_BRACKETS + _LABEL, _bracketed)
ENVIRONMENT = Rule("\\", delimiters.IN_ENVIRONMENT + _LABEL, _display)
DEFINITIONS = Rule("\\", delimiters.DEFINITIONS + _LABEL, _display)
INLINE = Rule("$\\", INLINE_MATHS, _inline)
UNCLOSED = Rule(
    "$\\", rf"^\$\$(?!\$)|(?<!\$)\$\$$|^\\\[$|\\(?:begin|end)\{{{ENVIRONMENTS}\}}", _unclosed
)
