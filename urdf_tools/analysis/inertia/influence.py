"""Whether a wrong mass or tensor would change how the robot moves."""

from __future__ import annotations

from urdf_tools.analysis.extensions.control import driven_joints, set_in_place
from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.gazebo_bodies import gazebo_body_of
from urdf_tools.analysis.inertia.tensors import Tensor, tensors
from urdf_tools.analysis.mechanics.actuation import is_alone, joints_of_gazebo_motors
from urdf_tools.analysis.mechanics.bodies import bodies, body_of
from urdf_tools.analysis.mechanics.mounting import arms, is_mounted
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.model.robot import Link
from urdf_tools.usage import SIMULATORS, Standing

_SMALL_SHARE = 0.15  # of a body's mass: a sensor or a bracket
_STAND_IN_KG = 1e-5  # written only because a tool wants a mass above 0
_JOINTS_OF_AN_ARM = 3
_UNFELT_SHARE = 0.05  # of a body's mass or inertia
_SIMULATED_HARDWARE = ("gazebo", "gz", "ign", "mujoco", "webots")  # words of a plugin's name


def never_moves(link: Link, subject: Subject) -> bool:
    """It is welded to the world, or is the foot of a robot that is nothing but an arm."""
    body = body_of(subject).get(link.name)
    return body is not None and body.joint is None and _stands_still(subject)


def never_rotates(link: Link, subject: Subject) -> bool:
    """It never moves, or only slides on something that does not."""
    body = body_of(subject).get(link.name)
    while body and body.joint and body.joint.type == "prismatic" and tree(subject).is_sound:
        body = body_of(subject).get(str(body.joint.parent))
    return body is not None and never_moves(body.links[0], subject)


@computed
def _stands_still(subject: Subject) -> bool:
    if is_mounted(subject):
        return True
    free = sum(bool(body.joint and not body.joint.mimic) for body in bodies(subject))
    return any(len(arm.joints) == free >= _JOINTS_OF_AN_ARM for arm in arms(subject))


def is_small_part(link: Link, subject: Subject) -> bool:
    """It is welded into a much heavier body."""
    body = gazebo_body_of(subject).get(link.name)
    whole = body.mass if body else None
    return bool(whole and (link.mass or 0) <= _SMALL_SHARE * whole)


def is_lost_in_body(kilograms: float, link: Link, subject: Subject) -> bool:
    """So much more or less on this link is nothing to the rigid body that it is welded into."""
    body = body_of(subject).get(link.name)
    return body is not None and kilograms <= _UNFELT_SHARE * ((body.mass or 0) - (link.mass or 0))


def adds_little(tensor: Tensor, subject: Subject) -> bool:
    """It is fixed to, or slides on, links whose inertia is far larger than even this one."""
    shape, name = tree(subject), tensor.link.name
    carriers: set[str] = set()
    while shape.is_sound and (joint := shape.parent_joint.get(name)):
        if joint.type not in ("fixed", "prismatic"):
            break
        name = str(joint.parent)
        carriers.update(k.name for k in body_of(subject)[name].links if k is not tensor.link)
    carried_by = sum(other.moments[2] for other in tensors(subject) if other.link.name in carriers)
    return tensor.moments[2] <= _SMALL_SHARE * carried_by


def has_influence(tensor: Tensor, subject: Subject) -> bool:
    """False where the other parts of its rigid body outweigh it, in mass and in inertia."""
    if not is_small_part(tensor.link, subject):
        return True
    body = gazebo_body_of(subject)[tensor.link.name]
    return tensor.moments[2] > _largest_moments(subject)[body.name] - tensor.moments[2]


@computed
def _largest_moments(subject: Subject) -> dict[str, float]:
    """By body: the sum over its links, which understates the body's own."""
    body_named = gazebo_body_of(subject)
    sums = {body.name: 0.0 for body in body_named.values()}
    for tensor in tensors(subject):
        if body := body_named.get(tensor.link.name):
            sums[body.name] += tensor.moments[2]
    return sums


def is_left_unweighed(link: Link, subject: Subject) -> bool:
    """It has no real mass, in a robot that the project launches but never simulates."""
    return _is_never_simulated(subject) and (link.mass or 0) <= _STAND_IN_KG


def is_prop(subject: Subject) -> bool:
    """One link with no plugin, which lies in a project and is not what its launches describe."""
    settings = subject.settings
    is_bare = not (subject.robot.joints or plugins(subject) or settings.targets)
    return is_bare and Standing.UNLAUNCHED in settings.standing


def is_only_shown(subject: Subject) -> bool:
    """The project launches it, but neither simulates nor drives it."""
    return _is_never_simulated(subject) and not subject.robot.element.find("ros2_control")


@computed
def force_driven(subject: Subject) -> set[str]:
    """The joints whose motor works against the model's masses, within its effort limit.

    A project must show that. Of a file that is checked alone nothing is known, so all count.
    """
    settings, every = subject.settings, set(subject.robot.joint_named)
    if settings.targets or settings.payloads or subject.robot.element.find("mujoco"):
        return every
    found = set(every) if is_alone(subject) else joints_of_gazebo_motors(subject)
    for block, part, joint in driven_joints(subject):
        commands = {interface.name for interface in part.of_kind("command")}
        is_simulated = has_word(block.plugin_name or "", _SIMULATED_HARDWARE)
        if "effort" in commands or (commands and is_simulated):
            found.add(joint.name)
    return found - set_in_place(subject)


def feels_no_force(joint: str, subject: Subject) -> bool:
    """It is put in place, or commanded by position or speed on a robot that is never simulated."""
    is_real = _is_never_simulated(subject) and subject.robot.element.find("ros2_control")
    return joint in set_in_place(subject) or bool(is_real and joint not in force_driven(subject))


@computed
def _is_never_simulated(subject: Subject) -> bool:
    settings, element = subject.settings, subject.robot.element
    is_asked_for = settings.targets or settings.payloads or element.find("mujoco")
    is_simulated = settings.usage.programs & SIMULATORS or element.find("gazebo")
    return bool(settings.usage.launches) and not (is_asked_for or is_simulated)
