"""How a value is printed, in prose, labs and the key. `static/js/format.js` does the same.

Formats are Python's, but a tie rounds away from zero, and a float that Python writes as a tie is
one: 2.675 gives 2.68, though the nearest binary number lies just below it.
"""

import re
from collections.abc import Mapping
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from typing import Any, NamedTuple

from lassobook.languages import say, spoken
from lassobook.languages.catalogue import plural_form

MINUS = "−"
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:T([\d:.+Z-]+))?")
_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<sign>[-+ ]?)z?(?P<zeros>#?)(?P<pad>0?)(?P<width>\d{,2})"
    r"(?P<group>[,_]?)(?:\.(?P<digits>\d\d?)(?![dbox]))?(?P<type>[dboxeEfFgGn%]?)"
    r"(?P<tell>(?<=[f%])!)?"
)
_EXACT = Context(MAX_PREC, ROUND_HALF_UP)


class Precision(NamedTuple):
    """All that a format shows of a number."""

    digits: int  # Decimals, unless they are significant.
    significant: bool = False
    whole: bool = False  # Keeps all of a whole part, up to 15 digits.
    nonzero: bool = False  # Tells a number that rounds to zero from zero itself.


DEFAULT = Precision(6, significant=True, whole=True)
EVERY_DIGIT = Precision(17, significant=True)
# The ways in which a lab prints each "value" and "table.column". "*" is every name beside it.
Formats = Mapping[str, frozenset[Precision]]


def precision(spec: str) -> Precision:
    parts = _parse("" if "|" in spec else spec)
    kind, digits = parts["type"].lower(), int(parts["digits"] or 6)
    if kind in ("d", "b", "o", "x", "f", "%"):
        return Precision({"f": digits, "%": digits + 2}.get(kind, 0), nonzero=bool(parts["tell"]))
    if kind in ("e", "g") or parts["digits"]:
        return Precision(digits + 1 if kind == "e" else max(digits, 1), significant=True)
    return DEFAULT


def is_format(spec: object) -> bool:
    return isinstance(spec, str) and ("|" in spec or bool(_SPEC.fullmatch(spec)))


def precisions_of(name: str, formats: Formats) -> frozenset[Precision]:
    beside = name[: name.rfind(".") + 1] + "*"
    return formats.get(name, frozenset()) | formats.get(beside, frozenset())


def rounded(number: float, to: Precision) -> Decimal:
    exact, place = Decimal(number), -to.digits
    if to.significant:
        place += exact.adjusted() + 1
    if to.whole and (isinstance(number, int) or abs(number) < 1e15):
        place = min(place, 0)
    if isinstance(number, float) and int(Decimal(str(number)).as_tuple().exponent) < place:
        exact = Decimal(str(number))
    return _EXACT.quantize(exact, Decimal(1).scaleb(place))


def show(value: float | str | None, spec: str = "", missing: str = "none") -> str:
    """A value as the reader sees it. Raises ValueError if `spec` is no format."""
    to = precision(spec)
    if value is None:
        return say("none") if missing == "none" else missing
    if isinstance(value, str):
        return local_date(value)
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if "|" in spec:
        form = plural_form(spoken()["language"], rounded(value, to))
        return f"{show(value)} {spec.split('|')[form != 'one']}"
    return local_number(_number(value, spec, to))


def local_number(text: str) -> str:
    """A number as Python writes it, with the marks of the book's language."""
    marks = {".": say("decimal_mark"), ",": say("group_mark")}
    text = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: marks[mark[0]], text)
    return re.sub(r"(\S*\d)%", lambda share: say("percent", number=share[1]), text)


def local_date(text: str) -> str:
    """`text`, in the order of the book's language if it is an ISO date."""
    if not (found := _DATE.fullmatch(text)):
        return text
    date = say("date", year=found[1], month=found[2], day=found[3])
    return say("date_and_time", date=date, time=found[4]) if found[4] else date


def _number(value: float, spec: str, to: Precision) -> str:
    parts, number = _parse(spec), rounded(value, to)
    if to.nonzero and value and not number:
        half = _size(Decimal(5).scaleb(-to.digits - 1), to, parts)
        return f"<{half}" if value > 0 else f">{MINUS}{half}"
    sign = MINUS if number < 0 else parts["sign"].strip("-")
    size = _size(number.copy_abs(), to, parts)
    width, align = int(parts["width"] or 0), parts["align"]
    if parts["pad"] and not align:
        return sign + size.rjust(width - len(sign), "0")
    return f"{sign + size:{parts['fill'] or parts['pad'] or ' '}{align or '>'}{width or ''}}"


def date_in_words(moment: Any) -> str | None:
    """A date or time of Python, numpy or pandas as ISO 8601, or None if it is "not a time"."""
    if moment != moment:
        return None
    text = moment.isoformat() if hasattr(moment, "isoformat") else str(moment)
    return re.sub(r"T00(:00){0,2}(\.0+)?$|\.0+$", "", text)


def _size(size: Decimal, to: Precision, parts: re.Match[str]) -> str:
    kind, power, suffix = parts["type"], size.adjusted() if size else 0, ""
    if kind in ("b", "o", "x"):
        return f"{int(size):{kind}}"
    if kind == "%":
        size, suffix = _EXACT.scaleb(size, 2), "%"
    elif to.significant:
        whole = to.whole and size.as_tuple().exponent == 0
        if kind in ("e", "E") or not (whole or -4 <= power < to.digits):
            letter = "E" if kind.isupper() else "e"
            size, suffix, power = _EXACT.scaleb(size, -power), f"{letter}{power:+03d}", 0
        size = _EXACT.quantize(size, Decimal(1).scaleb(min(0, power + 1 - to.digits)))
        size = size if parts["zeros"] or kind in ("e", "E") else _EXACT.normalize(size)
    return f"{size:,f}".replace(",", parts["group"]) + suffix.replace("-", MINUS)


def _parse(spec: str) -> re.Match[str]:
    if parts := _SPEC.fullmatch(spec):
        return parts
    raise ValueError(f'"{spec}" is not a format. Use one such as .2f, ,d, .3g, .0% or one|many.')
