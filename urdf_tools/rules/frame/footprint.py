from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.usage import Program
from urdf_tools.wording import number


@rule(
    "frame-footprint",
    "warning",
    cause=None,
    bad=demo.cart(footprint=demo.footprint(0)),
    good=demo.cart(footprint=demo.footprint()),
)
def check(subject: Subject, *, most_metres: float = 0.02) -> Iterator[Fault]:
    """`base_footprint` is not on the floor.

    Maps and costmaps are in its plane. In RViz the robot sinks into the map or floats, and every
    sensor's height above the floor is wrong by the same amount. Over a quarter of `most_metres`
    gets advice, and so does any height in a robot that is launched without Nav2.
    """
    frame = next((n for n in subject.robot.link_named if n.endswith("base_footprint")), None)
    if frame is None or (base := wheeled_base(subject)) is None:
        return
    from urdf_tools.analysis.mechanics.kinematics import start_poses

    shape, poses = tree(subject), start_poses(subject)
    carriers = {body_of(subject)[str((w.steering or w.joint).parent)] for w in base.wheels}
    if frame not in poses or carriers != {body_of(subject)[frame]}:
        return
    if not all(wheel.radius for wheel in base.wheels) or subject.robot.link_named[frame].shapes:
        return
    height = poses[frame][2, 3] - min(w.centre[2] - (w.radius or 0) for w in base.wheels)
    is_above = frame in shape.lineage(str(base.wheels[0].joint.child))
    joint = shape.child_joints[frame][0] if is_above else shape.parent_joint[frame]
    usage = subject.settings.usage
    may_navigate = not usage.launches or Program.NAV2 in usage.programs
    if abs(height) > most_metres / 4 and joint.origin.xyz:
        z = joint.origin.xyz[2] + (height if is_above else -height)
        yield Fault(
            f"it puts '{frame}' {number(abs(height), 3)} m {'above' if height > 0 else 'below'} the"
            " floor that the wheels stand on",
            f"if the wheels' radius and height are right, write {number(round(z, 4))} for z in"
            " its origin",
            joint.origin.element or joint.element,
            "xyz",
            severity=None if abs(height) > most_metres and may_navigate else "info",
            caused_by="lifted",
        )
