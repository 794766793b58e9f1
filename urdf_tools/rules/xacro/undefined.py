from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import nearest

_HEIGHT = '<xacro:property name="height" value="0.3"/>'
_WAYS = {
    "property": "define it with <xacro:property> or as a macro parameter before this line",
    "macro": "define it, or include the file that does, before this line",
    "parameter": "remove it, or add it to the macro's params",
}


@rule(
    "xacro-undefined",
    "error",
    bad=ex.xacro(_HEIGHT, '<link name="deck_${heigth}"/>'),
    good=ex.xacro(_HEIGHT, '<link name="deck_${height}"/>'),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A xacro property, macro or macro parameter is not defined.

    xacro reads from top to bottom, and a property that is defined in a macro ends with it.
    """
    for problem in subject.problems("xacro-undefined"):
        guess = nearest(problem.name, [name.lstrip("*") for name in problem.choices], 0.7)
        yield Fault(
            f"the xacro {problem.form} '{problem.name}' is not defined",
            f"did you mean '{guess}'?" if guess else _WAYS[problem.form],
            problem.location,
        )
