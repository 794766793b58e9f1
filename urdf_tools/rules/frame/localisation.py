from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_BASE = '<link name="base_link"/>'


@rule(
    "frame-localisation",
    "warning",
    cause=None,
    bad=ex.robot('<link name="odom"/>', _BASE, ex.joint_xml("odom_joint", "odom", "base_link")),
    good=ex.robot(_BASE),
)
def check(subject: Subject) -> Iterator[Fault]:
    """The robot's base is fixed to `odom` or `map`.

    REP 105 leaves those transforms to odometry and localisation. robot_state_publisher would
    publish a second, static one, and the robot would jump between the two.
    """
    for joint in subject.robot.joints:
        is_base = joint.child in ("base_link", "base_footprint", "odom")
        if joint.type != "fixed" or joint.parent not in ("odom", "map") or not is_base:
            continue
        rolls = any(other.type == "continuous" for other in subject.robot.joints)
        above = [j for j in subject.robot.joints if j.child == joint.parent and j.parent == "map"]
        also = "".join(f", and with them joint '{j.name}' and the link 'map'" for j in above)
        yield Fault(
            f"it fixes '{joint.child}' to '{joint.parent}', which conflicts with"
            f" {'odometry' if joint.parent == 'odom' else 'localisation'}",
            f"remove this joint and the link '{joint.parent}'{also}",
            joint.element,
            severity=None if rolls or joint.parent == "odom" else "info",
        )
