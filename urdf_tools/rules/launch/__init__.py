from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.usage import Usage


def applies_to(subject: Subject) -> bool:
    """The programs alone may be known from package.xml, with no launch file."""
    usage = subject.settings.usage
    return usage != Usage(programs=usage.programs)
