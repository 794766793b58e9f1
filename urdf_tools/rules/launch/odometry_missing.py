from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.launch_runs import FILTERS, active_controllers, parameter, runs
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, MODEL_FILES, written_in
from urdf_tools.analysis.navigation.parameters import nav2_nodes
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import LaunchRun, Program

if TYPE_CHECKING:
    from urdf_tools.load.parameters.controllers import Controller

_OWN_TOPIC = ("steering_controller/", "mecanum_drive_controller/")
_SEARCHED = (*LAUNCH_FILES, *MODEL_FILES, ".yaml", ".cpp")
_OTHER_SOURCES = (
    "[eu]kf_node|robot_localization|fuse_|rf2o|scan_matcher|cartographer|_odometry"
    "|odometry.publisher|TransformBroadcaster"
)
_FILE = "drive:\n  ros__parameters:\n    type: mecanum_drive_controller/MecanumDriveController"


def _example(*options: str) -> Example:
    return demo.launched(control.controllers(_FILE), demo.spawner("drive", *options))


@rule(
    "launch-odometry-missing",
    "warning",
    cause=None,
    bad=_example(),
    good=_example("--controller-ros-args", "'-r ~/tf_odometry:=/tf'"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A drive controller's odometry never reaches TF, so there is no odom frame.

    Steering and mecanum controllers publish the transform on `~/tf_odometry`, which must be
    remapped to /tf. With `enable_odom_tf: false`, another node must publish it for Nav2.
    """
    for run in runs(subject):
        for controller, node in active_controllers(run, subject):
            has_own_topic = any(kind in controller.type_name for kind in _OWN_TOPIC)
            if not controller.is_set("enable_odom_tf", True):
                yield from _switched_off(controller, run, subject)
                continue
            if not has_own_topic:
                continue
            filters = (parameter(n, "publish_tf", "true").is_on for n in run.running(*FILTERS))
            if not run.is_whole or any(is_on is not False for is_on in filters):
                continue
            is_remapped = any("tf_odometry" in str(word) for word in node.arguments)
            # A spawner's own remappings do not reach the controller.
            takers = [n for n in run.nodes if any("tf_odometry" in old for old in n.remappings)]
            is_misplaced = takers == [node] and not written_in(subject, MODEL_FILES, "tf_odometry")
            if not is_remapped and (
                is_misplaced or not written_in(subject, _SEARCHED, "tf_odometry")
            ):
                yield Fault(
                    f"controller '{controller.name}' publishes its transform on"
                    f" {controller.name}/tf_odometry, so TF has no odom frame",
                    "remap that topic to /tf in the controller manager, or in Gazebo's plugin",
                    next(iter(run.of(Program.CONTROLLER_MANAGER)), node).at,
                )


def _switched_off(controller: Controller, run: LaunchRun, subject: Subject) -> Iterator[Fault]:
    is_needed = run.is_whole and (nav2_nodes(subject) or written_in(subject, LAUNCH_FILES, "nav2_"))
    if is_needed and not written_in(subject, (*LAUNCH_FILES, *MODEL_FILES, ".cpp"), _OTHER_SOURCES):
        yield Fault(
            f"controller '{controller.name}' does not publish the transform from odom, and no"
            " other node of the project does, so Nav2 waits for it",
            "write enable_odom_tf: true",
            controller.parameters["enable_odom_tf"].location,
        )
