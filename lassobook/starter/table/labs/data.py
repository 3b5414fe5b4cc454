from study import study

from lassobook.analysis import paths_lab

lab = paths_lab(study)
