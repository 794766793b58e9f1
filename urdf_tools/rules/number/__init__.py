from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.schema_check import conformance


def applies_to(subject: Subject) -> bool:
    return bool(conformance(subject).bad_numbers)
