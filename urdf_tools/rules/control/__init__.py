from __future__ import annotations

from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.subject import Subject

FOR_EVERY_ROBOT = ("control-block-missing",)


def applies_to(subject: Subject) -> bool:
    tags = {child.tag for child in subject.robot.element.children}
    return bool(tags & {"ros2_control", "transmission"}) or configuration(subject).was_seen
