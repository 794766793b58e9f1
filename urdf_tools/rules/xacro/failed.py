from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import clipped, names


@rule(
    "xacro-failed",
    "error",
    bad=ex.xacro('<link name="wheel_${1 +}"/>'),
    good=ex.xacro('<link name="wheel_${1 + 1}"/>'),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """xacro cannot expand the file.

    There is then no URDF, and nothing else can be checked.
    """
    for problem in subject.problems("xacro-failed"):
        if problem.form == "parameters":
            missing = problem.name.split(",")
            message = f"the macro call lacks {names(missing)}"
            advice = f'add {missing[0]}="...", or give it a default: {missing[0]}:=VALUE in params'
        else:
            message = f"xacro failed: {clipped(problem.detail, 400)}"
            advice = "mend this element, or the values that it is given"
        yield Fault(message, advice, problem.location)
