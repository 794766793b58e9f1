from __future__ import annotations

from urdf_tools.analysis.ledger.record import reading
from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return reading(subject) is not None
