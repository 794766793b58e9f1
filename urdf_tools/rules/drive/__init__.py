from __future__ import annotations

from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return wheeled_base(subject) is not None
