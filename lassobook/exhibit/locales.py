"""What Vega must be told to write numbers and dates in the book's language."""

from lassobook.exhibit.model import Spec
from lassobook.languages import say, speaking, spoken

_NAMES = {"periods": "halves_of_day", "days": "days", "shortDays": "short_days"}
_NAMES |= {"months": "months", "shortMonths": "short_months"}


def local_config() -> Spec:
    """Only what differs from English, which Vega speaks by itself."""
    config = _config()
    with speaking(None):
        return {key: value for key, value in config.items() if value != _config()[key]}


def with_decimal_mark(label: str) -> str:
    """An expression for the label of a category. Vega does not format one that is a number."""
    if say("decimal_mark") == ".":
        return label
    is_bare = f"isNumber(datum.value) && ({label}) === '' + datum.value"
    return f"({is_bare} ? replace({label}, '.', ',') : {label})"


def _config() -> Spec:
    date = say("date", year="%Y", month="%m", day="%d")
    number = {"decimal": say("decimal_mark"), "thousands": say("group_mark"), "grouping": [3]}
    number |= {
        "percent": say("percent", number="0").partition("0")[2] or "%",
        "currency": ["$", ""],
    }
    time = {"date": date, "time": "%H:%M:%S", "dateTime": "%x, %X"}
    time |= {name: spoken()[key] for name, key in _NAMES.items()}
    return {
        "locale": {"number": number, "time": time},
        "timeFormat": date,
        "axisDiscrete": {"labelExpr": with_decimal_mark("datum.label")},
        "header": {"labelExpr": with_decimal_mark("datum.label")},
    }
