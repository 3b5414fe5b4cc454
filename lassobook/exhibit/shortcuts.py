"""All that reaches into Altair. Most is for speed: its time goes into copying and checking."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

import altair
from altair.utils import schemapi
from altair.vegalite.v6.schema import channels
from jsonschema import Draft7Validator, ValidationError, validators

from lassobook.exhibit.model import Spec
from lassobook.patching import replaced

_UNSET = altair.Undefined
_altairs_copy = altair.SchemaBase.copy
_converter_for = cache(schemapi._FromDict)


@contextmanager
def shortcuts() -> Iterator[None]:
    """In here Altair makes the same charts, and checks no part as it is made."""
    with (
        schemapi.debug_mode(False),
        replaced(altair.SchemaBase, "copy", _copy),
        # For each channel that is given as text, it would index its hundreds of classes again.
        replaced(schemapi, "_FromDict", lambda classes: _converter_for(tuple(classes))),
    ):
        yield


def types_left_open() -> AbstractContextManager[None]:
    """Altair refuses a field without a type unless it has the data. `inference.py` will."""
    parse, untyped = vars(channels)["parse_shorthand"], {"type": _UNSET}
    return replaced(channels, "parse_shorthand", lambda *a, **k: untyped | parse(*a, **k))


def _copy(part: Any, deep: Any = True, ignore: list[str] | None = None) -> Any:
    if deep is not True:
        return _altairs_copy(part, deep, ignore)
    twin = _copied(part, ignore or ())
    if isinstance(part, altair.TopLevelMixin) and not isinstance(part, altair.Chart):
        # A chart of several views gathers their parameters as it is made.
        vars(twin)["_kwds"] = type(part)(**twin._kwds)._kwds
    return twin


def _copied(value: Any, shared: Collection[str]) -> Any:
    """Altair makes each part anew from its dozens of options, of which few are ever set."""
    if isinstance(value, dict):
        copy = dict(value)
        for name, each in value.items():
            if each is not _UNSET and name not in shared:
                copy[name] = _copied(each, shared)
        return copy
    if isinstance(value, list):
        return [_copied(each, shared) for each in value]
    if not isinstance(value, altair.SchemaBase):
        return value
    twin, own = object.__new__(type(value)), _copied(vars(value), shared)
    own["_args"] = tuple(_copied(each, shared) for each in value._args)
    vars(twin).update(own)
    return twin


def is_valid(chart: Any, spec: Spec) -> bool:
    """Altair's own check words every fault of each alternative, even where another one fits."""
    verdicts: dict[tuple[str, str], bool] = {}

    def fits(value: Any, schema: Spec) -> bool:
        return bool(checker.evolve(schema=schema).is_valid(value))

    def any_of(_: object, options: list[Spec], value: Any, __: Spec) -> list[ValidationError]:
        return [] if any(fits(value, option) for option in options) else [ValidationError("")]

    def defined(_: object, name: str, value: Any, __: Spec) -> list[ValidationError]:
        if (key := (name, repr(value))) not in verdicts:
            verdicts[key] = fits(value, chart._rootschema["definitions"][name.rpartition("/")[2]])
        return [] if verdicts[key] else [ValidationError("")]

    kind = validators.extend(Draft7Validator, {"anyOf": any_of, "$ref": defined})
    checker = kind({}, format_checker=Draft7Validator.FORMAT_CHECKER)
    # As in Altair, the rows of a DataFrame go unchecked.
    given = {name: spec["datasets"][name] for name in chart._get("datasets", ())}
    return fits(spec | {"datasets": given}, chart._schema)
