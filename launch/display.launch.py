"""Show a model in RViz, with sliders for its joints and the checkers' findings on it."""

from launch import LaunchDescription

from urdf_tools.ros.launch_actions import declare, follow, include
from urdf_tools.ros.launch_plan import display_plan, display_preflight


def generate_launch_description():
    return LaunchDescription(
        [
            *map(declare, ("model", "xacro_args", "gui", "rviz", "rviz_config")),
            *map(declare, ("config", "namespace", "use_sim_time")),
            declare(
                "targets", "", "What the robot must work in; by default rviz and the config's."
            ),
            follow(display_preflight),
            include("description.launch.py"),
            follow(display_plan),
            include("diagnostics.launch.py", model="", xacro_args=""),
        ]
    )
