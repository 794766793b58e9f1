"""What a rule is made of."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from enum import Enum
from typing import Any

from urdf_tools.finding import Cause, Fault, NotChecked, Severity
from urdf_tools.frozen import frozen

Check = Callable[..., Iterable[Fault | NotChecked]]


class Stage(Enum):
    SOURCE = "source"  # runs even when no robot could be read
    ROBOT = "robot"
    SEARCH = "search"  # costly, and no target depends on it: skipped when not selected
    LAST = "last"  # after the other rules' findings have been suppressed
    TRIAL = "trial"  # only in `simulate`, on its recordings


@frozen()
class Example:
    """`shown` is the part of `document` that the manual prints.

    The document is saved as `filename` beside `files`, and checked with `settings` (fields of
    Settings; a Path among them is taken from that folder).
    """

    shown: str
    document: str | bytes
    filename: str = "robot.urdf"
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)


@frozen()
class Rule:
    """`severity` holds where no selected target cares; a target can only raise it.

    `cause` is the cause of its faults, or only their kind if each fault brings its own. None
    declares that no consumer cares.
    """

    name: str
    severity: Severity
    cause: Cause | type[Cause] | None
    check: Check
    bad: Example
    good: Example
    stage: Stage

    @property
    def kind(self) -> type[Cause] | None:
        return type(self.cause) if isinstance(self.cause, Cause) else self.cause

    def cause_of(self, fault: Fault) -> Cause | None:
        cause = fault.cause or (self.cause if isinstance(self.cause, Cause) else None)
        if (type(cause) if cause else None) is not self.kind:
            declared = self.kind.__name__ if self.kind else None
            raise TypeError(f"it declares the cause {declared}, but its fault has {cause}")
        return cause

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.check.__doc__ or "").partition("\n")[0]

    @property
    def why(self) -> str:
        return inspect.cleandoc(self.check.__doc__ or "").partition("\n")[2].strip()

    @property
    def thresholds(self) -> Mapping[str, float]:
        """The check's keyword-only parameters, which the config file can set."""
        return self.check.__kwdefaults__ or {}


def rule(
    name: str,
    severity: Severity,
    *,
    cause: Cause | type[Cause] | None,
    bad: Example,
    good: Example,
    stage: Stage = Stage.ROBOT,
) -> Callable[[Check], Rule]:
    """Make a rule of a function named `check`. Its docstring is a summary line, then the why."""
    return lambda check: Rule(name, severity, cause, check, bad, good, stage)
