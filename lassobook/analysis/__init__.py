"""The Lasso on a table whose truth nobody knows: ready-made labs, and the facts for their pages."""

from lassobook.analysis.facts import claim_facts, halves_facts, list_facts, path_facts
from lassobook.analysis.halves import Halves
from lassobook.analysis.labs import halves_lab, intervals_lab, lists_lab, paths_lab
from lassobook.analysis.penalties import penalty_cursor
from lassobook.analysis.study import Study, read_study
from lassobook.analysis.table_facts import table_facts

__all__ = [
    "Halves",
    "Study",
    "claim_facts",
    "halves_facts",
    "halves_lab",
    "intervals_lab",
    "list_facts",
    "lists_lab",
    "path_facts",
    "paths_lab",
    "penalty_cursor",
    "read_study",
    "table_facts",
]
