from __future__ import annotations

from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.subject import Subject
from urdf_tools.usage import SIMULATORS

FOR_EVERY_ROBOT = ("gazebo-massless-merge",)


def applies_to(subject: Subject) -> bool:
    tags = {child.tag for child in subject.robot.element.children}
    return bool(
        tags & {"gazebo", "plugin", "ros2_control"}
        or subject.settings.usage.programs & SIMULATORS
        or any(link.element.find("sensor") for link in subject.robot.links)
        or configuration(subject).was_seen
    )
