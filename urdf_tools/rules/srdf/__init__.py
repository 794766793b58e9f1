from __future__ import annotations

from urdf_tools.analysis.extensions.srdf import srdf, srdf_search
from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return bool(srdf(subject) or srdf_search(subject).passed_over)
