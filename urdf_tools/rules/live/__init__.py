"""What a recording of the real robot contradicts. These rules need `check --bag`."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject


def applies_to(subject: Subject) -> bool:
    return subject.settings.recording is not None
