from study import halves

from lassobook.analysis import halves_lab

lab = halves_lab(halves)
