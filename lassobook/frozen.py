"""Dataclasses that are quick to define."""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True)`, but with methods that all classes share.

    That compiles six methods for each class, which for our hundred would be a fifth of a rebuild.
    """
    made: Any = mutable(cls)
    key = _key(made)
    made.__hash__, made.__setattr__ = lambda self: hash(key(self)), _set_once
    return cls


@dataclass_transform(field_specifiers=(field,))
def mutable(cls: type[T]) -> type[T]:
    """Likewise, as plain `dataclass`."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or it would work one out.
    made: Any = dataclass(cls, init=False, eq=False, repr=False)
    key = _key(made)
    made.__eq__ = lambda self, other: type(self) is type(other) and key(self) == key(other)
    made.__init__, made.__repr__, made.__hash__ = _init(made), _repr, None
    return cls


def _key(cls: Any) -> Callable[[object], object]:
    return attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))


def _init(cls: Any) -> Callable[..., None]:
    taken: list[Any] = sorted((f for f in fields(cls) if f.init), key=attrgetter("kw_only"))
    defaults = {each.name: each.default for each in taken}
    most, finish = sum(not each.kw_only for each in taken), getattr(cls, "__post_init__", None)
    # The fields without a plain default that are left after so many positional arguments.
    left = [[f for f in taken[count:] if f.default is MISSING] for count in range(most + 1)]

    def init(self: Any, /, *args: Any, **named: Any) -> None:
        (values := self.__dict__).update(defaults)
        values.update(zip(defaults, args), **named)  # noqa: B905
        if len(args) > most or len(values) > len(defaults):
            raise TypeError(f"{cls.__name__} takes only {', '.join(defaults)}")
        for each in left[len(args)]:
            if each.name not in named:
                if each.default_factory is MISSING:
                    raise TypeError(f"{cls.__name__} needs {each.name}")
                values[each.name] = each.default_factory()
        if finish:
            finish(self)

    return init


def _set_once(self: Any, name: str, value: object) -> None:
    if name in self.__dict__:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
    self.__dict__[name] = value


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
