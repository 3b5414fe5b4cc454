"""Values that are stored as they are."""

import math
from collections.abc import Sized
from datetime import date
from decimal import Decimal

import numpy as np

from lassobook.errors import BadState
from lassobook.formats import date_in_words
from lassobook.lab.state import array

# Small enough that JavaScript holds the difference of any two, doubled, exactly.
LARGEST_WHOLE = 10**15 - 1


def plain(value: object) -> object:
    """One value as JSON holds it."""
    if isinstance(value, float):  # numpy's doubles too.
        value = float(value)
    elif isinstance(value, np.generic | np.ndarray) and value.ndim == 0:  # As np.where gives.
        if isinstance(value, np.ma.MaskedArray) and value.mask:
            return None
        value = date_in_words(value) if value.dtype.kind == "M" else array(value).item()
    if isinstance(value, float):
        if not math.isfinite(value):
            raise BadState(f"is {value}; use None to say that a value is not available")
    elif isinstance(value, int) and abs(value) > LARGEST_WHOLE:
        return {"whole": str(Decimal(value))}
    elif isinstance(value, date):
        return date_in_words(value)
    elif not (value is None or isinstance(value, int | str)):
        advice = "a value is a number, a boolean, words, a date or None"
        advice = "a list or array belongs in a Table" if isinstance(value, Sized) else advice
        raise BadState(f"is a {type(value).__name__}; {advice}")
    return value


def finite(largest: float) -> float:
    """Check the largest size in an array."""
    if not math.isfinite(largest):
        raise BadState(
            f"holds {largest}. A plain column of a Table may have values that are not available: "
            "None in a list, or those masked by np.ma.masked_invalid(column)"
        )
    return largest
