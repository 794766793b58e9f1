"""Which rules can find anything in a robot.

Importing a rule takes longer than running it, so the others are left out. One that is left out
wrongly fails the test of its own bad example.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from urdf_tools.analysis.extensions.companions import MOVEIT_KINDS, Companions, companions
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.extensions.srdf import srdf, srdf_search
from urdf_tools.analysis.ledger.record import reading
from urdf_tools.analysis.navigation.parameters import nav2_files
from urdf_tools.analysis.subject import Subject
from urdf_tools.rules.registry import family_of
from urdf_tools.usage import FileKind, Usage


def _has(subject: Subject, *tags: str) -> bool:
    return any(child.tag in tags for child in subject.robot.element.children)


def _were_seen(files: Companions) -> bool:
    return bool(files.roots or files.errors or files.not_checked)


def _has_controllers(subject: Subject) -> bool:
    found = configuration(subject)
    return bool(found.managers or found.errors or found.not_checked)


_FAMILY_NEEDS: dict[str, Callable[[Subject], object]] = {
    "mimic": lambda s: any(joint.mimic for joint in s.robot.joints),
    "mesh": lambda s: any(geometry.kind == "mesh" for geometry in s.robot.geometries),
    "control": lambda s: _has(s, "ros2_control", "transmission") or _has_controllers(s),
    "gazebo": lambda s: _has(s, "gazebo", "plugin", "ros2_control") or _has_controllers(s),
    "bridge": lambda s: s.settings.usage.bridged or _were_seen(companions(s, FileKind.BRIDGE)),
    "nav2": lambda s: _were_seen(nav2_files(s)),
    "srdf": lambda s: srdf(s) or srdf_search(s).passed_over,
    "moveit": lambda s: srdf(s) or any(_were_seen(companions(s, kind)) for kind in MOVEIT_KINDS),
    "ledger": lambda s: reading(s) is not None,
    "launch": lambda s: s.settings.usage != Usage(programs=s.settings.usage.programs),
    "live": lambda s: s.settings.recording is not None,
    "trial": lambda s: False,  # `simulate` asks for these itself
}
_FOR_EVERY_ROBOT = (
    "control-block-missing", "gazebo-massless-merge", "gazebo-resource-path",
    "gazebo-sensor-misplaced",
)  # fmt: skip


def in_scope(names: Iterable[str], subject: Subject) -> list[str]:
    """Those of these rules that have something to look at."""
    if subject.description.robot is None:
        return [name for name in names if family_of(name) != "trial"]
    idle = {family for family, need in _FAMILY_NEEDS.items() if _lacks(subject, need)}
    return [name for name in names if family_of(name) not in idle or name in _FOR_EVERY_ROBOT]


def _lacks(subject: Subject, need: Callable[[Subject], object]) -> bool:
    try:
        return not need(subject)
    except Exception:
        return False  # the rules meet the same error, and it is reported under their names
