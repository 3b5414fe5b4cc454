import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from lassobook.frozen import frozen


@frozen
class Point:
    x: int
    y: int = 0


def test_a_frozen_value_cannot_change_and_is_known_by_its_fields():
    point = pickle.loads(pickle.dumps(Point(1)))
    with pytest.raises(FrozenInstanceError):
        point.y = 2
    assert {point, Point(1, 0), replace(point, y=2)} == {Point(1), Point(1, 2)}
    assert repr(point) == "Point(x=1, y=0)"
