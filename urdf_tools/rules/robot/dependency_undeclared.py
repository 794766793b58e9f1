from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.dependencies import dependency_tag, undeclared_uses
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule


def _example(dependencies: str) -> Example:
    files = {
        "demo/package.xml": f'<package format="3"><name>demo</name>{dependencies}</package>',
        "parts/package.xml": "<package><name>parts</name></package>",
        "parts/arm.obj": ex.TETRAHEDRON_OBJ,
    }
    return replace(ex.mesh("package://parts/arm.obj", files=files), filename="demo/robot.urdf")


@rule(
    "robot-dependency-undeclared",
    "warning",
    cause=None,
    bad=_example(""),
    good=_example("<exec_depend>parts</exec_depend>"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """The description uses a package that its package.xml does not depend on.

    It works here, where that package happens to be. `rosdep install` and
    `colcon build --packages-up-to` leave it out, so the robot does not load on another machine.
    A dependency of a dependency counts. Where the other package needs this one, as a robot's
    bringup needs its description, declaring it would make a loop that colcon refuses to build,
    so that is only advice.
    """
    for use in undeclared_uses(subject):
        user, used = use.user.name, use.package
        yield Fault(
            f"package '{user}' uses files of '{used}', but its package.xml does not depend on it",
            f"'{used}' needs '{user}', so do not declare it: move those files to '{user}'"
            if use.would_loop
            else f"add {dependency_tag(used, use.user)} to the package.xml of '{user}'",
            use.at,
            severity="info" if use.would_loop else None,
        )
