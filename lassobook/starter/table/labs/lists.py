from study import study

from lassobook.analysis import lists_lab

lab = lists_lab(study)
