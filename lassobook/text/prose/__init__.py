"""Running text: what is inside a paragraph, a heading or a cell of a table.

Code, maths, values and tags are lifted out by the rules of rules.py, so that Markdown cannot harm
them. Python-Markdown finds the emphasis and links in the rest, and writing.py joins the two.
"""

from functools import partial

from lassobook.text.galley import Galley
from lassobook.text.prose import emphasis
from lassobook.text.prose.lifting import Passage, lift
from lassobook.text.prose.recalling import recalled
from lassobook.text.prose.rules import RULES
from lassobook.text.prose.writing import write


def prose(galley: Galley, text: str, line: int, *, tags: bool = True, markdown: bool = True) -> str:
    """The HTML of `text`, which starts on `line`. Without `tags`, HTML in it is shown as text."""
    anew = partial(_prose, text=text, line=line, tags=tags, markdown=markdown)
    return recalled(galley, line, (text, tags, markdown), anew)


def _prose(galley: Galley, text: str, line: int, *, tags: bool, markdown: bool = True) -> str:
    passage = Passage(galley, text, line, tags, markdown, _prose)
    lifted, pieces = lift(passage, RULES)
    with galley.at(line):
        tokens = emphasis.parse(lifted, galley.notes.named_in(lifted)) if markdown else (lifted,)
        return write(passage, tokens, pieces)
    return "?"
