from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import nearest

_LINK = '<link name="$(arg prefix)base"/>'


@rule(
    "xacro-argument-missing",
    "error",
    bad=ex.xacro(_LINK),
    good=ex.xacro('<xacro:arg name="prefix" default=""/>', _LINK),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A xacro argument has no value.

    `$(arg name)` needs `name:=value` on the command line, or a `<xacro:arg>` with a default
    before its first use.
    """
    for problem in subject.problems("xacro-argument"):
        if problem.form == "missing":
            name, guess = problem.name, nearest(problem.name, problem.choices, 0.8)
            advice = f'pass {name}:=VALUE, or declare <xacro:arg name="{name}" default="..."/>'
            yield Fault(
                f"the xacro argument '{name}' was not given",
                f"did you mean '{guess}'? Otherwise {advice}" if guess else advice,
                problem.location,
            )
