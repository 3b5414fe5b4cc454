"""The diabetes study, with its random halves and columns of pure noise.

The data are from Efron, Hastie, Johnstone and Tibshirani (2004), "Least angle regression", as
distributed with scikit-learn. They are copied here because importing it takes longer than the lab.
"""

from pathlib import Path

import numpy as np

from lassobook.analysis import Halves, Study, penalty_cursor

MEASURED = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
REAL = len(MEASURED)

table = np.loadtxt(Path(__file__).with_name("patients.csv"), delimiter=",", skiprows=1)
X, y = table[:, :REAL], table[:, REAL]
study = Study(X, y, MEASURED, "progression", folds=np.arange(len(y)) % 5)
halves = Halves(study, 50, [0, 10, 20, 40], penalty_cursor(-4, 4.2, default=1))
