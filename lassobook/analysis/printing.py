"""Formats that suit a table's own units, whether they are nanograms or billions."""

from collections.abc import Sequence
from math import floor, log10
from typing import Any

from lassobook.formats import show


def power_of(size: float) -> int:
    return floor(log10(size)) if size > 0 else 0


def significant(largest: float) -> str:
    """Four digits, or up to six if that keeps an exponent out of numbers up to `largest`."""
    return f",.{min(max(4, power_of(largest) + 1), 6)}g"


def fixed(typical: float) -> str:
    """The decimals that give `typical` three digits, so that a column of numbers lines up."""
    return f",.{max(0, 2 - power_of(typical))}f!" if 1e-4 <= typical < 1e8 else ".3g"


def axis_labels(typical: float) -> dict[str, Any]:
    """Options of a Vega axis, whose labels have to fit a narrow margin."""
    kind = "r" if 1e-2 <= typical < 1e3 else "s" if 1e3 <= typical < 1e8 else "e"
    return {"format": f"~{kind}", "labelExpr": "datum.value ? datum.label : '0'"}


def in_words(value: float, margin: float = 0) -> str:
    """To the second digit of its `margin` or, without one, to three digits."""
    place = power_of(margin) - 1 if margin else power_of(abs(value)) - 2
    place = min(place, power_of(abs(value))) if value else place  # Only zero reads as zero.
    if place < -8 or max(abs(value), margin) >= 1e12:
        return show(value, f".{max(power_of(abs(value)) - place, 0)}e")
    return show(round(value, -place) if place > 0 else value, f",.{max(0, -place)}f")


def quoted(names: Sequence[str], most: int = 15) -> list[str]:
    """Names for a sentence, where their own commas would otherwise run them together."""
    if len(names) > most + 1:
        return [*quoted(names[:most], most), f"{len(names) - most:,} more"]
    return [f"“{name}”" for name in names]
