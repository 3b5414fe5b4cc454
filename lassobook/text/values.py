"""A fact as words in a sentence."""

import math
from typing import Any

from lassobook.formats import MINUS, local_date, show
from lassobook.languages import join_words, say, speaking


def format_value(value: Any, spec: str = "") -> str:
    """Raises ValueError if the format does not fit the value."""
    if isinstance(value, list | tuple):
        return join_words([format_value(item, spec) for item in value])
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", "∞").replace("-", MINUS)
    try:
        if isinstance(value, str):
            return format(local_date(value), spec)
        return show(value, spec, say("not_available"))
    except ValueError:
        raise ValueError(
            f'the format "{spec}" does not fit {value!r}. Use one such as .2f, .0% or .3g.'
        ) from None


def machine_value(value: Any, spec: str = "") -> str:
    """For an address, an option or a key, which is the same in every language."""
    with speaking(None):
        return format_value(value, spec)
