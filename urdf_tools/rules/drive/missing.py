from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.launch_runs import is_understood, robot_spawners, runs
from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.launch import _examples as launch
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Program

# Words in the names of plugins that only report.
_REPORTERS = ("sensor", "sensors", "camera", "imu", "laser", "publisher", "p3d", "navsat", "bumper")
_COMMANDERS = ("teleop_twist_joy", "teleop_twist_keyboard", "twist_mux")


def _example(plugin: str) -> Example:
    create = launch.node("ros_gz_sim", "create", "-topic", "robot_description")
    robot = demo.cart(plugin=plugin)
    started = launch.launched(robot, launch.gazebo("-r"), create, launch.node("twist_mux"))
    return replace(started, shown=f"{started.shown}\n{plugin}".strip())


@rule("drive-missing", "warning", cause=None, bad=_example(""), good=_example(demo.plugin()))
def check(subject: Subject) -> Iterator[Fault]:
    """A wheeled robot is simulated with its sensors or with teleop, but nothing turns its wheels.

    Gazebo does nothing with `cmd_vel` by itself. A launch that only shows the robot is not checked.
    """
    loaded = plugins(subject)
    for run in runs(subject):
        spawning = robot_spawners(run)
        if not (spawning and is_understood(run)) or blocks(subject):
            continue
        is_used = loaded or run.of(Program.NAV2) or any(n.package in _COMMANDERS for n in run.nodes)
        only_reports = all(has_word(plugin.library, _REPORTERS) for plugin in loaded)
        if is_used and only_reports and (base := wheeled_base(subject)):
            is_new = run.of(Program.GAZEBO)
            plugin = "gz-sim-diff-drive-system" if is_new else "libgazebo_ros_diff_drive.so"
            which = f"such as {plugin}" if len(base.wheels) == 2 else "that fits these wheels"
            yield Fault(
                "no plugin drives the wheels, so in Gazebo the robot ignores cmd_vel",
                f"add a <gazebo> with a drive plugin {which}, or use ros2_control",
                subject.robot.element,
            )
            return
