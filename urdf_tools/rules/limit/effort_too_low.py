from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.load_bounds import Burden, burdens
from urdf_tools.analysis.mounting import held_joints
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.tree import tree
from urdf_tools.errors import UsageError
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, Stage, rule
from urdf_tools.wording import number, series, unknown_choice

if TYPE_CHECKING:
    from urdf_tools.analysis.statics import Statics
    from urdf_tools.analysis.worst_load import Load

_WHAT = "gravity loads against effort limits"
_MOST_NAMED = 12


def _example(effort: int) -> Example:
    inertial = ex.tag("inertial", '<origin xyz="0 0 0.5"/>', ex.MASS, ex.inertia())
    limit = f'<limit lower="-1.5" upper="1.5" effort="{effort}" velocity="3"/>'
    return ex.robot(
        ex.joint_xml("shoulder", "base", "arm", '<axis xyz="0 1 0"/>', limit, kind="revolute"),
        ex.tag('link name="arm"', inertial),
        hidden=ex.tag('link name="base"', ex.INERTIAL),
    )


@rule("limit-effort-too-low", "warning", bad=_example(5), good=_example(20), stage=Stage.SEARCH)
def check(
    subject: Subject, *, max_ratio: float = 1.0, max_joints: float = 200
) -> Iterator[Fault | NotChecked]:
    """Somewhere in its range, a joint cannot hold what it carries against gravity.

    In a simulator the arm sags or falls there, whatever the controller's gains. Judged are robots
    fixed to `world`, arms (with their base upright), and joints that carry a `--payload`; legs and
    wheels are not. The load may be `max_ratio` times the effort. Robots with more than
    `max_joints` moving joints are not searched.
    """
    for link, _ in subject.settings.payloads:
        if link not in subject.robot.link_named:
            raise UsageError(f"--payload: {unknown_choice('link', link, subject.robot.link_named)}")
    if not tree(subject).is_sound:
        if any(map(_effort, subject.robot.joints)) and any(k.mass for k in subject.robot.links):
            yield NotChecked(_WHAT, "the links do not form one tree")
        return
    carried = burdens(subject)
    leaders = {joint.mimic.leader for joint in subject.robot.joints if joint.mimic}
    suspects = [
        joint
        for joint in held_joints(subject)
        if _effort(joint) > 0 and not joint.mimic and carried[str(joint.child)].mass > 0
        if joint.name in leaders
        or carried[str(joint.child)].bound(joint) > max_ratio * _effort(joint)
    ]
    if suspects and sum(joint.has_position for joint in subject.robot.joints) > max_joints:
        yield NotChecked(_WHAT, f"the search stops at {number(max_joints, 9)} moving joints")
    elif suspects:
        yield from _search(subject, suspects, carried, max_ratio)


def _effort(joint: Joint) -> float:
    return (joint.limit.effort or 0.0) if joint.limit and joint.has_position else 0.0


def _search(
    subject: Subject, suspects: list[Joint], carried: dict[str, Burden], max_ratio: float
) -> Iterator[Fault | NotChecked]:
    from urdf_tools.analysis.kinematics import mechanism
    from urdf_tools.analysis.statics import Statics
    from urdf_tools.analysis.transforms import is_usable
    from urdf_tools.analysis.worst_load import simplified, worst_loads

    model, payloads = mechanism(subject), subject.settings.payloads
    if not is_usable(mass for _, mass in payloads):
        raise UsageError("--payload: that mass is too large to compute with")
    statics = Statics(model, subject.robot, payloads)
    unread = (f"the mass of link '{link}' cannot be used" for link in statics.unweighed)
    if why := next(iter(model.unplaced.values()), None) or next(unread, None):
        yield NotChecked(_WHAT, why)
        return
    columns = [model.column[joint.name] for joint in suspects]
    for joint, column, load in zip(suspects, columns, worst_loads(statics, columns), strict=True):
        if joint.limit and load.torque > max_ratio * _effort(joint) * (1 + 1e-9):
            short = (
                simplified(statics, column, load) if len(model.start) <= _MOST_NAMED * 2 else load
            )
            yield Fault(
                _message(joint, short, statics, payloads),
                f"write the actuator's real effort, more than {number(load.torque)}; or check the"
                " masses that it carries, or narrow the limits",
                joint.limit.element,
                "effort",
                facts={"load": load.torque, "effort": _effort(joint)},
                caused_by=_dominant_mass(carried[str(joint.child)]),
            )


def _message(
    joint: Joint, load: Load, statics: Statics, payloads: tuple[tuple[str, float], ...]
) -> str:
    model, unit = statics.mechanism, "N" if joint.type == "prismatic" else "N m"
    positions = zip(model.variables, load.q, model.start, strict=True)
    moved = [f"{name}={number(value)}" for name, value, at in positions if abs(value - at) > 1e-4]
    rest = f" and {len(moved) - _MOST_NAMED} more" if len(moved) > _MOST_NAMED else ""
    pose = " ".join(moved[:_MOST_NAMED]) + rest if moved else "the start pose"
    loads = series([f"{number(mass)} kg at '{link}'" for link, mass in payloads])
    also = f" ({number(load.at_start, 3)} {unit} at the start pose)"
    return (
        f"gravity loads it with {number(load.torque)} {unit}{f' with {loads}' if loads else ''},"
        f" but its effort is {number(_effort(joint))} {unit}, so it gives way at {pose}"
        f"{also if moved and load.at_start > _effort(joint) else ''}"
    )


def _dominant_mass(burden: Burden) -> Hashable:
    """If one link is nearly all of the load, a fault in its mass is the cause."""
    inertial = burden.heaviest.inertial
    if inertial and (inertial.mass or 0.0) > 0.8 * burden.mass:
        return inertial.element, "mass"
    return None
