from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.srdf import robot_name_in
from urdf_tools.load.text import text_or_empty
from urdf_tools.model.control import trimmed
from urdf_tools.rules.rule import rule
from urdf_tools.rules.srdf import _examples as demo


@rule(
    "srdf-robot-name",
    "warning",
    cause=None,
    bad=demo.srdf(demo.GROUP, name="other"),
    good=demo.srdf(demo.GROUP),
)
def check(subject: Subject) -> Iterator[Fault]:
    """The SRDF is for a robot of another name.

    MoveIt logs an error, and still uses it. A name that xacro computes serves several robots, so
    it is advice.
    """
    found, name = srdf(subject), subject.robot.name
    if found and found.root and found.is_srdf and name and trimmed(found.root) != name:
        message = f"the SRDF is for the robot '{trimmed(found.root)}', not '{name}'"
        if "$" in (robot_name_in(text_or_empty(found.files[0])) or ""):
            advice = "pass the xacro arguments that give both files one name"
            yield Fault(message, advice, found.root, "name", severity="info")
        else:
            yield Fault(message, f'write name="{name}"', found.root, "name")
