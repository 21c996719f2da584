"""Makes frozen dataclasses that cost the bedside's start little."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Make a dataclass that is compared by value, and whose fields mypy lets nobody change.

    `dataclass(frozen=True)` compiles six methods for each class, at every start. This compiles
    only `__init__`, and shares the others.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or else `dataclass` works out a signature for it
    for name, method in {"__eq__": _is_equal, "__hash__": _hash, "__repr__": _show}.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return dataclass(cls, eq=False, repr=False)


def _list_values(self: Any) -> tuple[object, ...]:
    return tuple(getattr(self, each.name) for each in fields(self) if each.compare)


def _is_equal(self: object, other: object) -> bool:
    return type(self) is type(other) and _list_values(self) == _list_values(other)


def _hash(self: object) -> int:
    return hash(_list_values(self))


def _show(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
