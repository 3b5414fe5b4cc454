"""A column of words as indicators, with no word published that only a few rows hold."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lassobook.table.header import tidy

FEWEST_ROWS = 5  # Of a word that gets an indicator.
MOST_WORDS = 50
OTHER, MISSING = "(other)", "(missing)"


class Indicators(NamedTuple):
    columns: dict[str, NDArray[np.float64]]  # For each word but the baseline.
    baseline: str
    pooled: bool  # Whether any word was too rare to stand alone.


def indicators(cells: Sequence[str]) -> Indicators | None:
    """None if the words are too many or too rare to be categories, as names and notes are."""
    words = _respelt([tidy(cell) for cell in cells])
    counts = Counter(words)
    common = sorted(word for word, count in counts.items() if count >= FEWEST_ROWS)
    rare = len(words) - sum(counts[word] for word in common)
    if 2 * rare > len(words) or len(common) > MOST_WORDS:
        return None
    baseline, array = max(common, key=counts.__getitem__), np.array(words, object)
    columns = {word: (array == word) * 1.0 for word in common if word != baseline}
    if rare >= FEWEST_ROWS:  # Fewer count with the baseline.
        others = np.array([counts[word] < FEWEST_ROWS for word in words]) * 1.0
        columns[OTHER] = columns.get(OTHER, 0) + others
    return Indicators(columns, baseline, rare > 0)


def _respelt(words: list[str]) -> list[str]:
    """A rare "bonn." is the common "Bonn", but a common "aa" is not "AA"."""
    counts = Counter(words)
    usual = {word.casefold().rstrip("."): word for word, _ in reversed(counts.most_common())}
    return [w if counts[w] >= FEWEST_ROWS else usual[w.casefold().rstrip(".")] for w in words]
