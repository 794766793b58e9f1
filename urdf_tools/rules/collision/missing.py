from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.mechanics.bodies import Body, bodies
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.analysis.units.misplacement import plausible_geometries
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Link
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import COLLISION_BOX, VISUAL_BOX, hinge
from urdf_tools.rules.rule import rule

_UNREAL = {"virtual", "dummy", "fake"}
_SOLID = ex.tag('link name="base"', VISUAL_BOX, COLLISION_BOX) + hinge(
    "slew", "base", "arm", "0 0 0.3"
)


@rule(
    "collision-missing",
    "warning",
    cause=None,
    bad=ex.robot(ex.tag('link name="arm"', VISUAL_BOX), hidden=_SOLID),
    good=ex.robot(ex.tag('link name="arm"', VISUAL_BOX, COLLISION_BOX), hidden=_SOLID),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A moving link has a visual but has no collision shape, although other links have.

    It passes through everything, in a simulator and in a planner. Links that are fixed to each
    other count as one. It is only advice on a marker or a virtual link, on a small link between two
    larger ones, on a bar of a linkage whose other bars collide, where the collision is commented
    out, and where most links have none.
    """
    seen = [
        body for body in bodies(subject) if _collides(body) or any(k.visuals for k in body.links)
    ]
    bare = [body for body in seen if not _collides(body)]
    for body in bare if len(bare) < len(seen) else ():
        link = next(link for link in body.links if link.visuals)
        is_exception = 2 * len(bare) <= len(seen) + 1
        geometry = plausible_geometries(subject).get(link.name)
        is_exception &= not (geometry and geometry.is_token) and not has_word(link.name, _UNREAL)
        is_exception &= not _is_bar_of_linkage(body, seen) and not _is_switched_off(link)
        if body.joint:
            yield Fault(
                "it moves and has a visual, but no collision, so it passes through everything",
                "add a <collision>, as the other links have",
                link.element,
                severity=None if is_exception and not _is_shielded(body, link, subject) else "info",
                caused_by=(link.element, "collision"),
            )


def _collides(body: Body) -> bool:
    return any(link.collisions for link in body.links)


def _is_switched_off(link: Link) -> bool:
    """Its collision is still written, in a comment or under a xacro condition."""
    return b"<collision" in link.element.source.data[link.element.offset : link.element.end]


def _is_bar_of_linkage(body: Body, seen: list[Body]) -> bool:
    """The bars of a closed linkage overlap, so authors keep only the outer ones' collisions."""
    followers = [other for other in seen if other.joint and other.joint.mimic]
    return body in followers and sum(map(_collides, followers)) >= 2


def _is_shielded(body: Body, link: Link, subject: Subject) -> bool:
    """Whether it is small beside the links before and after it, or may be."""
    shape, shaped = tree(subject), plausible_geometries(subject)
    joints = [j for own in body.links for j in shape.child_joints[own.name] if j.type != "fixed"]
    if link.name not in shaped or not (joints and body.joint):
        return bool(joints)
    names = str(body.joint.parent), *(str(joint.child) for joint in joints)
    named = subject.robot.link_named
    if any(name in named and named[name].shapes and name not in shaped for name in names):
        return True
    longest = max((shaped[name].bounds.longest for name in names if name in shaped), default=0.0)
    return shaped[link.name].bounds.longest < 0.75 * longest
