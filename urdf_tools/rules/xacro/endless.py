from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule


@rule(
    "xacro-endless",
    "error",
    bad=ex.xacro(ex.tag('xacro:macro name="leg"', "<xacro:leg/>"), "<xacro:leg/>"),
    good=ex.xacro(ex.tag('xacro:macro name="leg"', '<link name="leg"/>'), "<xacro:leg/>"),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A macro calls itself, or a file includes itself, without end.

    xacro itself stops with Python's recursion error, and names no place.
    """
    for problem in subject.problems("xacro-endless"):
        if problem.form == "macro":
            message = f"the macro '{problem.name}' is in an endless recursion"
            advice = "guard the call with a <xacro:if> that becomes false"
        else:
            message = f"the file {problem.name} is in an include loop"
            advice = "remove the include that leads back to it"
        yield Fault(message, advice, problem.location)
