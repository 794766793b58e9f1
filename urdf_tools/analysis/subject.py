"""What rules and targets are handed: one description, its settings and what was computed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from urdf_tools.load.description import Description
from urdf_tools.model.problem import Problem
from urdf_tools.model.robot import Robot
from urdf_tools.settings import Settings

T = TypeVar("T")


@dataclass(eq=False)
class Subject:
    description: Description
    settings: Settings
    results: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def robot(self) -> Robot:
        if self.description.robot is None:
            raise ValueError(f"{self.description.name} holds no robot")
        return self.description.robot

    def problems(self, kind: str) -> list[Problem]:
        return [problem for problem in self.description.problems if problem.kind == kind]


def computed(analysis: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """Keep an analysis's result with the subject."""

    @wraps(analysis)
    def once(subject: Subject) -> T:
        if analysis not in subject.results:
            subject.results[analysis] = analysis(subject)
        return cast(T, subject.results[analysis])

    return once
