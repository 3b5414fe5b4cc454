"""A worker takes up the fingerprint of the plan only if it has loaded the same code."""

import pytest

from lassobook.authors.labs import load_lab
from tests.labs import toy

BOOK = toy("return State(value=helper.SIZE)", "import helper\n") | {"helper.py": "SIZE = 1\n"}


@pytest.mark.parametrize("edited", [None, "helper.py", "helper/__init__.py"])
def test_code_that_changed_since_the_plan_has_another_fingerprint(make_book, edited):
    folder = make_book(BOOK)
    planned = load_lab(folder, "toy").inputs.code
    if edited:
        (folder / edited).parent.mkdir(exist_ok=True)
        (folder / edited).write_text("SIZE = 2\n")
    inputs = load_lab(folder, "toy").inputs
    inputs.take_up(planned)
    assert (inputs.code is planned) == (inputs.code.digest == planned.digest) == (edited is None)
