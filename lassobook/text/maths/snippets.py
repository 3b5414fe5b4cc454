"""A short text outside the pages, such as a lab's label, in which only $maths$ is markup."""

import re
from collections.abc import Mapping

from markupsafe import Markup

from lassobook.text.maths.delimiters import INLINE_MATHS
from lassobook.text.maths.macros import freeze
from lassobook.text.maths.reusing import typeset
from lassobook.text.maths.spelling import spell_mathml
from lassobook.text.maths.tex import TexError
from lassobook.text.typography import curl

# These are slow to compile, and many builds need neither.
_LABEL_MATHS = rf"(?s)\\\$|{INLINE_MATHS}"
_NOT_WORDS = rf"{_LABEL_MATHS}|`[^`]+`"


def curl_label(text: str) -> str:
    return curl(text, _NOT_WORDS)


def inline(text: str, macros: Mapping[str, str] | None = None) -> Markup:
    """`text` with its $maths$ typeset and all else escaped. Raises ValueError on bad TeX."""
    text = curl_label(text)
    frozen, parts, end = freeze(macros or {}), [], 0
    for found in re.finditer(_LABEL_MATHS, text):
        formula = Markup(typeset(found[found.lastgroup], frozen).mathml) if found.lastgroup else "$"
        parts.append(text[end : found.start()])
        end = found.end()
        if found.lastgroup and text[end : end + 1] in set(",.:;?!)"):  # It must not wrap alone.
            formula = Markup('<span class="unbroken">{}{}</span>').format(formula, text[end])
            end += 1
        parts.append(formula)
    return Markup().join([*parts, text[end:]])


def plain(text: str, macros: Mapping[str, str] | None = None) -> str:
    r"""`text` with its maths in ordinary characters: "$\lambda_{\min}$" is "λ_min"."""

    def spell(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return "$"
        try:
            return spell_mathml(typeset(found[found.lastgroup], freeze(macros or {})).mathml)
        except TexError:
            return re.sub(r"[\\{}]", "", found[found.lastgroup])

    return re.sub(_LABEL_MATHS, spell, curl_label(text))
