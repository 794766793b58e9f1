from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import declared_interfaces
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.extensions.yaml_fixes import renamed
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.control import UnmetClaim
from urdf_tools.finding import Fault
from urdf_tools.load.parameters.stock_controllers import STOCK_PACKAGES
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule

_FRAMES = (
    "base_frame_id",
    "frame_id",
    "kinematics.base",
    "kinematics.tip",
    "ft_sensor.frame.id",
    "control.frame.id",
)
_MOST_JOINTS = 3  # more unknown joints than these have one cause, such as a prefix
_COMPONENTS = ("sensor_name", "ft_sensor.name", "gpios")


@rule(
    "control-config-unknown-name",
    "warning",
    cause=UnmetClaim,
    bad=demo.forward(joint="sholder"),
    good=demo.forward(),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A controller names a joint, sensor or link that the robot lacks.

    With an unknown joint or sensor it cannot be activated. With an unknown link, what it
    publishes is not connected to the robot in TF.
    """
    found = configuration(subject)
    controllers, robot = found.controllers, subject.robot
    if not controllers:
        return
    declared = declared_interfaces(subject)
    chained = tuple(f"{controller.name}/" for controller in controllers)
    joints = {**robot.joint_named, **declared}
    links = {*robot.link_named, "world", "map", "odom"}
    guessers = {
        "joint": NameSuggester(joints),
        "sensor or gpio": NameSuggester(declared),
        "link": NameSuggester(robot.link_named),
    }
    for controller in controllers:
        uses = [("joint", n) for n in controller.joints() if n.text not in joints]
        # A vendor's controller may call anything that its driver offers a joint, such as 'tcp'.
        if controller.type and not controller.type_name.startswith(STOCK_PACKAGES):
            uses = [(kind, n) for kind, n in uses if guessers[kind].guess(n.text)]
        uses += [
            ("sensor or gpio", n)
            for n in controller.names_in(*_COMPONENTS)
            if declared and n.text not in declared
        ]
        uses += [
            ("link", n)
            for n in controller.names_in(*_FRAMES)
            if not links & {n.text, n.text.rpartition("/")[2]}
        ]
        uses = [(kind, node) for kind, node in uses if not node.text.startswith(chained)]
        lacking = [node for kind, node in uses if kind == "joint"]
        folded = lacking[1:] if len(lacking) > _MOST_JOINTS else []
        for kind, node in uses:
            if node not in folded:
                more = (
                    f", like {len(folded)} more of its joints" if folded and kind == "joint" else ""
                )
                yield Fault(
                    f"controller '{controller.name}' names the {kind} '{node.text}', which the"
                    f" robot lacks{more}",
                    guessers[kind].advice(node.text, f"name a {kind} of the robot"),
                    node.location,
                    link=node.text if kind == "link" else None,
                    joint=node.text if kind == "joint" else None,
                    severity=None if found.may_start(controller) else "info",
                    cause=UnmetClaim(kind == "joint" and found.is_started(controller)),
                    caused_by=(kind, node.text),
                    fix=renamed(node, guessers[kind].correction(node.text)),
                )
