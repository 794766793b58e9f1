from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.control import blocks, declared_interfaces
from urdf_tools.analysis.extensions.controllers import configuration, has_known_claims
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.causes.control import UnmetClaim
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.control import GENERIC_HARDWARE
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._mimic import commanded_through
from urdf_tools.rules.rule import rule
from urdf_tools.wording import names

if TYPE_CHECKING:
    from urdf_tools.load.parameters.controllers import Controller, InterfaceClaim
    from urdf_tools.load.yaml import Node


@rule(
    "control-config-interface",
    "warning",
    cause=UnmetClaim,
    bad=demo.forward(interface="velocity"),
    good=demo.forward(),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A controller asks for an interface that no `<ros2_control>` block declares.

    The controller manager refuses to activate it. From Jazzy on a mimic joint cannot have a
    command interface, so the controller must name its leader. It is a warning where both sides are
    known: the controller is a standard one, and the hardware exports what its block declares. On
    Humble only mock and simulated hardware is sure to.
    """
    controllers = configuration(subject).controllers
    if controllers and not blocks(subject):
        yield NotChecked("the controllers' interfaces", "the robot has no <ros2_control> block")
        return
    for controller in controllers:
        for fault in _faults(controller, subject):
            is_known = has_known_claims(controller, subject) and _exports_its_block(subject)
            is_felt = is_known and configuration(subject).may_start(controller)
            fault.severity = None if is_felt else "info"
            yield fault


def _exports_its_block(subject: Subject) -> bool:
    drivers = (block.plugin_name for block in blocks(subject) if block.has_driver)
    return subject.settings.since("jazzy") or all(has_word(d, ("mock", "fake")) for d in drivers)


def _faults(controller: Controller, subject: Subject) -> Iterator[Fault]:
    declared = declared_interfaces(subject)
    claims = list(controller.claims(is_humble=not subject.settings.since("jazzy")))
    leaders = _leaders(claims, subject)
    for node in controller.joints():
        if node.text in leaders:
            yield _follower(controller, node, leaders[node.text], subject)
        elif node.text in subject.robot.joint_named and node.text not in declared:
            yield Fault(
                f"controller '{controller.name}' names the joint '{node.text}', which no"
                " <ros2_control> block lists",
                "list it in the block, or check that this file is meant for this robot",
                node.location,
                joint=node.text,
                cause=UnmetClaim(_is_certain(controller, subject)),
                caused_by=("listed", node.text),
            )
    unmet: dict[tuple[str, str], list[InterfaceClaim]] = {}
    for claim in (claim for claim in claims if claim.joint not in leaders):
        if claim.joint in declared and claim.interface not in declared[claim.joint][claim.kind]:
            unmet.setdefault((claim.kind, claim.interface), []).append(claim)
    yield from (_unmet(controller, alike, subject) for alike in unmet.values())


def _leaders(claims: list[InterfaceClaim], subject: Subject) -> dict[str, str]:
    """Of the followers that are commanded here, and have no command interface."""
    declared, named = declared_interfaces(subject), subject.robot.joint_named
    commanded = {claim.joint for claim in claims if claim.kind == "command"}
    return {
        name: leader
        for name in commanded
        if name in named and named[name].mimic and not declared.get(name, {}).get("command")
        if (leader := commanded_through(name, subject))
    }


def _follower(controller: Controller, node: Node, leader: str, subject: Subject) -> Fault:
    has_leader = any(joint.text == leader for joint in controller.joints())
    return Fault(
        f"controller '{controller.name}' commands the joint '{node.text}', which mimics"
        f" '{leader}' and so takes no commands",
        f"remove it here: it follows '{leader}'" if has_leader else f"name its leader, '{leader}'",
        node.location,
        joint=node.text,
        cause=UnmetClaim(_is_certain(controller, subject)),
    )


def _unmet(controller: Controller, claims: list[InterfaceClaim], subject: Subject) -> Fault:
    joint, kind, interface, node = claims[0]
    offered = declared_interfaces(subject)[joint][kind]
    return Fault(
        f"controller '{controller.name}' needs the {interface} {kind} interface of"
        f" {names(claim.joint for claim in claims)}, which <ros2_control> does not declare",
        f'add <{kind}_interface name="{interface}"/> there if the hardware has it, or else change'
        " the controller" + (f"; it declares {names(offered)}" if offered else ""),
        node.location,
        joint=joint,
        cause=UnmetClaim(_is_certain(controller, subject)),
        caused_by=("interface", joint, kind, interface),
    )


def _is_certain(controller: Controller, subject: Subject) -> bool:
    is_generic = all(block.plugin_name in GENERIC_HARDWARE for block in blocks(subject))
    is_known = is_generic and has_known_claims(controller, subject)
    return is_known and configuration(subject).is_started(controller)
