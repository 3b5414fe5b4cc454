"""The names under which a reader's browser keeps replies.

Readers hold these keys, so a change to the recipe would lose their answers: see "The stored form"
in docs/readers.md. It reads what the author wrote, never the HTML, which any release may change.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

from lassobook.text.claims import NoFactsError
from lassobook.text.formulas import fact_and_format
from lassobook.text.galley import Galley
from lassobook.text.outline import Node
from lassobook.text.values import machine_value

_VALUE = re.compile(r"\\val\{([^{}]*)\}")
_UNSEEN = re.compile(r"\\(?:claim|label)\{(?:[^{}]|\{[^{}]*\})*\}")


def question_key(galley: Galley, kind: str, asked: Iterable[Node], answer: str) -> str:
    """The same for as long as a question asks the same, wherever in the book it stands."""

    def value(found: re.Match[str]) -> str:
        with suppress(ValueError, NoFactsError):  # Reported where the text is written out.
            return machine_value(*fact_and_format(galley, found[1]))
        return found[0]

    source = " ".join(node.text for root in asked for node in root.walk())
    words = _VALUE.sub(value, _UNSEEN.sub("", source)).split()
    key = sha256(" ".join([kind, *words, answer]).encode()).hexdigest()[:12]
    galley.book.keys_in_book[key] += 1
    return key if galley.book.keys_in_book[key] == 1 else f"{key}-{galley.book.keys_in_book[key]}"
