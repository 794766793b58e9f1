from __future__ import annotations

from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return any(geometry.kind == "mesh" for geometry in subject.robot.geometries)
