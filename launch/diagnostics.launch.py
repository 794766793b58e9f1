"""Add description_checker and state_checker to a robot that is already running."""

from launch import LaunchDescription

from urdf_tools.ros.launch_actions import declare, follow
from urdf_tools.ros.launch_plan import diagnostics_plan


def generate_launch_description():
    return LaunchDescription(
        [
            *map(declare, ("namespace", "frame_prefix", "use_sim_time")),
            *map(declare, ("config", "targets", "ignore", "ignore_joints")),
            declare("model", "", "A file for description_checker to check instead of the topic."),
            declare("xacro_args"),
            follow(diagnostics_plan),
        ]
    )
