"""Most edits bring no new formula, and then the typesetter is not even imported."""

from lassobook.compute.calls import reused
from lassobook.text.maths.formula import Formula
from lassobook.text.maths.macros import Macros

_NO_MACROS = Macros()


@reused
def typeset(tex: str, macros: Macros = _NO_MACROS, display: bool = False) -> Formula:
    from lassobook.text.maths.typesetting import formula_of

    return formula_of(tex, macros, display)
