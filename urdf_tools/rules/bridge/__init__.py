from __future__ import annotations

from urdf_tools.analysis.extensions.companions import companions
from urdf_tools.analysis.subject import Subject
from urdf_tools.usage import FileKind


def applies_to(subject: Subject) -> bool:
    return bool(subject.settings.usage.bridged) or companions(subject, FileKind.BRIDGE).was_seen
