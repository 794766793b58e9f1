"""Shared by the rules on materials."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.robot import Material


@computed
def in_reading_order(subject: Subject) -> list[Material]:
    """As urdfdom meets them: the robot's own materials, then those in visuals."""
    robot = subject.robot
    inline = (visual.material for link in robot.links for visual in link.visuals)
    return [*robot.materials, *filter(None, inline)]


def is_definition(material: Material) -> bool:
    color = material.element.find("color")
    return material.texture is not None or (color is not None and "rgba" in color.attrib)


def is_global(material: Material) -> bool:
    return material.element.owner is material.element
