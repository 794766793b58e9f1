from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.launch_runs import runs, rviz_config
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule

_SEMANTIC, _KINEMATICS = "robot_description_semantic", "robot_description_kinematics"
_SHARES_SRDF = f"publish_{_SEMANTIC}|generate_move_group_launch"


def _example(*given: str) -> Example:
    return demo.launched(
        demo.ARM, demo.move_group(**{_SEMANTIC: "..."}), demo.rviz(**dict.fromkeys(given, "..."))
    )


@rule(
    "launch-moveit-parameters",
    "warning",
    cause=None,
    bad=_example(_SEMANTIC),
    good=_example(_SEMANTIC, _KINEMATICS),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A node of MoveIt is not given the SRDF, or RViz is not given the kinematics.

    In ROS 2 each node needs its own copy of these parameters. With no SRDF it finds no planning
    group. With no kinematics, RViz shows no marker to drag the end effector by, which is advice
    unless the launch starts move_group too.
    """
    for run in runs(subject):
        for node in run.running("move_group", "servo_node", "servo_node_main"):
            is_given = _SEMANTIC in node.parameters or not node.is_plain
            if not is_given and not written_in(subject, (*LAUNCH_FILES, ".yaml"), _SHARES_SRDF):
                yield Fault(
                    f"{node.executable} is not given {_SEMANTIC}, so it has no planning groups",
                    f"add moveit_config.{_SEMANTIC} to its parameters",
                    node.at,
                )
        for node in run.running("rviz2"):
            has_solver = node.files or any("kinematics" in name for name in node.parameters)
            config = rviz_config(node)
            is_for_moveit = _SEMANTIC in node.parameters
            if config:
                has_display = b"moveit_rviz_plugin/MotionPlanning" in config.source.data
                is_for_moveit = has_display and (is_for_moveit or bool(run.running("move_group")))
            if node.is_plain and is_for_moveit and not has_solver:
                yield Fault(
                    f"RViz is not given {_KINEMATICS}, so it shows no marker to drag the end"
                    " effector by",
                    f"add moveit_config.{_KINEMATICS} to its parameters",
                    node.at,
                    severity=None if run.running("move_group") else "info",
                )
