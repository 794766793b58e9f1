"""`frozen` must give what `dataclass(frozen=True)` gives."""

from copy import deepcopy
from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from urdf_tools.frozen import frozen


@frozen()
class Ours:
    name: str
    size: int = 1
    note: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True)
class Standard:
    name: str
    size: int = 1
    note: str = field(default="", compare=False, repr=False)


@pytest.mark.parametrize("kind", [Ours, Standard])
def test_it_is_a_value(kind):
    value = kind("a", note="x")
    assert repr(value) == f"{kind.__name__}(name='a', size=1)"
    assert {value, kind("a"), deepcopy(value)} == {value}
    assert replace(value, size=2) == kind("a", 2) != value
    assert value not in (("a", 1), type("Child", (kind,), {})("a"))


def test_an_enforced_one_refuses_an_assignment():
    @frozen(enforced=True)
    class Public:
        name: str

    with pytest.raises(FrozenInstanceError):
        Public("a").name = "b"


def test_without_eq_it_equals_only_itself():
    @frozen(eq=False, slots=True)
    class Unique:
        parts: list

    one = Unique([])
    assert len({one, one, Unique([])}) == 2
