"""Split a long list of cases between the suite and the soaks, which CI runs too."""

import pytest


def soak_all_but(kept, cases):
    """The cases, for `parametrize`. The suite runs those that are kept; the rest are soaks."""
    assert set(kept) <= set(cases), f"no such cases: {set(kept) - set(cases)}"
    return [case if case in kept else _soak(case) for case in cases]


def _soak(case):
    return pytest.param(*case if isinstance(case, tuple) else [case], marks=pytest.mark.soak)
