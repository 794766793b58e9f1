"""The materials that no visual shows."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.model.element import Element


def is_in_spare_material(element: Element, subject: Subject) -> bool:
    """Whether it is part of a top-level <material> whose name no link uses."""
    owner = element.owner
    if owner.tag != "material":
        return False
    parts = (part for link in subject.robot.element.findall("link") for part in link.walk())
    return not any(p.tag == "material" and p.get("name") == owner.get("name") for p in parts)
