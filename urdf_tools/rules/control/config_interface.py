from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.control import blocks, declared_interfaces
from urdf_tools.analysis.controllers import configuration
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.control import GENERIC_HARDWARE
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import names

if TYPE_CHECKING:
    from urdf_tools.load.controllers import Claim, Controller


@rule(
    "control-config-interface",
    "warning",
    bad=demo.forward(interface="velocity"),
    good=demo.forward(),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A controller asks for an interface that no `<ros2_control>` block declares.

    The controller manager refuses to activate it. A driver of your own may export more than its
    block declares; mock and simulated hardware do not.
    """
    controllers, declared = configuration(subject).controllers, declared_interfaces(subject)
    if controllers and not blocks(subject):
        yield NotChecked("the controllers' interfaces", "the robot has no <ros2_control> block")
        return
    for controller in controllers:
        for node in controller.joints():
            if node.text in subject.robot.joint_named and node.text not in declared:
                yield Fault(
                    f"controller '{controller.name}' names the joint '{node.text}', which no"
                    " <ros2_control> block lists",
                    "list it in the block, or remove it here",
                    node.location,
                    joint=node.text,
                    facts={"fatal": _is_certain(subject)},
                    caused_by=("listed", node.text),
                )
        unmet: dict[tuple[str, str], list[Claim]] = {}
        for claim in controller.claims():
            if claim.joint in declared and claim.interface not in declared[claim.joint][claim.kind]:
                unmet.setdefault((claim.kind, claim.interface), []).append(claim)
        yield from (_unmet(controller, claims, subject) for claims in unmet.values())


def _unmet(controller: Controller, claims: list[Claim], subject: Subject) -> Fault:
    joint, kind, interface, node = claims[0]
    offered = declared_interfaces(subject)[joint][kind]
    return Fault(
        f"controller '{controller.name}' needs the {interface} {kind} interface of"
        f" {names(claim.joint for claim in claims)}, which <ros2_control> does not declare",
        f'add <{kind}_interface name="{interface}"/> there'
        + (f"; it declares {names(offered)}" if offered else ""),
        node.location,
        joint=joint,
        facts={"fatal": _is_certain(subject)},
        caused_by=("interface", joint, kind, interface),
    )


def _is_certain(subject: Subject) -> bool:
    is_generic = all(block.plugin_name in GENERIC_HARDWARE for block in blocks(subject))
    return is_generic and subject.settings.controllers is not None
