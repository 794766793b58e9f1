"""What a target is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault, Harm

Reaction = Effect | Callable[[Fault, Subject], Effect | None]


@dataclass(frozen=True)
class Target:
    """`reactions` is by rule name. `basis` says what it was measured on, or read from."""

    name: str
    title: str
    basis: str
    reactions: Mapping[str, Reaction]

    def effect(self, rule: str, fault: Fault, subject: Subject) -> Effect | None:
        reaction = self.reactions.get(rule)
        return reaction(fault, subject) if callable(reaction) else reaction


def rejects(text: str = "rejects the file") -> Effect:
    return Effect(Harm.REJECTS, text)


def drops(what: str) -> Effect:
    return Effect(Harm.DROPS, f"drops {what}")


def changes(text: str) -> Effect:
    return Effect(Harm.CHANGES, text)


def tolerates(text: str) -> Effect:
    return Effect(Harm.TOLERATES, text)
