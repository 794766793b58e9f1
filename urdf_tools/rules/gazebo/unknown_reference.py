from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.sdf import UnreadSetting
from urdf_tools.finding import Fault
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import series

_FRICTION = "<mu1>0.8</mu1>"


@rule(
    "gazebo-unknown-reference",
    "warning",
    cause=UnreadSetting,
    bad=demo.gazebo("arm_link", _FRICTION),
    good=demo.gazebo("arm", _FRICTION),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<gazebo>` block refers to a link or joint that the robot lacks.

    sdformat matches the reference by name and says nothing when there is no match, so the block's
    sensors, friction and materials are silently lost. A colour for a link that is gone gets only
    advice, and so does a block for a link that a xacro condition leaves out.
    """
    robot = subject.robot
    suggester = NameSuggester([*robot.link_named, *robot.joint_named])
    for block, reference in extensions(subject):
        if reference in robot.link_named or reference in robot.joint_named or not reference:
            continue
        parts = list(dict.fromkeys(f"<{child.tag}>" for child in block.children))
        advice = suggester.advice(reference, "name a link or a joint, or remove the block")
        is_idle = not parts or (parts == ["<material>"] and not suggester.guess(reference))
        if _is_optional(reference, subject):
            advice, is_idle = "put the block under the same condition as that link", True
        yield Fault(
            f"<gazebo> refers to '{reference}', which is not a link or joint"
            + (
                f", so its {series(parts, 3)} {'is' if len(parts) == 1 else 'are'} lost"
                if parts
                else ""
            ),
            "for the whole model, leave the reference out" if reference == robot.name else advice,
            block,
            "reference",
            severity="info" if is_idle else None,
            cause=UnreadSetting(is_empty=is_idle),
            fix=suggester.fix(block, "reference"),
            caused_by=("joint" if "joint" in reference else "link", reference),
        )


def _is_optional(name: str, subject: Subject) -> bool:
    if subject.description.expansion is None:
        return False
    from urdf_tools.analysis.xacro.branches import parts_left_out

    return name in parts_left_out(subject)
