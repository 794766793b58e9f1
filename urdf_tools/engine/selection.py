"""Which targets count for a robot: those that were selected, and those that it evidently uses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from urdf_tools.analysis.extensions.control import has_no_manager, is_switched_off
from urdf_tools.analysis.ledger.consumers import default_targets
from urdf_tools.analysis.subject import Subject
from urdf_tools.targets import registry as targets
from urdf_tools.usage import TARGET_OF


class Selection(NamedTuple):
    """A `selected` target can make a finding an error, and a `used` one a warning."""

    selected: tuple[str, ...]
    used: Mapping[str, str]  # with the evidence


def selection(subject: Subject) -> Selection:
    given = subject.settings.targets or default_targets(subject, targets.TARGETS)
    used = {} if given else _used_by_project(subject)
    has_block = _has_block(subject, "ros2_control")
    # A block asks for ros2_control, unless this variant of the robot may not be meant for it.
    doubts = (is_switched_off(subject), has_no_manager(subject)) if has_block else (True,)
    if not all(doubts):
        used["ros2_control"] = "the robot has a <ros2_control> block"
    # Else `all` would fail every robot that was never meant for ros2_control.
    is_driven = has_block or "ros2_control" in given or subject.settings.controllers is not None
    is_asked = has_block and (subject.settings.controllers is not None or not any(doubts))
    asked = ["ros2_control"] if is_asked else []
    named = targets.expand([*(given or ["urdfdom"]), *asked])
    selected = tuple(name for name in named if name != "ros2_control" or is_driven)
    return Selection(selected, {name: why for name, why in used.items() if name not in selected})


def _used_by_project(subject: Subject) -> dict[str, str]:
    settings = subject.settings
    used = {
        target: settings.evidence[program.value]
        for program, target in TARGET_OF.items()
        if program.value in settings.evidence
    }
    # A manifest speaks for all the project's robots, and often only some are simulated.
    if not settings.usage.launches and not _has_block(subject, "gazebo"):
        used.pop("gazebo", None)
    robot = subject.description.robot
    if not settings.usage.launches and robot and not robot.joints:
        used.pop("rviz", None)  # a prop for a simulated world
    return used


def _has_block(subject: Subject, tag: str) -> bool:
    robot = subject.description.robot
    return robot is not None and robot.element.find(tag) is not None
