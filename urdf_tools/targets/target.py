"""What a target is made of."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Cause, Effect, Harm
from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Joint, Link
from urdf_tools.source import Location

_C = TypeVar("_C", bound=Cause)
_C_co = TypeVar("_C_co", bound=Cause, covariant=True)


@frozen()
class Found(Generic[_C_co]):
    """All that a target learns of a fault: its cause, and where in which robot it was found."""

    cause: _C_co
    subject: Subject
    at: Element | Location | None
    attribute: str | None

    @property
    def element(self) -> Element:
        assert isinstance(self.at, Element)
        return self.at

    @property
    def link(self) -> Link | None:
        """None also where its name is another link's."""
        owner = self.element.owner
        link = self.subject.robot.link_named.get(owner.get("name") or "")
        return link if link and link.element is owner else None

    @property
    def joint(self) -> Joint | None:
        """None also where its name is another joint's."""
        owner = self.element.owner
        joint = self.subject.robot.joint_named.get(owner.get("name") or "")
        return joint if joint and joint.element is owner else None


Reaction = Callable[[Found[_C]], Effect | None]
Reactions = dict[type[Cause], Reaction[Any]]


@frozen()
class Target:
    """Each kind of cause is in `reactions` or in `unaffected`: there is no default.

    `basis` says what it was measured on, or read from. Reports list targets by `rank`.
    `all` selects those with `is_in_all`. A new one is not, or it would fail checks that pass.
    """

    name: str
    title: str
    basis: str
    rank: int
    reactions: Mapping[type[Cause], Reaction[Any]]
    unaffected: Collection[type[Cause]]
    is_in_all: bool = True

    def effect(self, found: Found[Cause]) -> Effect | None:
        kind = type(found.cause)
        if kind in self.reactions:
            return self.reactions[kind](found)
        if kind not in self.unaffected:
            raise LookupError(f"it has not decided {kind.__name__}")
        return None


def on(
    kinds: type[_C] | tuple[type[_C], ...],
    then: Effect | Reaction[_C],
    *,
    when: Callable[[Found[_C]], object] | None = None,
    otherwise: Effect | Reaction[_C] | None = None,
) -> Reactions:
    """The reaction to one kind of cause, or to several."""

    def reaction(found: Found[_C]) -> Effect | None:
        chosen = then if when is None or when(found) else otherwise
        return chosen(found) if callable(chosen) else chosen

    return dict.fromkeys(kinds if isinstance(kinds, tuple) else (kinds,), reaction)


def only_if(condition: Callable[[Found[Any]], object], reactions: Reactions) -> Reactions:
    return {kind: on(kind, then, when=condition)[kind] for kind, then in reactions.items()}


def worst_effect(*effects: Effect | None) -> Effect | None:
    """Of equally severe effects, the first."""
    harms = list(Harm)
    return min(filter(None, effects), key=lambda effect: harms.index(effect.harm), default=None)


def rejects(text: str = "rejects the file") -> Effect:
    return Effect(Harm.REJECTS, text)


def drops(what: str) -> Effect:
    return Effect(Harm.DROPS, f"drops {what}")


def changes(text: str) -> Effect:
    return Effect(Harm.CHANGES, text)


def tolerates(text: str) -> Effect:
    return Effect(Harm.TOLERATES, text)
