from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Usage

# Names from ROS 1, and from distros before Humble.
_SUCCESSORS = {
    "xacro xacro.py": "xacro",
    "controller_manager spawner.py": "spawner",
    "robot_state_publisher state_publisher": "robot_state_publisher",
    "gazebo_ros spawn_model": "spawn_entity.py, with its own arguments",
    "robot_localization ekf_localization_node": "ekf_node",
    "tf static_transform_publisher": "the one of package tf2_ros",
    "rviz rviz": "rviz2, as the package too",
}
_IN_FOXY = ("controller_manager spawner.py",)


def _example(name: str) -> Example:
    usage = Usage(executables=((f"controller_manager {name}", demo.AT),))
    shown = f'<node pkg="controller_manager" exec="{name}" args="arm_controller"/>'
    return replace(ex.link(settings={"usage": usage}), shown=shown)


@rule(
    "launch-executable-removed",
    "warning",
    cause=None,
    bad=_example("spawner.py"),
    good=_example("spawner"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A launch runs a standard program by a name that it had in ROS 1, or before Humble.

    The launch stops with "executable not found". In a project that may be for Foxy or Galactic,
    a name that they had is advice.
    """
    for name, at in subject.settings.usage.executables:
        if name in _SUCCESSORS:
            is_of_its_time = subject.settings.may_be_before_humble and name in _IN_FOXY
            message = f"{subject.settings.distro.title()} has no executable '{name.split()[1]}'"
            yield Fault(
                message,
                f"write {_SUCCESSORS[name]}",
                at,
                severity="info" if is_of_its_time else None,
            )
