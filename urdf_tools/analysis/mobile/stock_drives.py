"""The settings of the drives that Gazebo, gazebo_ros and ros2_controllers ship."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

Kind = Literal["differential", "skid", "ackermann", "mecanum", "omni"]
_Joints = Mapping[str, tuple[int | None, int]]

_LEFT, _RIGHT = (1, 0), (-1, 0)
_RIGHT_THEN_LEFT = (None, 0)


class StockDrive(NamedTuple):
    """`wheels` and `steering` give each setting's side (1 is left) and end (1 is front).

    `dimensions` gives a setting, its default, and how many times the length it holds. `reach` is
    half of separation plus wheelbase on a mecanum base, and the circle of an omni base's wheels.
    `child` is the setting for odometry's child frame, and `publishes` the one that switches that
    transform on; each with its default.
    """

    kind: Kind | None
    wheels: _Joints = MappingProxyType({})
    steering: _Joints = MappingProxyType({})
    dimensions: Mapping[str, tuple[str, float | None, float]] = MappingProxyType({})
    child: tuple[str, str] = ("base_frame_id", "base_link")
    publishes: tuple[str, bool] = ("enable_odom_tf", True)


def _corners(pattern: str, rear: str) -> _Joints:
    sides, ends = (("left", 1), ("right", -1)), (("front", 1), (rear, -1))
    return {pattern.format(end, side): (y, x) for end, x in ends for side, y in sides}


_SIDES = {"left_joint": _LEFT, "right_joint": _RIGHT}
_STEERING = {"left_steering_joint": _LEFT, "right_steering_joint": _RIGHT}
_GZ = StockDrive(
    "differential",
    _SIDES,
    dimensions={"radius": ("wheel_radius", 0.2, 1), "separation": ("wheel_separation", 1.0, 1)},
    child=("child_frame_id", ""),
)
_CLASSIC = StockDrive(
    None, child=("robot_base_frame", "base_footprint"), publishes=("publish_odom_tf", False)
)
_ROS1 = StockDrive(
    "differential",
    {"leftJoint": _LEFT, "rightJoint": _RIGHT},
    dimensions={"radius": ("wheelDiameter", 0.15, 2), "separation": ("wheelSeparation", 0.34, 1)},
    child=("robotBaseFrame", "base_footprint"),
    publishes=("publishOdomTF", True),
)

# By library, the newest version first.
PLUGINS: dict[str, tuple[StockDrive, ...]] = {
    "gz-sim-diff-drive-system": (_GZ,),
    "gz-sim-ackermann-steering-system": (
        _GZ._replace(
            kind="ackermann",
            steering=_STEERING,
            dimensions={**_GZ.dimensions, "wheelbase": ("wheel_base", 1.0, 1)},
        ),
    ),
    "gz-sim-mecanum-drive-system": (
        _GZ._replace(
            kind="mecanum",
            wheels=_corners("{}_{}_joint", "back"),
            dimensions={**_GZ.dimensions, "wheelbase": ("wheelbase", 1.0, 1)},
        ),
    ),
    "gz-sim-odometry-publisher-system": (StockDrive(None, child=("robot_base_frame", "")),),
    "gazebo_ros_diff_drive": (
        _CLASSIC._replace(
            kind="differential",
            wheels=_SIDES,
            dimensions={
                "radius": ("wheel_diameter", 0.15, 2),
                "separation": ("wheel_separation", 0.34, 1),
            },
        ),
        _ROS1,
    ),
    "gazebo_ros_skid_steer_drive": (
        _ROS1._replace(
            wheels={
                **dict.fromkeys(("leftFrontJoint", "leftRearJoint"), _LEFT),
                **dict.fromkeys(("rightFrontJoint", "rightRearJoint"), _RIGHT),
            },
            publishes=("broadcastTF", False),
        ),
    ),
    "gazebo_ros_ackermann_drive": (
        _CLASSIC._replace(
            kind="ackermann",
            wheels={"rear_left_joint": _LEFT, "rear_right_joint": _RIGHT},
            steering=_STEERING,
        ),
    ),
    "gazebo_ros_planar_move": (_CLASSIC._replace(publishes=("publish_odom_tf", True)),),
}


def _steered(radius: str, separation: str, wheels: str, steering: str) -> StockDrive:
    lengths = {"radius": radius, "separation": separation, "wheelbase": "wheelbase"}
    dimensions = {meaning: (name, None, 1.0) for meaning, name in lengths.items() if name}
    return StockDrive(
        "ackermann", {wheels: _RIGHT_THEN_LEFT}, {steering: _RIGHT_THEN_LEFT}, dimensions
    )


_JOINTS = "traction_joints_names", "steering_joints_names"
_HUMBLE_JOINTS = "rear_wheels_names", "front_wheels_names"
_TRACTION = _steered("traction_wheels_radius", "traction_track_width", *_JOINTS)

# By package.
CONTROLLERS: dict[str, tuple[StockDrive, ...]] = {
    "diff_drive_controller": (
        StockDrive(
            "differential",
            {"left_wheel_names": _LEFT, "right_wheel_names": _RIGHT},
            dimensions={
                "radius": ("wheel_radius", None, 1),
                "separation": ("wheel_separation", None, 1),
            },
        ),
    ),
    "mecanum_drive_controller": (
        StockDrive(
            "mecanum",
            _corners("{}_{}_wheel_command_joint_name", "rear"),
            dimensions={
                "radius": ("kinematics.wheels_radius", None, 1),
                "reach": ("kinematics.sum_of_robot_center_projection_on_X_Y_axis", None, 1),
            },
        ),
    ),
    "omni_wheel_drive_controller": (
        StockDrive(
            "omni",
            {"wheel_names": (0, 0)},
            dimensions={
                "radius": ("wheel_radius", None, 1),
                "reach": ("robot_radius", None, 1),
                "offset": ("wheel_offset", 0.0, 1),
            },
        ),
    ),
    "ackermann_steering_controller": (
        _TRACTION,
        _steered("rear_wheels_radius", "rear_wheel_track", *_HUMBLE_JOINTS),
    ),
    "tricycle_steering_controller": (
        _TRACTION,
        _steered("rear_wheels_radius", "wheel_track", *_HUMBLE_JOINTS),
    ),
    "bicycle_steering_controller": (
        _steered("traction_wheel_radius", "", *_JOINTS),
        _steered("rear_wheel_radius", "", *_HUMBLE_JOINTS),
    ),
    "tricycle_controller": (
        _steered("wheel_radius", "", "traction_joint_name", "steering_joint_name"),
    ),
}
