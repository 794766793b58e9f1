from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.tree import tree
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_NAME = re.compile(r"(?:^|[_/-])(tool0|flange)$")
_MOUNT = '<link name="link_6"/>' + ex.joint_xml("link_6-tool0", "link_6", "tool0")


@rule(
    "frame-tool",
    "info",
    bad=ex.robot(ex.tag('link name="tool0"', ex.tag("visual", ex.BOX)), hidden=_MOUNT),
    good=ex.robot('<link name="tool0"/>', hidden=_MOUNT),
)
def check(subject: Subject) -> Iterator[Fault]:
    """`tool0` or `flange` is not a plain frame.

    By ROS-Industrial's convention (the draft REP 199) both are empty links on fixed joints, and
    tools attach to `flange`.
    """
    shape, links = tree(subject), subject.robot.link_named
    for name, joint in shape.parent_joint.items():
        if not name.endswith(("tool0", "flange")) or not (match := _NAME.search(name)):
            continue
        link, flange = links[name], name.removesuffix("tool0") + "flange"
        tools = [j for j in shape.child_joints[name] if links[str(j.child)].shapes]
        if link.shapes:
            advice = "move the shapes to a link of their own"
            yield Fault(
                f"it has shapes, but {match[1]} is by convention a bare frame", advice, link.element
            )
        elif joint.type != "fixed":
            message = f"it carries '{name}', which by convention hangs on a fixed joint"
            yield Fault(message, "put a link between them", joint.element)
        elif match[1] == "tool0" and tools and flange in links:
            message = f"it attaches '{tools[0].child}' to '{name}', not to '{flange}'"
            yield Fault(message, f"attach tools to '{flange}'", tools[0].element)
