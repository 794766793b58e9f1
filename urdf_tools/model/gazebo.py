"""What sdformat reads in a <gazebo> block, and the plugins that Gazebo and ROS ship."""

from __future__ import annotations

import re
from typing import NamedTuple

from urdf_tools.model.element import Element

LINK_NUMBERS = (
    "mu1",
    "mu2",
    "kp",
    "kd",
    "minDepth",
    "maxVel",
    "maxContacts",
    "laserRetro",
    "dampingFactor",
)
JOINT_NUMBERS = ("springReference", "springStiffness", "stopCfm", "stopErp", "fudgeFactor")
LINK_SETTINGS = (
    *LINK_NUMBERS,
    "fdir1",
    "selfCollide",
    "turnGravityOff",
    "material",
    "visual",
    "collision",
)
JOINT_SETTINGS = (
    *JOINT_NUMBERS, "provideFeedback", "implicitSpringDamper", "cfmDamping", "preserveFixedJoint",
    "disableFixedJointLumping",
)  # fmt: skip
SENSOR_TYPES = (
    "air_pressure", "air_speed", "altimeter", "boundingbox", "boundingbox_camera", "camera",
    "contact", "custom", "depth", "depth_camera", "force_torque", "gps", "gpu_lidar", "gpu_ray",
    "imu", "lidar", "logical_camera", "magnetometer", "multicamera", "navsat", "ray", "rfid",
    "rfidtag", "rgbd", "rgbd_camera", "segmentation", "segmentation_camera", "sonar", "thermal",
    "thermal_camera", "wide_angle_camera", "wideanglecamera", "wireless_receiver",
    "wireless_transmitter",
)  # fmt: skip

GZ_CONTROL = "gz_ros2_control-system"
# library -> class, for the systems that robots carry
GZ_CONTROL_CLASSES = {
    GZ_CONTROL: "gz_ros2_control::GazeboSimROS2ControlPlugin",
    "ign_ros2_control-system": "ign_ros2_control::IgnitionROS2ControlPlugin",
}
GZ_SYSTEMS = {
    f"gz-sim-{library}-system": "gz::sim::systems::" + library.title().replace("-", "")
    for library in (
        "ackermann-steering", "air-pressure", "air-speed", "altimeter", "apply-joint-force",
        "contact", "detachable-joint", "diff-drive", "hydrodynamics", "imu", "joint-controller",
        "joint-position-controller", "joint-state-publisher", "joint-trajectory-controller",
        "lift-drag", "logical-camera", "magnetometer", "mecanum-drive", "multicopter-motor-model",
        "odometry-publisher", "pose-publisher", "sensors", "thruster", "track-controller",
        "tracked-vehicle", "velocity-control", "wheel-slip",
    )
} | {
    "gz-sim-forcetorque-system": "gz::sim::systems::ForceTorque",
    "gz-sim-navsat-system": "gz::sim::systems::NavSat",
}  # fmt: skip

# Libraries that only ROS 1 has, each with what took its place.
OF_ROS_1 = {
    **dict.fromkeys(("laser", "gpu_laser", "block_laser", "range"), "ray_sensor"),
    **dict.fromkeys(("openni_kinect", "depth_camera", "multicamera"), "camera"),
    "skid_steer_drive": "diff_drive",
    "imu": "imu_sensor",
}

_CLASSIC = re.compile(r"(?!ign|gz).*gazebo.*")


class Plugin(NamedTuple):
    element: Element
    name: str
    filename: str

    @property
    def library(self) -> str:
        """The file's name without folder, `lib` and `.so`, and with Ignition's prefix renamed."""
        stem = self.filename.rpartition("/")[2].removesuffix(".so").removeprefix("lib")
        return re.sub(r"^(ignition-gazebo|gz-sim)\d*-", "gz-sim-", stem)

    @property
    def class_name(self) -> str:
        return self.name.replace("ignition::gazebo::", "gz::sim::")

    @property
    def is_classic(self) -> bool:
        """By its library. A system of the new Gazebo is named by its C++ class."""
        is_ros = self.library.startswith("gazebo_ros")
        return is_ros or bool(
            _CLASSIC.fullmatch(self.library)
            and "::" not in self.name
            and self.filename.endswith(".so")
        )

    @property
    def is_of_ros_1(self) -> bool:
        """By its library, or by settings such as <topicName>, which ROS 2 spells otherwise."""
        if not self.library.startswith("gazebo_ros_"):
            return False
        if self.library.removeprefix("gazebo_ros_") in (*OF_ROS_1, "control"):
            return True
        tags = [child.tag for child in self.element.children]
        is_ported = any(tag == "ros" or "_" in tag for tag in tags)
        return not is_ported and any(tag.endswith(("Name", "Topic", "Joint")) for tag in tags)

    @property
    def is_gz_control(self) -> bool:
        is_named = self.name in GZ_CONTROL_CLASSES.values() and not self.is_classic
        return is_named or self.library.startswith(("gz_ros2_control", "ign_ros2_control"))

    @property
    def is_classic_control(self) -> bool:
        return self.library == "gazebo_ros2_control"

    @property
    def label(self) -> str:
        return f"plugin '{self.name or self.filename}'"


def value_of(setting: Element) -> str:
    """sdformat takes `<mu1 value="1"/>` as well as `<mu1>1</mu1>`."""
    return setting.attrib.get("value", setting.text).strip()
