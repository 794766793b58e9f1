from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.contact.exemptions import colliders
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.rules.collision import _self
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.usage import Program
from urdf_tools.wording import names, number

if TYPE_CHECKING:
    from urdf_tools.analysis.contact.burials import Burial


@rule(
    "collision-self-buried",
    "warning",
    cause=None,
    bad=_self.example(-0.2),
    good=_self.example(0.2),
    stage=Stage.SEARCH,
)
def check(subject: Subject, *, share: float = _self.BURIED) -> Iterator[Fault | NotChecked]:
    """At the start pose, a link lies inside another, or an arm is mounted inside its base.

    A wrong sign or frame in an origin does this. A planner then finds no valid state, and a
    simulator with self-collision throws the links apart. At least `share` of the link's collision
    volume must be inside. It skips other joined links, pairs that an SRDF disables, markers,
    safety envelopes, and a correct link that is there only in this pose: folded at a joint's stop,
    or in another limb. It is only advice in a robot that is launched with neither MoveIt nor
    self-collision.
    """
    if not colliders(subject):
        return
    from urdf_tools.analysis.contact.burials import burials, is_envelope
    from urdf_tools.analysis.contact.overlaps import overlaps

    if (found := overlaps(subject)) is None:
        yield _self.CROWDED
        return
    for link, burial in burials(subject, found, share).items():
        if link == burial.link:
            yield _fault(burial, subject)
    if zones := [link for link in colliders(subject) if is_envelope(link, subject)]:
        why = "it has almost no mass, and is named like a safety zone"
        yield NotChecked(f"what lies inside {names(zones, 3)}", why)


def _may_be_checked(subject: Subject) -> bool:
    """Gazebo lets a robot's links overlap unless it is told otherwise."""
    usage = subject.settings.usage
    if not usage.launches or subject.settings.targets or Program.MOVEIT in usage.programs:
        return True
    switches = (e for e in subject.robot.element.walk() if e.tag in ("selfCollide", "self_collide"))
    return any(e.text.strip().lower() in ("true", "1") for e in switches) or bool(srdf(subject))


def _fault(burial: Burial, subject: Subject) -> Fault:
    link, followers, (guest, host, share) = burial.link, burial.followers, burial.overlap
    amount = "all" if share > 0.995 else f"{share:.0%}"
    where = f"of it lies inside '{host}'" if link == guest else f"of '{guest}' lies inside it"
    also = f"; {names(followers, 3)} below it overlap{'' if followers[1:] else 's'} too"
    joint = tree(subject).parent_joint.get(link)
    if joint is None or burial.is_adrift:
        shape = colliders(subject)[link][0].shape
        at, suspect = shape.origin.element or shape.element, "this collision"
    else:
        at, suspect = joint.origin.element or joint.element, f"joint '{joint.name}' and those above"
    effect = "the robot starts in self-collision"
    advice = f"check the origin of {suspect}; {_self.to_disable(guest, host)}"
    if mount := burial.mount:
        effect, advice = "the arm is mounted inside its base", f"check the origin of {suspect}"
        if not burial.is_adrift:
            at = mount.joint.origin.element or mount.joint.element
            advice = (
                f"check the origin of joint '{mount.joint.name}': to stand on top of '{host}', the"
                f" arm must be {number(mount.depth, 3)} m higher; if it should hang below or"
                " stick out sideways, rotate it with rpy instead"
            )
    return Fault(
        f"link '{link}': {amount} {where} at the start pose, so {effect}"
        + (also if followers else ""),
        advice,
        at,
        link=link,
        severity=None if burial.mount or _may_be_checked(subject) else "info",
        key=_self.burial_key(link),
        size=share,
    )
