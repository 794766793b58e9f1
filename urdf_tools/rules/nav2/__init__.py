from __future__ import annotations

from urdf_tools.analysis.navigation.parameters import nav2_files
from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return nav2_files(subject).was_seen
