from study import study

from lassobook.analysis import intervals_lab

lab = intervals_lab(study)
