from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import driven_joints
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.control import UncontrollableJoint
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import Example, rule


def _example(kind: str) -> Example:
    shoulder = ex.joint_xml("shoulder", "base", "arm", ex.AXIS, kind=kind)
    return ex.robot(shoulder, demo.block_xml(demo.SHOULDER), hidden=ex.links_xml("base", "arm"))


@rule(
    "control-joint-fixed",
    "warning",
    cause=UncontrollableJoint(),
    bad=_example("fixed"),
    good=_example("continuous"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<ros2_control>` block lists a fixed joint.

    From Jazzy on the parser throws. A sensor on a fixed mount belongs in `<sensor>`. On Humble
    it is advice with a real driver, as for a thruster, or if the controllers are known and none
    names the joint.
    """
    for block, part, joint in driven_joints(subject):
        if joint.type == "fixed":
            found = configuration(subject)
            named = {name.text for controller in found.controllers for name in controller.joints()}
            is_idle = block.has_driver or (named and joint.name not in named)
            other = "list it as <gpio>" if block.has_driver else "remove it from the block"
            yield Fault(
                f"ros2_control '{block.name}' lists the joint '{joint.name}', which is fixed",
                f"{other}, or make it movable at {joint.element.place()}",
                part.element,
                joint=joint.name,
                severity="info" if is_idle and not subject.settings.since("jazzy") else None,
            )
