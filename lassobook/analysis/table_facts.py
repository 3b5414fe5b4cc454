"""What was done to a study's table, for the page that has to say so."""

from typing import Any

from lassobook.table.words import FEWEST_ROWS, MOST_WORDS

from .printing import quoted
from .study import Study

MOST = 40  # Names in one sentence.


def table_facts(study: Study) -> dict[str, Any]:
    changes = study.changes
    left_out = {why.name.lower(): quoted(names, MOST) for why, names in changes.left_out.items()}
    return {
        "response": study.response,
        "rows": len(study.y),
        "predictors": len(study.names),
        "left_out": left_out,
        "without_response": changes.without_response,
        "incomplete": changes.incomplete,
        "filled": changes.filled,
        "gaps": quoted(changes.gaps, MOST),
        "words": quoted(list(changes.baselines), MOST),
        "baselines": quoted([f"{name}: {word}" for name, word in changes.baselines.items()], MOST),
        "pooled": quoted(changes.pooled, MOST),
        "units": quoted([f"{name}: {unit}" for name, unit in changes.units.items()], MOST),
        "fewest_rows": FEWEST_ROWS,
        "most_words": MOST_WORDS,
        "untouched": not (
            any(left_out.values())
            or changes.without_response
            or changes.gaps
            or changes.baselines
            or changes.units
        ),
    }
