"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which was a tenth of a cold check.
Here `==`, hash and repr are shared, and it is mypy that refuses an assignment to a field.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform as dataclass_transform
else:  # Python 3.10 lacks it, and only the type checker reads it

    def dataclass_transform(**_options: object) -> object:
        return lambda kind: kind


T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(
    *, eq: bool = True, slots: bool = False, enforced: bool = False
) -> Callable[[type[T]], type[T]]:
    """With `eq=False`, an object equals only itself.

    `enforced` refuses an assignment at run time too, as what the public API hands out must.
    """

    def define(plain: type[T]) -> type[T]:
        kind: Any = dataclass(frozen=enforced, repr=False, eq=False, slots=slots)(plain)
        kind.__repr__ = _repr
        if eq:
            key = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))
            kind.__eq__ = lambda a, b: key(a) == key(b) if type(a) is type(b) else NotImplemented
            kind.__hash__ = lambda a: hash(key(a))
        return kind  # type: ignore[no-any-return]

    return define


@recursive_repr()
def _repr(value: Any) -> str:
    parts = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(parts)})"
