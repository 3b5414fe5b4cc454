import numpy as np
from sklearn.datasets import load_diabetes

from tests.conftest import CHAPTER


def test_the_table_is_the_one_that_scikit_learn_distributes():
    table = np.genfromtxt(CHAPTER / "labs/diabetes/patients.csv", delimiter=",", names=True)
    study = load_diabetes(scaled=False)
    assert table.dtype.names == (*study.feature_names, "progression")
    assert np.array_equal(table.tolist(), np.column_stack([study.data, study.target]))
