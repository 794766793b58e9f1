from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.base import WheeledBase, wheeled_base
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.physical import rounded
from urdf_tools.rules.rule import rule
from urdf_tools.rules.stand._placing import placing
from urdf_tools.wording import number

if TYPE_CHECKING:
    from urdf_tools.analysis.mobile.stance import Stance

_REACHES = 0.25  # of a wheel's radius: a visual that ends this near the floor is meant to touch it


@rule(
    "stand-unsupported",
    "warning",
    cause=None,
    bad=demo.cart(caster=demo.caster("visual")),
    good=demo.cart(caster=demo.caster("visual", "collision")),
)
def check(subject: Subject, *, most_degrees: float = 2.0) -> Iterator[Fault]:
    """A wheeled robot does not rest level: it tips by more than `most_degrees`.

    Its centre of mass is not above its wheels and casters, or a caster has no collision, or ends
    too high or too low. The robot drags its body, and its lidar sees the floor. A robot with
    two wheels and no caster may be meant to balance. It gets only advice, unless it has a simulated
    drive and no IMU.
    """
    if (base := wheeled_base(subject)) is None:
        return
    from urdf_tools.analysis.mobile.stance import stance

    rest = stance(subject)
    if rest is None or not rest.is_rigid or math.degrees(rest.tilt) <= most_degrees:
        return
    fault = _bare_caster(subject, base, rest) or _tipping(subject, base, rest)
    fault.caused_by = fault.caused_by or "lifted"
    fault.key = fault.key or "stance"
    yield fault


def _outcome(rest: Stance) -> str:
    if rest.plane is None:
        return "the robot falls over"
    return f"the robot tips by {number(math.degrees(rest.tilt), 2)} degrees"


def _bare_caster(subject: Subject, base: WheeledBase, rest: Stance) -> Fault | None:
    from urdf_tools.analysis.mobile.wheels import placed_solids

    reach = _REACHES * base.measured()["radius"]
    for name, link in subject.robot.link_named.items():
        own = [part.height for part in rest.parts if part.link == name]
        if min(own, default=math.inf) < 2 * reach:
            continue
        for _, solid in placed_solids([name], "visual", subject) or ():
            is_covered = any(
                p.height < reach and not p.solid.bounds.gap(solid.bounds) for p in rest.parts
            )
            if abs(solid.bounds.low[2] - rest.floor) < reach and not is_covered:
                return Fault(
                    f"its visual reaches the floor, but no collision does, so {_outcome(rest)}",
                    "add a <collision> of the same shape",
                    solid.shape.element if own else link.element,
                    key=(link.element, "collision"),
                    caused_by=(link.element, "collision"),
                )
    return None


def _tipping(subject: Subject, base: WheeledBase, rest: Stance) -> Fault:
    tyres = {link for w in base.wheels for link in tree(subject).subtree(str(w.joint.child))}
    props = [part for part in rest.contacts if part.link not in tyres]
    prop = max(props, key=lambda part: abs(part.height), default=None)
    small = base.measured().get("separation", 0) / 2
    if prop and (prop.height < 0 or max(prop.solid.bounds.extents[:2]) < small):
        where, move = ("above", "down") if prop.height > 0 else ("below", "up")
        return Fault(
            f"it ends {number(abs(prop.height), 3)} m {where} the driven wheels' lowest point, so"
            f" {_outcome(rest)}",
            f"move it {move} by {number(abs(prop.height), 3)} m",
            placing(prop.link, prop.solid, subject),
            link=prop.link,
        )
    links = subject.robot.links
    heaviest = max(links, key=lambda link: link.mass or 0)
    centre = rounded(tuple(round(value, 3) for value in rest.centre_of_mass[:2].tolist()))
    reach = _REACHES * base.measured()["radius"]
    has_casters = any(p.link not in tyres and p.height < reach for p in rest.parts)
    is_driven = bool(base.drive and base.drive.is_simulated)
    has_imu = any(
        e.tag == "sensor" and e.get("type") == "imu" for e in subject.robot.element.walk()
    )
    may_balance = not has_casters and len(base.wheels) <= 2
    return Fault(
        f"the robot's centre of mass, at x y = {centre}, is not above its wheels and casters, so"
        f" {_outcome(rest)}" + (f" onto '{prop.link}'" if prop else ""),
        "correct this link's centre of mass, or add a caster on that side"
        + ", unless the robot is meant to balance" * may_balance,
        heaviest.inertial.element if heaviest.inertial else heaviest.element,
        severity="info" if may_balance and (has_imu or not is_driven) else None,
    )
