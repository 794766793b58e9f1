"""What rules report, what targets do about it, and what users are told."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from inspect import get_annotations
from threading import Lock
from typing import TYPE_CHECKING, Literal

from urdf_tools.frozen import dataclass_transform, frozen
from urdf_tools.model.edits import Fix
from urdf_tools.model.element import Element
from urdf_tools.source import Location, Range, Step, TextEdit

if TYPE_CHECKING:
    from typing_extensions import Self

_making_a_kind = Lock()
Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


def worst(*severities: Severity) -> Severity:
    return min(severities, key=SEVERITIES.index)


class Harm(str, Enum):
    """How a consumer takes a fault, worst first."""

    REJECTS = "rejects"
    DROPS = "drops"  # a link, joint, mass or shape that was written
    CHANGES = "changes"  # a value
    TOLERATES = "tolerates"  # loads as meant, but there is something to say


@frozen()
class Effect:
    """What one consumer does. `text` follows its name: "rejects the file"."""

    harm: Harm
    text: str


@dataclass_transform(frozen_default=True)
@frozen(enforced=True)
class Cause:
    """What a rule saw, in terms that a target can judge. The kinds are in `causes`.

    A kind with fields becomes a frozen dataclass when first used: making them all would add a
    tenth to the start-up time.
    """

    def __new__(cls, *_fields: object, **_named: object) -> Self:
        with _making_a_kind:
            for kind in reversed(cls.__mro__[:-1]):
                if get_annotations(kind) and "__dataclass_fields__" not in vars(kind):
                    frozen(enforced=True)(kind)
        return super().__new__(cls)


@dataclass(eq=False, slots=True)
class Fault:
    """What a rule saw. The engine grades it and makes it a Finding.

    A fault `at` an element is put on the enclosing link or joint, and its message prefixed with
    "link 'name': ", unless `link` or `joint` is given. Without a `severity` or a `cause` it has its
    rule's.

    One cause gives one finding: a fault whose `caused_by` equals another's `key` is merged into
    that one, which takes over its effects and severity. The key of something that is absent
    because it was misspelt or misplaced is `(parent element, its name)`.
    """

    message: str
    help: str
    at: Element | Location | None = None
    attribute: str | None = None
    link: str | None = None
    joint: str | None = None
    severity: Severity | None = None
    cause: Cause | None = None
    fix: Fix | None = None
    key: Hashable = None
    caused_by: Hashable = None
    size: float | None = None  # how bad, in any unit; a baseline notices when it grows


@frozen(enforced=True)
class NotChecked:
    """Something that could not be checked, and so was not passed."""

    what: str
    why: str


@frozen(enforced=True)
class Finding:
    """One thing that is wrong with a description, at the place where it was written."""

    rule: str
    severity: Severity
    message: str
    help: str
    link: str | None
    joint: str | None
    file: str
    line: int | None
    column: int | None
    via: tuple[Step, ...] = ()
    excerpt: str = ""
    effects: Mapping[str, Effect] = field(default_factory=dict)
    fix: Literal["safe", "unsafe"] | None = None
    value_from: tuple[Step, ...] = ()
    range: Range | None = None
    edits: tuple[TextEdit, ...] = ()  # what `fix` would write
    size: float | None = None
    package: str | None = None  # of `file`
    vendor: bool = False  # it lies wholly in a package outside the project
    used_at: Step | None = None  # the line of a macro that uses the bad value from this one
    advice_because: str | None = None  # why it is not the warning that it would be elsewhere


@frozen(enforced=True)
class Outcome:
    """What one target does with the whole description, and the rules that say why."""

    outcome: Literal["loads", "alters", "rejects", "unknown"]
    because: tuple[str, ...] = ()
    selected: bool = False
    used: str | None = None  # if it is not selected: how the project is known to use it
