from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.exporters import has_default_limits
from urdf_tools.analysis.extensions.ranges import unit_of
from urdf_tools.analysis.inertia.influence import force_driven
from urdf_tools.analysis.mechanics.load_bounds import subtree_loads
from urdf_tools.analysis.mechanics.mounting import held_joints
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.errors import UsageError
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, Stage, rule
from urdf_tools.wording import names, number, series, unknown_choice

if TYPE_CHECKING:
    from urdf_tools.analysis.mechanics.statics import Statics
    from urdf_tools.analysis.mechanics.worst_load import Load

_WHAT = "gravity loads against effort limits"
_MOST_NAMED = 12
_MOVED = 1e-4  # radians or metres


def _example(effort: int) -> Example:
    inertial = ex.tag("inertial", '<origin xyz="0 0 0.5"/>', ex.MASS, ex.inertia())
    limit = f'<limit lower="-1.5" upper="1.5" effort="{effort}" velocity="3"/>'
    return ex.robot(
        ex.joint_xml("shoulder", "base", "arm", '<axis xyz="0 1 0"/>', limit, kind="revolute"),
        ex.tag('link name="arm"', inertial),
        hidden=ex.tag('link name="base"', ex.INERTIAL),
    )


@rule(
    "limit-effort-too-low",
    "warning",
    cause=None,
    bad=_example(5),
    good=_example(20),
    stage=Stage.SEARCH,
)
def check(
    subject: Subject, *, max_ratio: float = 1.0, max_joints: float = 200
) -> Iterator[Fault | NotChecked]:
    """Somewhere in its range, a joint cannot hold what it carries against gravity.

    In a simulator the arm sags or falls there, whatever the controller's gains. This checks robots
    fixed to `world`, arms (with their base upright), and joints that carry a `--payload`. Others
    that may be too weak, as in legs and wheels, are listed as not checked. The load may be
    `max_ratio` times the effort. Robots with more than `max_joints` moving joints are not searched.
    In a project it is a warning only where the joint has an effort command, or a simulator drives
    it by force. Otherwise nothing reads the effort, and it is advice.
    """
    for link, _ in subject.settings.payloads:
        if link not in subject.robot.link_named:
            raise UsageError(f"--payload: {unknown_choice('link', link, subject.robot.link_named)}")
    has_mass = subject.settings.payloads or any(link.mass for link in subject.robot.links)
    if not has_mass or not any(map(_effort, subject.robot.joints)):
        return
    if not tree(subject).is_sound:
        yield NotChecked(_WHAT, "the links do not form one tree")
        return
    suspects = _suspects(subject, max_ratio)
    held = {joint.name for joint in held_joints(subject)} if suspects else set()
    if skipped := [joint.name for joint in suspects if joint.name not in held]:
        yield NotChecked(
            f"{_WHAT} at {names(skipped, 3)}",
            "the ground may carry this part, as it does a leg or a wheel; if it does not, fix the"
            " robot to a link 'world', or name the part's tip in --payload",
        )
    if judged := [joint for joint in suspects if joint.name in held]:
        if sum(joint.has_position for joint in subject.robot.joints) > max_joints:
            yield NotChecked(_WHAT, f"the search stops at {number(max_joints, 9)} moving joints")
        else:
            yield from _search(subject, judged, max_ratio)


def _effort(joint: Joint) -> float:
    return (joint.limit.effort or 0.0) if joint.limit and joint.has_position else 0.0


def _suspects(subject: Subject, max_ratio: float) -> list[Joint]:
    """The joints that a bound does not clear. It knows nothing of a leader's followers."""
    carried = subtree_loads(subject)
    leaders = {joint.mimic.leader for joint in subject.robot.joints if joint.mimic}
    return [
        joint
        for joint in tree(subject).parent_joint.values()
        if not joint.mimic and (most := max_ratio * _effort(joint)) > 0
        if joint.name in leaders or not carried[str(joint.child)].bound(joint) <= most
    ]


def _search(
    subject: Subject, suspects: list[Joint], max_ratio: float
) -> Iterator[Fault | NotChecked]:
    from urdf_tools.analysis.mechanics.kinematics import kinematic_model
    from urdf_tools.analysis.mechanics.load_causes import distorted_links
    from urdf_tools.analysis.mechanics.statics import Statics
    from urdf_tools.analysis.mechanics.worst_load import overloads
    from urdf_tools.geometry.transforms import is_usable

    model, payloads = kinematic_model(subject), subject.settings.payloads
    if not is_usable(mass for _, mass in payloads):
        raise UsageError("--payload: that mass is too large to compute with")
    statics = Statics(model, subject.robot, payloads)
    unread = (f"the mass of link '{link}' cannot be used" for link in statics.unweighed)
    if why := next(iter(model.unplaced.values()), None) or next(unread, None):
        yield NotChecked(_WHAT, why)
        return
    distorted = distorted_links(subject)
    joints = {model.column[j.name]: j for j in suspects if j.child not in distorted}
    limits = {column: max_ratio * _effort(joint) for column, joint in joints.items()}
    for column, load in overloads(statics, limits).items():
        joint = joints[column]
        yield Fault(
            _message(joint, load, statics, payloads),
            "compare the effort with the actuator's data sheet, and check the masses that it"
            " carries; a passive joint needs no effort",
            joint.limit.element if joint.limit else joint.element,
            "effort",
            severity=None if joint.name in force_driven(subject) else "info",
            caused_by=_cause(joint, load, limits[column], statics, subject),
            size=load.torque / _effort(joint),
        )


def _message(
    joint: Joint, load: Load, statics: Statics, payloads: tuple[tuple[str, float], ...]
) -> str:
    model, unit = statics.kinematics, unit_of(joint, "effort")
    positions = zip(model.variables, load.q.tolist(), model.start.tolist(), strict=True)
    moved = [(name, value) for name, value, start in positions if abs(value - start) > _MOVED]
    pose = " ".join(f"{name}={number(value)}" for name, value in moved[:_MOST_NAMED])
    pose += f" and {len(moved) - _MOST_NAMED} more" if len(moved) > _MOST_NAMED else ""
    if moved and load.at_start > _effort(joint):
        pose += f", and even at the start pose ({number(load.at_start, 3)} {unit})"
    loads = series([f"{number(mass)} kg at '{link}'" for link, mass in payloads])
    return (
        f"{f'with {loads}, ' if loads else ''}gravity needs {number(load.torque)} {unit} of it, but"
        f" its effort is {number(_effort(joint))} {unit}, so it sags at"
        f" {pose or 'the start pose'}"
    )


def _cause(joint: Joint, load: Load, limit: float, statics: Statics, subject: Subject) -> Hashable:
    """An exporter's default; or a doubtful mass, if the joint would hold that pose without it."""
    from urdf_tools.analysis.mechanics.load_causes import doubts_below

    if has_default_limits(joint, subject):
        return joint.element, "default effort"
    if doubts := doubts_below(str(joint.child), subject):
        corrected = statics.reweighed({link: doubt[:2] for link, doubt in doubts.items()})
        if abs(corrected.torques(load.q)[statics.kinematics.column[joint.name]]) <= limit:
            return next(iter(doubts.values())).key
    return None
