from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import driven_joints
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.control import UndeclaredMimic
from urdf_tools.finding import Fault
from urdf_tools.model.control import GENERIC_HARDWARE, parameter, trimmed
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule

_MARKED = ex.tag('joint name="right" mimic="true"', demo.STATE)


@rule(
    "control-mimic-undeclared",
    "warning",
    cause=UndeclaredMimic(),
    bad=demo.gripper(demo.LEFT, _MARKED, mimic=""),
    good=demo.gripper(demo.LEFT, _MARKED),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<ros2_control>` block calls a joint a mimic, but the joint has no `<mimic>`.

    From Jazzy on the relation is read only from the URDF joint. The parser throws on
    `mimic="true"` without it, and Humble's `<param name="mimic">` does nothing.
    """
    for block, part, joint in driven_joints(subject):
        if joint.mimic or not subject.settings.since("jazzy"):
            continue
        is_marked = trimmed(part.element, "mimic").lower() == "true"
        param = parameter(part.element, "mimic") if block.plugin_name in GENERIC_HARDWARE else None
        if is_marked or param:
            how = 'mimic="true"' if is_marked else '<param name="mimic">'
            leader = param.text.strip() if param and param.text.strip() != joint.name else "..."
            yield Fault(
                f"joint '{joint.name}' has {how} in ros2_control, but no <mimic> in the URDF",
                f'add <mimic joint="{leader}"/> at {joint.element.place()}',
                part.element if is_marked else param,
                joint=joint.name,
                caused_by=(joint.element, "mimic"),
            )
