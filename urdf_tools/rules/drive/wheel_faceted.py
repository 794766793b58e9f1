from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.mobile.drives import is_simulated
from urdf_tools.analysis.shapes.solids import Solid, solids_of
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.rotations import axes_of, unit
from urdf_tools.model.robot import Joint
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.physical import rounded
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import names, number

_DIRECTIONS = 180
# A detailed mesh with such low bumps, in metres or as a share of its radius, is a tyre's tread.
_TREAD_FACES, _TREAD_METRES, _TREAD_SHARE = 1000, 0.001, 0.01
_BALL = 0.9  # of the diameter: a wheel so wide may be a ball


def _example(shape: str) -> Example:
    ring = [(0.05 * math.cos(i * math.pi / 4), 0.05 * math.sin(i * math.pi / 4)) for i in range(8)]
    lines = [f"v {x:.4f} {y:.4f} {z}" for z in (-0.01, 0.01) for x, y in ring]
    lines += [f"f {i + 1} {(i + 1) % 8 + 1} {(i + 1) % 8 + 9} {i + 9}" for i in range(8)]
    lines += ["f 8 7 6 5 4 3 2 1", "f 9 10 11 12 13 14 15 16"]
    wheels = demo.wheel("left", shape), demo.wheel("right")
    return demo.cart({"tyre.obj": "\n".join(lines)}, wheels="\n".join(wheels))


@rule(
    "drive-wheel-faceted",
    "warning",
    cause=None,
    bad=_example('<mesh filename="tyre.obj"/>'),
    good=_example(demo.TYRE),
)
def check(subject: Subject, *, most_bump: float = 0.004) -> Iterator[Fault]:
    """A driven wheel of a simulated robot collides as a mesh or box with flat sides.

    It rises and falls with each facet, so the robot shakes and slips, and odometry drifts.
    `most_bump` is that rise as a fraction of the radius; the default is a wheel of 35 sides. A fine
    tread gets only advice.
    """
    base = wheeled_base(subject)
    if base is None or base.kind == "omni":  # its rim is rollers
        return
    if not (base.drive.is_simulated if base.drive else is_simulated(subject)):
        return
    bumpy = []
    for wheel in (w for w in base.wheels if w.radius and not w.rollers):
        parts = solids_of(subject.robot.link_named[str(wheel.joint.child)].collisions, subject)
        if parts and len(parts) == 1 and parts[0].geometry.kind in ("mesh", "box"):
            radius, bump, advice = _outline(parts[0], wheel.joint)
            bumpy += [(wheel, parts[0], bump, advice)] if bump > most_bump * radius else []
    if bumpy:
        wheel, solid, bump, advice = bumpy[0]
        is_low = bump < max(_TREAD_METRES, _TREAD_SHARE * (wheel.radius or 0))
        is_tread = is_low and len(solid.faces()) > _TREAD_FACES
        yield Fault(
            f"the collision {solid.geometry.kind} of"
            f" {names(str(wheel.joint.child) for wheel, *_ in bumpy)} is not round: the wheel rises"
            f" and falls by {number(1000 * bump, 2)} mm as it rolls, so the robot shakes",
            advice,
            solid.geometry.element,
            severity="info" if is_tread else None,
        )


def _outline(solid: Solid, joint: Joint) -> tuple[float, float, str]:
    """Its radius, how much its hub's height varies, and the shape to write instead."""
    import numpy as np

    axis = np.array(unit(joint.axis))
    roll, pitch = -math.asin(axis[1]), math.atan2(axis[0], axis[2])
    across = np.array(axes_of((roll, pitch, 0))[:2])
    angles = np.linspace(0, math.tau, _DIRECTIONS, endpoint=False)
    flat, along = across @ solid.vertices().T, solid.vertices() @ axis
    distances = np.hypot(*flat)
    rim = flat[:, distances > distances.max() / 2]
    heights = np.array([(math.cos(a) * rim[0] + math.sin(a) * rim[1]).max() for a in angles])
    radius, centre = float(heights.max()), axis * (along.max() + along.min()) / 2
    advice = (
        f'collide as <cylinder radius="{number(radius)}" length="{number(np.ptp(along))}"/>, with'
        f' <origin xyz="{rounded(tuple(centre))}" rpy="{rounded((roll, pitch, 0))}"/>'
    )
    farthest = np.linalg.norm(solid.vertices() - centre, axis=1).max()
    if np.ptp(along) > 2 * _BALL * radius and _BALL * farthest < radius:
        advice = (
            f'collide as <sphere radius="{number(radius)}"/>, with'
            f' <origin xyz="{rounded(tuple(centre))}"/>'
        )
    return radius, float(np.ptp(heights)), advice
