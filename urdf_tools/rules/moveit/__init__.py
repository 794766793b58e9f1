from __future__ import annotations

from urdf_tools.analysis.extensions.companions import MOVEIT_KINDS, companions
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return bool(srdf(subject)) or any(companions(subject, kind).was_seen for kind in MOVEIT_KINDS)
