"""TeX to MathML, and to plain text where markup cannot go.

math-core does the conversion. Before it, the `rewriter` expands macros and puts what math-core
lacks, or would get wrong, in terms that it knows. After it, `mends` suit the MathML to browsers.
"""

from lassobook.text.maths.delimiters import ENVIRONMENTS, INLINE_MATHS
from lassobook.text.maths.formula import Formula, Number, Row
from lassobook.text.maths.macros import Macros, freeze
from lassobook.text.maths.reusing import typeset
from lassobook.text.maths.snippets import curl_label, inline, plain
from lassobook.text.maths.spelling import plain_html, spell_formulas, spell_mathml
from lassobook.text.maths.tex import TexError

__all__ = [
    "ENVIRONMENTS",
    "INLINE_MATHS",
    "Formula",
    "Macros",
    "Number",
    "Row",
    "TexError",
    "curl_label",
    "freeze",
    "inline",
    "plain",
    "plain_html",
    "spell_formulas",
    "spell_mathml",
    "typeset",
]
