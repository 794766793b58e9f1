from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.joint_states import CLASSIC_PLUGIN, GZ_SYSTEM, measured_sources
from urdf_tools.analysis.extensions.launch_runs import (
    JOINT_STATE_PUBLISHERS,
    activates,
    active_controllers,
    fixed_frame,
    is_understood,
    robot_spawners,
    runs,
    rviz_config,
    spawners,
    static_transform,
)
from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.text import text_or_empty
from urdf_tools.rules import examples as ex
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.usage import SIMULATORS, LaunchRun, Program
from urdf_tools.wording import names

_STOCK_PLUGINS = ("gz-sim-", "gazebo_ros", "gz_ros2_control", "ign_ros2_control")
_SENSOR_DISPLAY = re.compile(rb"rviz_default_plugins/(LaserScan|PointCloud2|Image|Odometry)")
_OWN_PUBLISHER = r"create_publisher\s*[(<]\s*[\w.:]*JointState\b"
_LEFT_OUT = re.compile(rb"(#.*|<!--[^>]*)joint_state_publisher")
_ARM = ex.joint(ex.AXIS, ex.LIMIT)


@rule(
    "launch-joint-states-missing",
    "warning",
    cause=None,
    bad=demo.launched(_ARM, demo.rviz()),
    good=demo.launched(_ARM, demo.rviz(), demo.node("joint_state_publisher_gui")),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A launch starts RViz, MoveIt or Gazebo, but nothing publishes the state of a moving joint.

    The links below that joint are not in TF: RViz shows them white at the origin, and MoveIt
    waits for the complete state of the robot. A launch with a node of the project's own, which
    might publish it, is not checked. Outside a simulation it is advice if the project has such a
    node, which may be started by hand, or if a comment in the launch names joint_state_publisher.
    """
    moving = [n for n, j in subject.robot.joint_named.items() if j.has_position and not j.mimic]
    for run in runs(subject):
        yield from (failures := list(_without_states(run, subject)))
        if failures or not moving or not _can_be_judged(run, subject):
            continue
        sources = measured_sources(run, subject)
        lost = [name for name in moving if not any(name in each.joints for each in sources)]
        placed = {pair[1] for pair in map(static_transform, run.nodes) if pair}
        lost = [name for name in lost if subject.robot.joint_named[name].child not in placed]
        if lost:
            yield Fault(
                f"nothing in {run.launch.name} publishes the state of {names(lost)}, so TF has no"
                " frames below " + ("them" if lost[1:] else "it"),
                sources[0].advice if sources else _advice(run),
                sources[0].at if sources else run.running("robot_state_publisher")[0].at,
                severity="info" if _may_run_apart(run, subject) else None,
                caused_by=("joint", lost[0]),
            )


def _may_run_apart(run: LaunchRun, subject: Subject) -> bool:
    """A driver is started in another terminal: the project has one, or made room for one."""
    if run.of(*SIMULATORS):
        return False
    is_left_out = _LEFT_OUT.search(text_or_empty(run.launch))
    return bool(is_left_out or written_in(subject, (".py", ".cpp"), _OWN_PUBLISHER))


def _without_states(run: LaunchRun, subject: Subject) -> Iterator[Fault]:
    tags = {element.tag for block in blocks(subject) for element in block.element.walk()}
    if "command_interface" not in tags or "state_interface" in tags:
        return
    for controller, node in active_controllers(run, subject):
        if controller.type_name.startswith("joint_state_broadcaster/"):
            yield Fault(
                f"'{controller.name}' cannot start, because the hardware has no state interface",
                'give each joint <state_interface name="position"/>, or do not spawn it',
                node.at,
            )


def _can_be_judged(run: LaunchRun, subject: Subject) -> bool:
    publishers = run.running("robot_state_publisher")
    if not (publishers and is_understood(run)):
        return False
    if run.running(*JOINT_STATE_PUBLISHERS) or publishers[0].remappings:
        return False
    simulated = plugins(subject) if run.of(*SIMULATORS) else []
    if not (simulated or run.of(Program.RVIZ, Program.MOVEIT)):
        return False  # it only publishes the robot, or shows it in Gazebo
    if run.of(*SIMULATORS) and not robot_spawners(run):
        return False
    if any(not p.library.startswith(_STOCK_PLUGINS) or "pose-pub" in p.library for p in simulated):
        return False
    active = [controller for controller, _ in active_controllers(run, subject)]
    if any(p.is_gz_control or p.is_classic_control for p in simulated) or spawners(run):
        # With no spawner, another launch may load them. One that is unknown may be a broadcaster.
        return 0 < len(active) == sum(len(n.spawned) or 1 for n in filter(activates, spawners(run)))
    if run.of(Program.CONTROLLER_MANAGER, Program.MOVEIT):
        return False  # the spawners, or the driver, run apart
    if run.of(*SIMULATORS):
        return True
    # So does the robot, if RViz is set to a frame such as odom, or shows what sensors send.
    frames = [frame.text for frame in map(fixed_frame, run.running("rviz2")) if frame]
    configs = filter(None, map(rviz_config, run.running("rviz2")))
    is_live = any(_SENSOR_DISPLAY.search(config.source.data) for config in configs)
    return not is_live and all(name in subject.robot.link_named for name in frames)


def _advice(run: LaunchRun) -> str:
    if spawners(run):
        return "spawn joint_state_broadcaster"
    if run.of(Program.GAZEBO):
        return f"add the plugin {GZ_SYSTEM}, and bridge its topic to /joint_states"
    if run.of(Program.GAZEBO_CLASSIC):
        return f"add the plugin lib{CLASSIC_PLUGIN}.so, with a <joint_name> for each"
    return "start the robot's driver; or, only if no driver runs, joint_state_publisher_gui"
