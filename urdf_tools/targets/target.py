"""What a target is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault, Harm

Reaction = Effect | Callable[[Fault, Subject], Effect | None]
Condition = Callable[[Fault, Subject], object]


@dataclass(frozen=True)
class Target:
    """`reactions` is by rule name. `basis` says what it was measured on, or read from."""

    name: str
    title: str
    basis: str
    reactions: Mapping[str, Reaction]

    def effect(self, rule: str, fault: Fault, subject: Subject) -> Effect | None:
        return react(self.reactions.get(rule), fault, subject)


def react(reaction: Reaction | None, fault: Fault, subject: Subject) -> Effect | None:
    return reaction(fault, subject) if callable(reaction) else reaction


def when(
    condition: Condition, then: Reaction | None, otherwise: Reaction | None = None
) -> Reaction:
    return lambda fault, subject: react(
        then if condition(fault, subject) else otherwise, fault, subject
    )


def each(rules: str, reaction: Reaction) -> dict[str, Reaction]:
    """One reaction to several rules, whose names stand between spaces."""
    return dict.fromkeys(rules.split(), reaction)


def gravest(*effects: Effect | None) -> Effect | None:
    """Of equally grave effects, the first."""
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
