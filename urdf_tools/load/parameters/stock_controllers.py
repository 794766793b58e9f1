"""The parameters of ros2_controllers' controllers: names, types, and the distros that have them.

From its releases 2.54 (Humble), 4.42 (Jazzy), 5.17 (Kilted) and 6.9 (Lyrical).
"""

from __future__ import annotations

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from urdf_tools.settings import DISTROS


class StockParameter(NamedTuple):
    type: str  # bool, int, double or string; with [] after it for a list
    is_required: bool
    distros: tuple[str, ...]


# A name may hold {alternatives}, and * for a joint. After it: ! if it is required, and @ with the
# first letters of its distros, unless all have it.
_ODOMETRY = {
    "string": "{odom,base}_frame_id",
    "double[]": "{pose,twist}_covariance_diagonal",
    "bool": "enable_odom_tf use_stamped_vel@h",
}
_STEERING = {
    "double": "wheelbase! reference_timeout",
    "string[]": "{front,rear}_wheels{,_state}_names@hj {traction,steering}_joints_names!@kl"
    " {traction,steering}_joints{,_state}_names@jkl",
    "bool": "open_loop position_feedback front_steering@hj",
    "int": "velocity_rolling_window_size",
}
_GAINS = {"double": "gains.*.{p,i,d} gains.*.{i,u}_clamp_{min,max}@jkl"}
_GROUP = {"string[]": "joints!"}
_GRIPPER = {
    "string": "joint!",
    "double": "action_monitor_rate goal_tolerance max_effort stall_{timeout,velocity_threshold}",
    "bool": "allow_stalling",
}
_TABLES: dict[str, tuple[dict[str, str], ...]] = {
    "diff_drive_controller/DiffDriveController": (_ODOMETRY, {
        "string[]": "{left,right}_wheel_names!",
        "double": "wheel_{separation,radius}! cmd_vel_timeout publish_rate@hjk"
        " {wheel_separation,left_wheel_radius,right_wheel_radius}_multiplier"
        " {linear.x,angular.z}.{min_velocity,max_velocity,max_acceleration,min_jerk,max_jerk}"
        " {linear.x,angular.z}.min_acceleration@hj {linear.x,angular.z}.max_deceleration@jkl"
        " {linear.x,angular.z}.max_{ac,de}celeration_reverse@jkl",
        "bool": "open_loop position_feedback publish_limited_velocity tf_frame_prefix_enable"
        " {linear.x,angular.z}.has_{velocity,acceleration,jerk}_limits@hj",
        "int": "velocity_rolling_window_size wheels_per_side@h",
    }),
    "mecanum_drive_controller/MecanumDriveController": (_ODOMETRY, {
        "string": "{front,rear}_{left,right}_wheel_command_joint_name!",
        "double": "kinematics.wheels_radius! kinematics.sum_of_robot_center_projection_on_X_Y_axis"
        " kinematics.base_frame_offset.{x,y,theta} reference_timeout",
    }),
    "omni_wheel_drive_controller/OmniWheelDriveController": ({
        "string[]": "wheel_names!",
        "double": "{robot,wheel}_radius! wheel_offset cmd_vel_timeout",
        "double[]": "diagonal_covariance.{pose,twist}",
        "bool": "open_loop position_feedback enable_odom_tf",
    },),
    "tricycle_controller/TricycleController": (_ODOMETRY, {
        "string": "{traction,steering}_joint_name!",
        "double": "wheelbase! wheel_radius! steering.{min,max}_{position,velocity,acceleration}"
        " traction.{min,max}_{velocity,acceleration,deceleration,jerk}",
        "int": "cmd_vel_timeout velocity_rolling_window_size",
    }),
    "ackermann_steering_controller/AckermannSteeringController": (_ODOMETRY, _STEERING, {
        "double": "{front,rear}_{wheel_track,wheels_radius}!@h"
        " {front,rear}_{wheel_track,wheels_radius}@j traction_{track_width,wheels_radius}!@kl"
        " traction_{track_width,wheels_radius}@j steering_track_width@jkl",
    }),
    "bicycle_steering_controller/BicycleSteeringController": (_ODOMETRY, _STEERING, {
        "double": "{front,rear}_wheel_radius!@h {front,rear}_wheel_radius@j"
        " traction_wheel_radius!@kl traction_wheel_radius@j",
    }),
    "tricycle_steering_controller/TricycleSteeringController": (_ODOMETRY, _STEERING, {
        "double": "{wheel_track,front_wheels_radius,rear_wheels_radius}!@h"
        " {wheel_track,front_wheels_radius,rear_wheels_radius}@j"
        " traction_{track_width,wheels_radius}!@kl traction_{track_width,wheels_radius}@j",
    }),
    "joint_trajectory_controller/JointTrajectoryController": (_GROUP, _GAINS, {
        "string[]": "{command,state}_interfaces! command_joints",
        "double": "action_monitor_rate state_publish_rate@h cmd_timeout gains.*.ff_velocity_scale"
        " gains.*.i_clamp@hj constraints.{stopped_velocity_tolerance,goal_time}"
        " constraints.*.{trajectory,goal}",
        "bool": "allow_{partial_joints_goal,integration_in_goal_trajectories} open_loop_control@hj"
        " allow_nonzero_velocity_at_trajectory_end interpolate_from_desired_state@jkl",
        "string": "interpolation_method",
    }),
    "pid_controller/PidController": (_GAINS, {
        "string[]": "dof_names! reference_and_state_interfaces! reference_and_state_dof_names",
        "string": "command_interface!",
        "double": "gains.*.{feedforward_gain,i_clamp_min,i_clamp_max}",
    }),
    "forward_command_controller/ForwardCommandController": (_GROUP, {"string": "interface_name!"}),
    "forward_command_controller/MultiInterfaceForwardCommandController": (
        {"string": "joint!", "string[]": "interface_names!"},
    ),
    "position_controllers/JointGroupPositionController": (_GROUP,),
    "velocity_controllers/JointGroupVelocityController": (_GROUP,),
    "effort_controllers/JointGroupEffortController": (_GROUP,),
    "position_controllers/GripperActionController": (_GRIPPER,),
    "effort_controllers/GripperActionController": (_GRIPPER,),
    "parallel_gripper_action_controller/GripperActionController": (
        _GRIPPER, {"double": "max_velocity", "string[]": "state_interfaces"},
    ),
    "joint_state_broadcaster/JointStateBroadcaster": (
        {"string[]": "joints extra_joints interfaces", "bool": "use_local_topics"},
    ),
    "imu_sensor_broadcaster/IMUSensorBroadcaster": ({
        "string": "sensor_name! frame_id!",
        "double[]": "static_covariance_{orientation,angular_velocity,linear_acceleration}",
    },),
    "force_torque_sensor_broadcaster/ForceTorqueSensorBroadcaster": ({
        "string": "sensor_name frame_id!",
        "double": "{offset,multiplier}.{force,torque}.{x,y,z}@jkl",
    },),
    "range_sensor_broadcaster/RangeSensorBroadcaster": ({
        "string": "sensor_name! frame_id!",
        "double": "field_of_view {min,max}_range",
        "int": "radiation_type",
    },),
    "gps_sensor_broadcaster/GPSSensorBroadcaster": (
        {"string": "sensor_name! frame_id!", "double[]": "static_position_covariance"},
    ),
    "pose_broadcaster/PoseBroadcaster": ({"string": "pose_name! frame_id!"},),
    "gpio_controllers/GpioCommandController": ({"string[]": "gpios!"},),
    "admittance_controller/AdmittanceController": (_GROUP, {
        "string[]": "{command,state}_interfaces!",
        "string": "kinematics.{plugin_name,plugin_package,base,tip}! ft_sensor.name!"
        " {ft_sensor,control,fixed_world_frame,gravity_compensation}.frame.id!",
        "double[]": "admittance.{mass,damping_ratio,stiffness}! gravity_compensation.CoG.pos!",
        "double": "kinematics.alpha ft_sensor.filter_coefficient gravity_compensation.CoG.force"
        " admittance.joint_damping",
        "bool[]": "admittance.selected_axes!",
    }),
}  # fmt: skip
STOCK_TYPES = tuple(_TABLES)
STOCK_PACKAGES = tuple(name.partition("/")[0] for name in STOCK_TYPES)


@cache
def stock_parameters(controller_type: str, distro: str) -> dict[str, StockParameter]:
    """Those of every distro; `is_required` is for this one. Empty for a type that is not stock."""
    found: dict[str, StockParameter] = {}
    tables = _TABLES.get(controller_type, ())
    entries = ((kind, e) for table in tables for kind, row in table.items() for e in row.split())
    for kind, entry in entries:
        pattern, _, letters = entry.partition("@")
        distros = tuple(d for d in DISTROS if d[0] in letters or not letters)
        is_required = pattern.endswith("!") and distro in distros
        for name in _expanded(pattern.removesuffix("!")):
            other = found.get(name, StockParameter(kind, False, ()))
            found[name] = StockParameter(
                kind, is_required or other.is_required, other.distros + distros
            )
    return found


def table_name(parameter: str) -> str:
    """With * in place of the joint: gains.*.p for gains.elbow.p."""
    return re.sub(r"^(gains|constraints)\..+\.", r"\1.*.", parameter)


def _expanded(pattern: str) -> list[str]:
    choices = (part.split(",") for part in re.split("[{}]", pattern))
    return ["".join(parts) for parts in product(*choices)]
