"""What the pages print with \\val{...}, and test with ::: when."""

from study import halves as _halves
from study import study as _study

from lassobook import analysis

table = analysis.table_facts(_study)
paths = analysis.path_facts(_study)
halves = analysis.halves_facts(_halves)
lists = analysis.list_facts(_study)
claims = analysis.claim_facts(_study)
