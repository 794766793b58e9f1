import math

import pytest
from scipy.spatial.transform import Rotation
from support import found, only, run, serious

from urdf_tools.geometry.rotations import axes_of, rpy_of_quaternion
from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as demo

OPTICAL = "-1.5708 0 -1.5708"


def camera(mount_rpy, optical_rpy, name="camera_optical_frame"):
    return ex.robot(
        ex.links_xml("base", "camera_link", name),
        ex.joint_xml("mount", "base", "camera_link", f'<origin rpy="{mount_rpy}"/>'),
        ex.joint_xml("optical", "camera_link", name, f'<origin rpy="{optical_rpy}"/>'),
    )


@pytest.mark.parametrize(
    ("example", "is_found"),
    [
        (camera("0 0 0", "0 0 0"), True),
        (camera("0 0.5 3.14", "0 0 0", "camera_link_optical"), True),
        (camera("0 0 0", "1.5708 0 1.5708"), True),
        (camera("0 0 0", "-1.5708 0 0"), True),
        (camera("0 0.5 0", OPTICAL), False),
        (camera("0 0 0", "-1.56 0.01 -1.58"), False),
        (camera("0 0 0", "1.5708 3.1416 1.5708"), False),
        (camera(OPTICAL, "0 0 0"), False),
        (camera("0 0 0", "0 0 0", "optical_flow_sensor"), False),
    ],
)
def test_optical_frames(example, is_found):
    assert bool(found(run(example), "frame-optical")) == is_found


def turned(rpy):
    return run(ex.joint(f'<origin rpy="{rpy}"/>', kind="fixed"))


@pytest.mark.parametrize(
    "rpy", ["0 0 90", "-45 0 0", "0 22.5 0", "0 10 0", "0 11 0", "0 0 57.2958"]
)
def test_angles_in_degrees(rpy):
    assert serious(turned(rpy)) == ["frame-rpy-degrees"]


@pytest.mark.parametrize("rpy", ["0 0 6.2832", "0 0 7.854", "4.71 0 0", "0 0 3"])
def test_large_angles_in_radians(rpy):
    assert serious(turned(rpy)) == []


def test_a_truncated_pi_is_only_advice():
    assert only(turned("3.14 0 0"), "frame-truncated-pi").severity == "info"
    assert not found(turned("3.14159 0 1.5"), "frame-truncated-pi")


@pytest.mark.parametrize("rpy", [(0.3, -0.5, 2.0), (0.4, math.pi / 2, 1), (3, -math.pi / 2, -1)])
def test_rotations_agree_with_scipy(rpy):
    rotation = Rotation.from_euler("xyz", rpy)
    for angles in (rpy, rpy_of_quaternion(rotation.as_quat() * 2)):
        assert abs(rotation.as_matrix().T - axes_of(angles)).max() < 1e-9


def test_a_wheel_whose_collision_lies_flat_blames_neither_its_axis_nor_the_floor():
    tyre = f"<geometry>{demo.TYRE}</geometry>"
    shapes = ex.tag("visual", '<origin rpy="1.5708 0 0"/>', tyre), ex.tag("collision", tyre)
    wheels = "".join(ex.tag(f'link name="{s}_wheel"', *shapes) for s in ("left", "right"))
    result = run(demo.cart(wheels=wheels, footprint=demo.footprint()))
    assert not found(result, "frame-footprint") and not found(result, "joint-wheel-axis")
    assert len(found(result, "collision-mismatch")) == 2


def test_planar_move_does_not_read_its_frame_by_the_name_from_ros_1():
    opening = 'plugin name="move" filename="libgazebo_ros_planar_move.so"'
    plugin = ex.tag("gazebo", ex.tag(opening, "<robotBaseFrame>base_link</robotBaseFrame>"))
    assert not found(run(demo.cart(plugin=plugin, footprint=demo.footprint())), "frame-odometry")


def test_an_optical_frame_that_its_camera_s_rotation_completes():
    assert not found(run(camera("0 1.57 0", "0 0 -1.57")), "frame-optical")
    assert found(run(camera("0 0.3 0", "0 0 -1.57")), "frame-optical")
