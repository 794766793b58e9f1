from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.text import display_name
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import nearest

_PARTS = {"parts.xacro": '<robot><link name="base"/></robot>'}


@rule(
    "xacro-file-missing",
    "error",
    bad=ex.xacro('<xacro:include filename="part.xacro"/>', files=_PARTS),
    good=ex.xacro('<xacro:include filename="parts.xacro"/>', files=_PARTS),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A file that xacro includes or loads cannot be read.

    A relative path starts at the file that is being read, and xacro does not know `package://`.
    """
    for problem in subject.problems("xacro-file"):
        path = Path(problem.name)
        guess = nearest(path.name, subject.description.resources.listing(path.parent), 0.8)
        advice = "mend the path; a relative one starts at the including file"
        if "package:" in path.parts:
            advice = "xacro does not know package://; write $(find PACKAGE)/..."
        elif guess and guess != path.name:
            advice = f"did you mean {guess}?"
        yield Fault(f"xacro cannot read {display_name(path)}", advice, problem.location)
