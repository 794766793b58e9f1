from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.launch_runs import (
    FILTERS,
    JOINT_STATE_PUBLISHERS,
    LIDAR_DRIVER,
    is_understood,
    parameter,
    runs,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import SIMULATORS, LaunchRun, Program
from urdf_tools.wording import series

# These compare stamps with their own clock, or stamp what others look up.
_TIMED = (
    "move_group", "async_slam_toolbox_node", "sync_slam_toolbox_node", "amcl", "controller_server",
    *FILTERS, *JOINT_STATE_PUBLISHERS,
)  # fmt: skip
_CLOCK = "/clock@rosgraph_msgs/msg/Clock[gz.msgs.Clock"


def _example(**parameters: str) -> Example:
    bridge = demo.node("ros_gz_bridge", "parameter_bridge", _CLOCK)
    return demo.launched(demo.ARM, demo.gazebo("-r"), bridge, demo.move_group(**parameters))


@rule("launch-clock", "warning", cause=None, bad=_example(), good=_example(use_sim_time="true"))
def check(subject: Subject) -> Iterator[Fault]:
    """A node uses the wall clock in a simulation, or simulated time that nothing publishes.

    Timestamps then differ by decades. MoveIt finds no recent robot state, TF drops data as too old,
    and a node that waits for simulated time never runs. A joint_state_publisher is not reported
    unless another node compares its stamps with simulated time, or with those of Gazebo's data.
    """
    for run in runs(subject):
        words = " ".join(str(word) for node in run.nodes for word in node.arguments)
        if not run.of(*SIMULATORS):
            yield from _on_real_robot(run)
        if not run.of(*SIMULATORS) or "use_sim_time" in words:
            continue
        for node in run.running(*_TIMED):
            if node.executable in JOINT_STATE_PUBLISHERS and not _has_simulated_time(run, subject):
                continue
            setting = parameter(node, "use_sim_time", "false")
            if setting.is_on is False and not node.remappings.get("joint_states"):
                yield Fault(
                    f"{node.executable} uses the wall clock, but {run.launch.name} starts Gazebo,"
                    " which stamps messages with simulated time",
                    f"give {_with_rviz(run)} use_sim_time: true, by a launch argument if a real"
                    " robot uses it too",
                    setting.at,
                    caused_by=("node", node.at),
                )
        is_bridged = any(
            n.package.endswith("_bridge") or "bridge" in n.executable for n in run.nodes
        )
        if run.of(Program.GAZEBO) and is_understood(run) and not is_bridged:
            yield from _without_bridge(run, subject)


def _with_rviz(run: LaunchRun) -> str:
    settings = (parameter(node, "use_sim_time", "false") for node in run.running("rviz2"))
    return "it and rviz2" if any(setting.is_on is False for setting in settings) else "it"


def _has_simulated_time(run: LaunchRun, subject: Subject) -> bool:
    """Whether a node that reads TF uses it, or Gazebo's stamps reach ROS."""
    # robot_state_publisher only passes on the stamps of the joint states.
    readers = (
        n for n in run.running("rviz2", *_TIMED) if n.executable not in JOINT_STATE_PUBLISHERS
    )
    if any(parameter(node, "use_sim_time", "").is_on for node in readers):
        return True
    if run.of(Program.GAZEBO_CLASSIC):
        ported = (p for p in plugins(subject) if not (p.is_of_ros_1 or p.is_classic_control))
        return any(plugin.library.startswith("gazebo_ros") for plugin in ported)
    bridges = run.running("parameter_bridge", "image_bridge")
    topics = [str(word) for node in bridges for word in node.arguments]
    is_bridged = any("clock" not in topic for topic in topics)
    return is_bridged or any("config_file" in node.parameters for node in run.nodes)


def _on_real_robot(run: LaunchRun) -> Iterator[Fault]:
    """A controller manager may drive another simulator, but a lidar's driver needs the device."""
    drivers = [node for node in run.nodes if LIDAR_DRIVER.fullmatch(node.package)]
    for node in run.nodes if drivers and run.is_whole else ():
        # An included launch is shown all launch arguments, whether or not it takes them.
        if "launch" in node.executable or node.executable == "robot_state_publisher":
            continue
        if (setting := parameter(node, "use_sim_time", "false")).is_on:
            yield Fault(
                f"{node.executable} uses simulated time, but {run.launch.name} starts the real"
                f" robot's {drivers[0].package}, and nothing publishes /clock",
                "give it use_sim_time: false, by a launch argument if a simulation uses this too",
                setting.at,
            )


def _without_bridge(run: LaunchRun, subject: Subject) -> Iterator[Fault]:
    waiting = [n.executable for n in run.running(*_TIMED) if parameter(n, "use_sim_time", "").is_on]
    if subject.settings.since("jazzy") and any(p.is_gz_control for p in plugins(subject)):
        waiting.append("the controller manager")
    if waiting:
        yield Fault(
            f"{run.launch.name} starts no bridge, so there is no /clock for {series(waiting)}",
            f"start ros_gz_bridge's parameter_bridge with {_CLOCK}",
            run.of(Program.GAZEBO)[0].at,
        )
