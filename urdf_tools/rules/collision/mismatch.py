from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.inertia.dynamics import has_no_dynamics
from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.shapes.mismatch import Mismatch, is_doubled, mismatches
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.lengths import longest_length
from urdf_tools.analysis.units.misplacement import plausible_geometries
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import COLLISION_BOX, VISUAL_BOX, placed, rounded, sides
from urdf_tools.rules.rule import rule
from urdf_tools.usage import Program
from urdf_tools.wording import number

# Of the longest length in the robot.
_SLIGHT = 0.02
_SLIGHT_ON_A_FITTING = 0.15
_KEY_ATTRIBUTE = {"offset": "xyz", "rotated": "rpy"}


@rule(
    "collision-mismatch",
    "warning",
    cause=None,
    bad=ex.link(VISUAL_BOX, placed("collision", "0 0 0.15", ex.BOX)),
    good=ex.link(VISUAL_BOX, COLLISION_BOX),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A link's collision shape is away from its visual, is rotated, or has another size.

    RViz shows the visual, so nobody sees that the robot collides somewhere else. Padded and
    simplified shapes pass, and so do contact spheres. One that covers only a part of the visual, or
    reaches over a neighbour, gets only advice. So does a small difference on a fixed part, and a
    collision that lies below its link's lidar, and any in a project with no simulator and no
    MoveIt. The finding is put on the one of the two that the inertial disagrees with.
    """
    for link, mismatch in mismatches(subject).items():
        solid, attribute = mismatch.blamed, _KEY_ATTRIBUTE.get(mismatch.kind)
        origin = solid.shape.origin.element or solid.shape.element
        is_felt = (
            mismatch.is_sure and _collides(subject) and not _is_detail(link, mismatch, subject)
        )
        message, advice = _words(mismatch)
        if _ducks_under_rays(link, mismatch, subject):
            is_felt, advice = False, "leave it, if that keeps the lidar from seeing its own body"
        yield Fault(
            message,
            advice,
            origin if attribute else solid.geometry.element,
            attribute,
            severity=None if is_felt else "info",
            size=_largest_gap(mismatch),
        )


def _collides(subject: Subject) -> bool:
    """Whether a simulator or a planner may read its collision shapes."""
    is_planned = Program.MOVEIT in subject.settings.usage.programs
    return not has_no_dynamics(subject) or is_planned or srdf(subject) is not None


def _ducks_under_rays(link: str, mismatch: Mismatch, subject: Subject) -> bool:
    """Gazebo Classic's rays hit collision shapes, so authors lower the lidar's own."""
    is_lowered = mismatch.collision.high[2] < min(0, mismatch.visual.high[2])
    own = (s for block, name in extensions(subject) if name == link for s in block.children)
    return mismatch.kind == "offset" and is_lowered and any(s.get("type") == "ray" for s in own)


def _is_detail(link: str, mismatch: Mismatch, subject: Subject) -> bool:
    """One of a body's parts, which is off by little for a robot of this size."""
    body, shaped = body_of(subject).get(link), plausible_geometries(subject)
    others = [k.name for k in body.links if k.shapes and k.name != link] if body else []
    longest = max((shaped[name].bounds.longest for name in others if name in shaped), default=0)
    is_fitting = 2 * max(mismatch.visual.longest, mismatch.collision.longest) < longest
    slight = _SLIGHT_ON_A_FITTING if is_fitting else _SLIGHT
    return bool(others) and _largest_gap(mismatch) < slight * longest_length(subject)


def _largest_gap(mismatch: Mismatch) -> float:
    """Between a face of the visual's bounding box and the same face of the collision's."""
    visual, collision = ((*box.low, *box.high) for box in (mismatch.visual, mismatch.collision))
    return max(abs(a - b) for a, b in zip(visual, collision, strict=True))


def _words(mismatch: Mismatch) -> tuple[str, str]:
    kind, visual, collision, blamed, _ = mismatch
    tag = blamed.shape.element.tag
    other = "visual" if tag == "collision" else "collision"
    own, theirs = (collision, visual) if tag == "collision" else (visual, collision)
    both = f"its {tag} measures {sides(own)}, but its {other} {sides(theirs)}"
    if kind == "offset":
        shift = [b - a for a, b in zip(own.centre, theirs.centre, strict=True)]
        moved = tuple(a + b for a, b in zip(blamed.offset, shift, strict=True))
        return (
            f"its {tag} lies {number(math.hypot(*shift), 3)} m from its {other}, which measures"
            f" {sides(theirs)}",
            f'compare the xyz and rpy of the two origins; xyz="{rounded(moved)}" would centre the'
            f" {tag} on the {other}",
        )
    if kind == "rotated":
        why = "; a cylinder lies along z until it is rotated" * (blamed.geometry.kind == "cylinder")
        return f"{both}: one is rotated relative to the other", f"check the rpy of the {tag}{why}"
    if is_doubled(own, theirs) and blamed.geometry.kind not in ("box", "mesh"):
        return both, f'is the radius a diameter? Write radius="{number(blamed.size[0] / 2, 9)}"'
    return both, f"check the {'scale and the file' if blamed.mesh else 'size'} of the {tag}"
