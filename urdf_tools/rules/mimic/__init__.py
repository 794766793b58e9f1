from __future__ import annotations

from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return any(joint.mimic for joint in subject.robot.joints)
