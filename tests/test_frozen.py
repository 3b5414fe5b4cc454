import pickle
from dataclasses import KW_ONLY, FrozenInstanceError, field, replace

import pytest

from lassobook.frozen import frozen, mutable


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


@mutable
class Line:
    start: Point
    _: KW_ONLY
    more: list[Point] = field(default_factory=list)


def test_a_mutable_value_has_defaults_of_its_own():
    one, other = Line(Point(1)), Line(start=Point(1))
    assert one == other
    one.more += [Point(2)]
    assert (other.more, one) == ([], Line(Point(1), more=[Point(2)]))


@pytest.mark.parametrize("make", [Line, lambda: Line(Point(1), []), lambda: Point(1, z=2)])
def test_a_missing_or_stray_argument_is_refused(make):
    with pytest.raises(TypeError):
        make()
