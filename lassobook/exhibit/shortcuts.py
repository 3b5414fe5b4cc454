"""All that reaches into Altair. Most is for speed: its time goes into copying and checking."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from itertools import compress, repeat
from operator import is_not
from typing import Any, cast

import altair
from altair.utils import schemapi
from altair.vegalite.v6 import api
from altair.vegalite.v6.schema import channels
from jsonschema import Draft7Validator, ValidationError, validators

from lassobook.exhibit.model import Spec
from lassobook.patching import replaced

_DEFINITIONS = cast(Spec, altair.Chart._rootschema)["definitions"]
_PLAIN = {str, float, int, bool}
_verdicts: dict[tuple[str, str], bool] = {}
_altairs_copy, _altairs_todict = altair.SchemaBase.copy, schemapi._todict
_altairs_removal = api._remove_duplicate_params
_converter_for = cache(schemapi._FromDict)


@contextmanager
def shortcuts() -> Iterator[None]:
    """In here Altair makes and refuses the same charts, but cannot say where a fault lies."""
    with (
        schemapi.debug_mode(False),
        replaced(altair.SchemaBase, "copy", _copy),
        replaced(api, "_remove_duplicate_params", _remove_duplicate_params),
        replaced(schemapi, "_todict", _todict),
        replaced(schemapi, "validate_jsonschema", _validate),
        # For each channel that is given as text, it would index its hundreds of classes again.
        replaced(schemapi, "_FromDict", lambda classes: _converter_for(tuple(classes))),
    ):
        yield


def types_left_open() -> AbstractContextManager[None]:
    """Altair refuses a field without a type unless it has the data. `inference.py` will."""
    parse, untyped = vars(channels)["parse_shorthand"], {"type": altair.Undefined}
    return replaced(channels, "parse_shorthand", lambda *a, **k: untyped | parse(*a, **k))


def _copy(part: Any, deep: Any = True, ignore: list[str] | None = None) -> Any:
    if deep is not True:
        return _altairs_copy(part, deep, ignore)
    return _copied(part, ignore or ())


def _copied(value: Any, shared: Collection[str]) -> Any:
    """Altair makes each part anew from its dozens of options, of which few are ever set."""
    if isinstance(value, list):
        return [_copied(each, shared) for each in value]
    if isinstance(value, dict):
        copy = dict(value)
        for name in compress(value, map(is_not, value.values(), repeat(altair.Undefined))):
            if type(part := value[name]) not in _PLAIN and name not in shared:
                copy[name] = _copied(part, shared)
        return copy
    if not isinstance(value, altair.SchemaBase):
        return value
    vars(twin := object.__new__(type(value))).update(_copied(vars(value), shared))
    if value._args:
        vars(twin)["_args"] = tuple(_copied(each, shared) for each in value._args)
    if isinstance(value, altair.TopLevelMixin) and not isinstance(value, altair.Chart):
        # A chart of several views gathers their parameters as it is made.
        with replaced(altair.SchemaBase, "copy", _copy if shared else _unless_a_view):
            vars(twin)["_kwds"] = type(value)(**twin._kwds)._kwds
    return twin


def _unless_a_view(part: Any, deep: Any = True, ignore: list[str] | None = None) -> Any:
    """Views that have just been copied need not be again, once for each level of nesting."""
    is_view = deep is True and isinstance(part, altair.TopLevelMixin)
    return part if is_view else _copy(part, deep, ignore)


def _remove_duplicate_params(layers: list[Any]) -> list[Any]:
    """With none to remove it would only copy the layers, as the step after it does too."""
    has_any = any(layer._get("params") is not altair.Undefined for layer in layers)
    return _altairs_removal(layers) if has_any else layers


def _todict(value: Any, *more: Any, **named: Any) -> Any:
    """Altair asks each number and word whether it follows a protocol, which is slow."""
    return value if type(value) in _PLAIN else _altairs_todict(value, *more, **named)


def _validate(value: Any, schema: Spec, rootschema: object = None) -> None:
    """Altair's own words every fault of each alternative, even where another one fits."""
    if not _fits(value, schema):
        raise ValidationError("this does not fit the schema")


def _fits(value: Any, schema: Spec) -> bool:
    return bool(_CHECKER.evolve(schema=schema).is_valid(value))


def _any_of(_: object, options: list[Spec], value: Any, __: Spec) -> list[ValidationError]:
    return [] if any(_fits(value, option) for option in options) else [ValidationError("")]


def _defined(_: object, name: str, value: Any, __: Spec) -> list[ValidationError]:
    if (key := (name, repr(value))) not in _verdicts:
        _verdicts[key] = _fits(value, _DEFINITIONS[name.rpartition("/")[2]])
    return [] if _verdicts[key] else [ValidationError("")]


_CHECKER = validators.extend(Draft7Validator, {"anyOf": _any_of, "$ref": _defined})(
    {}, format_checker=Draft7Validator.FORMAT_CHECKER
)
