from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.text import display_name
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.model.edits import Fix, ReplaceBytes, safe
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.rules.xacro._failures import failures

_PARTS = {"parts.xacro": '<robot><link name="base"/></robot>'}


@rule(
    "xacro-file-missing",
    "error",
    cause=None,
    bad=ex.xacro('<xacro:include filename="part.xacro"/>', files=_PARTS),
    good=ex.xacro('<xacro:include filename="parts.xacro"/>', files=_PARTS),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A file that xacro includes or loads cannot be read.

    A relative path starts at the file that is being read, and xacro does not know `package://`.
    """
    for failure in failures(subject, "xacro-file"):
        path = Path(failure.name)
        why = f": {failure.detail}" if failure.form == "unreadable" else ""
        advice = "fix the path; a relative one starts at the including file"
        if "package:" in path.parts:
            advice = "xacro does not know package://; write $(find PACKAGE)/..."
        elif meant := subject.description.resources.packages.meant_by(path):
            advice = f"write $(find {meant[0]})/{meant[1].as_posix()}, which works on any computer"
        elif failure.guess and failure.guess != failure.detail:
            advice = f"did you mean {failure.guess}?"
        message = f"xacro cannot read {display_name(path)}{why}"
        yield Fault(message, advice, failure.location, fix=_recasing(failure))


def _recasing(failure: Failure) -> Fix | None:
    """For a name in an include's own path that differs from the one on disk by case alone."""
    written, data = failure.detail, failure.source.data
    alike = [name for name in failure.choices if name.casefold() == written.casefold()]
    before = rb"""filename\s*=\s*["'](?:[^"']*/)?"""
    pattern = re.compile(before + b"(" + re.escape(os.fsencode(written)) + rb""")["'/]""")
    match = pattern.match(data, failure.offset)
    if match is None or len(alike) != 1 or alike == [written]:
        return None
    return safe(ReplaceBytes(failure.source, *match.span(1), alike[0].encode()))
