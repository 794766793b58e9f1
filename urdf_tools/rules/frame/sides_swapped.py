from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.mounting import arms
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mechanics.twins import twin_links
from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.rule import Example, rule

_APART = 0.02  # metres; closer frames tell no side
# Their sides are their own, whichever way they face.
_HAS_OWN_SIDES = ("camera", "optical", "stereo", "finger", "gripper", "eye", "jaw")
_FRONT = re.compile(r"(?<![a-z])front|(?<![A-Za-z])[Ff](?=[LRlr](?![A-Za-z]))")


def _example(left: float) -> Example:
    parts = [
        ex.links_xml(f"{side}_bumper")
        + ex.joint_xml(f"{side}_mount", "base_link", f"{side}_bumper", f'<origin xyz="0.1 {y} 0"/>')
        for side, y in (("left", left), ("right", -left))
    ]
    return demo.cart(left_bumper=parts[0], right_bumper=parts[1])


@rule("frame-sides-swapped", "warning", cause=None, bad=_example(-0.1), good=_example(0.1))
def check(subject: Subject) -> Iterator[Fault]:
    """On a wheeled robot, a left link lies right of its twin, or a front link behind its twin.

    Whatever uses them by name, such as a bumper's driver, acts on the wrong side. It is checked
    only where the wheels' names show that y points to the left. Nothing uses a caster or a fixed
    wheel by name, so there it is advice.
    """
    if (base := wheeled_base(subject)) is None:
        return
    from urdf_tools.analysis.mechanics.kinematics import start_poses

    poses, sides, shape = start_poses(subject), twin_links(subject), tree(subject)
    wheels = [str(wheel.joint.child) for wheel in base.wheels]
    leads = [poses[name][1, 3] - poses[sides[name]][1, 3] for name in wheels if name in sides]
    if not leads or min(leads) < _APART:
        return
    held = {n for arm in arms(subject) for n in shape.subtree(str(arm.joints[0].child))}
    pairs = [(left, right, 1, "to the right of") for left, right in sides.items()]
    pairs += [
        (name, rear, 0, "behind") for name in poses for rear in _rear_names(name) if rear in poses
    ]
    for first, second, axis, where in pairs:
        joint = shape.parent_joint.get(first)
        if joint is None or first in held or has_word(first, _HAS_OWN_SIDES):
            continue
        faces_ahead = poses[str(joint.parent)][axis, axis] > 0
        if faces_ahead and poses[first][axis, 3] < -_APART < _APART < poses[second][axis, 3]:
            held.update(shape.subtree(first))
            is_skid = joint.type == "fixed" and has_word(first, ("wheel",))
            yield Fault(
                f"link '{first}' lies {where} '{second}'",
                "swap the origins of their joints; x points forward and y to the left",
                joint.origin.element or joint.element,
                "xyz",
                link=first,
                severity="info" if is_skid or has_word(first, ("caster", "castor")) else None,
            )


def _rear_names(name: str) -> list[str]:
    match = _FRONT.search(name)
    words = {"front": ("rear", "back"), "F": "RB", "f": "rb"}[match[0]] if match else ()
    return [_FRONT.sub(word, name, count=1) for word in words]
