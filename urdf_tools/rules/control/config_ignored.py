from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.controllers import configuration, known_parameters
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.parameters.stock_controllers import table_name
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import intended_name

_STAMPED = "use_stamped_vel"
# Switches that are off by default in every controller and distro that has them.
_OFF = (
    "allow_partial_joints_goal", "allow_integration_in_goal_trajectories", "allow_stalling",
    "open_loop", "open_loop_control", "publish_limited_velocity", "interpolate_from_desired_state",
)  # fmt: skip
_SOURCES = (*LAUNCH_FILES, ".cpp", ".yaml")
_SENDS_STAMPED = r"TwistStamped|twist_stamper|(stamped_twist|stamped_cmd_vel)\W+(value\W+)?[Tt]rue"


@rule(
    "control-config-ignored",
    "warning",
    cause=None,
    bad=demo.trajectory(demo.STATES, "allow_partial_joint_goal: true"),
    good=demo.trajectory(demo.STATES, "allow_partial_joints_goal: true"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A standard controller silently ignores a parameter: it is misspelt, or no longer exists.

    Of those that were removed, only `use_stamped_vel: false` is reported. From Jazzy on a drive
    takes only `TwistStamped`, so a robot that is sent `Twist` does not move. That is only advice
    where nothing names the distro, or where the project already sends `TwistStamped`. So is all
    about a controller that is not spawned, and a misspelt switch that is set to its default.
    """
    distro, found = subject.settings.distro, configuration(subject)
    for controller in found.controllers:
        stock = known_parameters(controller, subject)
        unset = [name for name in stock if name not in controller.parameters and "*" not in name]
        for name, node in controller.parameters.items():
            if table_name(name) not in stock and (meant := _meant(name, unset)):
                is_default = meant in _OFF and node.text.lower() == "false"
                yield Fault(
                    f"controller '{controller.name}' ignores {name}, which is not its parameter",
                    f"write {meant}"
                    + (", which takes one name" if node.items and name == f"{meant}s" else ""),
                    node.key_location,
                    severity=None if found.may_start(controller) and not is_default else "info",
                    key=("parameters", controller.name) if stock[meant].is_required else None,
                )
        stamped = controller.parameters.get(_STAMPED)
        is_removed = _STAMPED in stock and distro not in stock[_STAMPED].distros
        if stamped and is_removed and not controller.is_set(_STAMPED):
            is_sure = subject.settings.surely_since("jazzy") and found.may_start(controller)
            is_felt = is_sure and not written_in(subject, _SOURCES, _SENDS_STAMPED)
            topic = "cmd_vel" if "diff_drive" in controller.type_name else "command topic"
            yield Fault(
                f"controller '{controller.name}' ignores {_STAMPED} from Jazzy on, and does not"
                " receive Twist messages",
                f"remove it, and send geometry_msgs/TwistStamped to its {topic}",
                stamped.key_location,
                severity=None if is_felt else "info",
            )


def _meant(name: str, unset: list[str]) -> str | None:
    """A min_ is not a typo of a max_, though only two letters differ."""
    meant = intended_name(name, unset)
    return meant if meant and meant.count("max") == name.count("max") else None
