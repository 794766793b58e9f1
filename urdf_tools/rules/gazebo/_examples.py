"""Small robots with <gazebo> blocks."""

from __future__ import annotations

from urdf_tools.model.control import GZ_HARDWARE
from urdf_tools.model.gazebo import GZ_CONTROL, GZ_CONTROL_CLASSES
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.rule import Example

IMU = '<sensor name="tilt" type="imu"/>'
SIMULATED = control.block_xml(control.SHOULDER, plugin=GZ_HARDWARE[0])
PARAMETERS = "<parameters>package://demo_bringup/config/controllers.yaml</parameters>"


def gazebo(reference: str, *parts: str) -> Example:
    """One block for the arm, whose joint 'shoulder' turns the link 'arm'."""
    opening = f'gazebo reference="{reference}"' if reference else "gazebo"
    return ex.robot(ex.tag(opening, *parts), hidden=control.ARM)


def control_plugin(*parts: str, name: str = GZ_CONTROL_CLASSES[GZ_CONTROL]) -> str:
    return ex.tag("gazebo", ex.tag(f'plugin filename="{GZ_CONTROL}" name="{name}"', *parts))


def simulated(plugin: str) -> Example:
    return ex.robot(plugin, hidden=control.ARM + SIMULATED)


def drive(left: str = "left_axle", radius: float = 0.05) -> Example:
    plugin = ex.tag(
        'plugin filename="gz-sim-diff-drive-system" name="gz::sim::systems::DiffDrive"',
        f"<left_joint>{left}</left_joint>",
        "<right_joint>right_axle</right_joint>",
        "<wheel_separation>0.4</wheel_separation>",
        f"<wheel_radius>{radius}</wheel_radius>",
    )
    return ex.robot(ex.tag("gazebo", plugin), hidden=control.CART)
