"""What Gazebo's sensors see, and in which frame they say it."""

import math
from dataclasses import replace
from pathlib import Path

import pytest
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.gazebo import _sensor_examples as demo
from urdf_tools.rules.registry import rule_named
from urdf_tools.usage import Program, Usage

CLASSIC = '<plugin name="out" filename="libgazebo_ros_ray_sensor.so">{}</plugin>'


def launched(*programs, **more):
    return Usage((Path("sim.launch.py"),), frozenset(programs), **more)


def with_files(example, files):
    return replace(example, files={**demo.PACKAGE, **example.files, **files})


def camera(link="mount", pose="0 0 0 0 0 0", near=0.05):
    lens = f"<camera><clip><near>{near}</near></clip></camera>"
    sensor = f'<sensor name="eye" type="camera"><topic>image</topic><pose>{pose}</pose>{lens}'
    return f'<gazebo reference="{link}">{sensor}</sensor></gazebo>'


@pytest.mark.parametrize(
    ("tag", "distro", "is_read"),
    [
        ("frame_id", "jazzy", False),
        ("frame_id", "kilted", True),
        ("ignition_frame_id", "humble", True),
        ("ignition_frame_id", "jazzy", False),
        ("gz_frame_id", "humble", True),
    ],
)
def test_each_distro_reads_its_own_frame_tags(tag, distro, is_read):
    result = run(demo.mounted(demo.lidar(f"<{tag}>mount</{tag}>")), distro=distro)
    assert bool(found(result, "gazebo-sensor-frame")) != is_read


def test_a_static_transform_can_supply_the_made_up_frame():
    launch = 'Node(executable="static_transform_publisher", arguments=["mount", "a/b/scanner"])'
    example = with_files(demo.mounted(demo.lidar()), {"launch/sim.py": launch})
    assert not found(run(example), "gazebo-sensor-frame")


def test_classic_stamps_a_scan_with_the_merged_link():
    bad = demo.mounted(demo.lidar(CLASSIC.format(""), kind="ray"))
    above = demo.mounted(demo.lidar(CLASSIC.format(""), kind="ray"), xyz="0 0 0.2")
    assert only(run(above, distro="humble"), "gazebo-sensor-frame").severity == "info"
    assert "frame 'base_link'" in only(run(bad, distro="humble"), "gazebo-sensor-frame").message
    good = demo.mounted(demo.lidar(CLASSIC.format("<frame_name>mount</frame_name>"), kind="ray"))
    assert not found(run(good, distro="humble"), "gazebo-sensor-frame")


def test_the_blocked_share_is_the_angle_that_the_body_fills():
    finding = only(run(rule_named("gazebo-sensor-blocked").bad), "gazebo-sensor-blocked")
    assert finding.size == pytest.approx(2 * math.atan(0.2 / 0.1) / math.tau, abs=0.01)


def test_the_advised_least_range_clears_the_body():
    bad = rule_named("gazebo-sensor-blocked").bad
    least = only(run(bad), "gazebo-sensor-blocked").help.split()[-1]
    text = bad.document.replace("</lidar>", f"<range><min>{least}</min></range></lidar>")
    assert not found(run(text), "gazebo-sensor-blocked")


def test_only_classic_rays_hit_a_box_from_inside():
    rendered = demo.mounted(demo.lidar(demo.FRAME), xyz="0 0 0")
    assert not found(run(rendered), "gazebo-sensor-blocked")
    cast = demo.mounted(demo.lidar(CLASSIC.format(""), kind="ray"), xyz="0 0 0")
    assert "100%" in only(run(cast, distro="humble"), "gazebo-sensor-blocked").message


@pytest.mark.parametrize(
    ("yaw", "near", "is_blocked"), [(0, 0.05, False), (3.14, 0.05, True), (3.14, 0.15, False)]
)
def test_a_camera_that_faces_the_body(yaw, near, is_blocked):
    example = demo.mounted(camera(pose=f"0 0 0 0 0 {yaw}", near=near), xyz="0.3 0 0")
    assert bool(found(run(example), "gazebo-sensor-blocked")) == is_blocked


def test_the_advised_pose_turns_a_camera_along_its_optical_frame():
    origin = '<origin rpy="-1.570796 0 -1.570796"/>'
    frame = ex.links_xml("optical") + ex.joint_xml("optical_joint", "mount", "optical", origin)
    advice = only(run(demo.mounted(frame, camera("optical"))), "gazebo-sensor-pose").help
    pose = advice.partition("<pose>")[2].removesuffix("</pose>")
    assert not found(run(demo.mounted(frame, camera("optical", pose))), "gazebo-sensor-pose")


@pytest.mark.parametrize(
    ("pose", "is_wrong"),
    [("0 0 0.2 0 0 0", False), ("0 0 0 0 0 3.14", True), ("0.2 0 0 0 0 0", True), ("a", False)],
)
def test_a_lidar_that_is_not_where_its_frame_is(pose, is_wrong):
    example = demo.mounted(demo.lidar(demo.FRAME, f"<pose>{pose}</pose>"))
    assert bool(found(run(example), "gazebo-sensor-pose")) == is_wrong


def test_a_world_may_load_the_sensors_system():
    world = '<sdf><world name="w"><plugin filename="gz-sim-sensors-system"/></world></sdf>'
    example = with_files(rule_named("gazebo-sensor-system").bad, {"worlds/w.sdf": world})
    assert not found(run(example), "gazebo-sensor-system")


@pytest.mark.parametrize(
    ("files", "usage", "is_unseen"),
    [
        ({"hooks/demo.dsv.in": "prepend-non-duplicate;GZ_SIM_RESOURCE_PATH;share"}, Usage(), False),
        ({}, launched(Program.GAZEBO, sets_resource_path=True), False),
        ({}, launched(Program.RVIZ), False),
        ({"sim.py": "text.replace('package://demo', share)"}, launched(Program.GAZEBO), False),
        ({}, launched(Program.GAZEBO), True),
    ],
)
def test_what_puts_a_package_on_the_resource_path(files, usage, is_unseen):
    example = with_files(rule_named("gazebo-resource-path").bad, files)
    assert bool(found(run(example, usage=usage), "gazebo-resource-path")) == is_unseen


def test_on_humble_a_classic_plugin_is_left_over_unless_the_robot_serves_both():
    sensor, new = demo.lidar(CLASSIC.format(""), kind="ray"), demo.system("imu", "Imu")
    drive = '<gazebo><plugin name="d" filename="libgazebo_ros_planar_move.so"/></gazebo>'
    assert found(run(demo.mounted(sensor, new), distro="humble"), "gazebo-classic-plugin")
    assert not found(run(demo.mounted(sensor), distro="humble"), "gazebo-classic-plugin")
    both = demo.mounted(sensor, new, drive)
    assert not found(run(both, distro="humble"), "gazebo-classic-plugin")


def test_another_distros_frame_tag_is_advice_while_the_distro_is_assumed(write, cli, monkeypatch):
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    write("robot.urdf", demo.mounted(demo.lidar("<frame_id>mount</frame_id>")).document)
    assert "gazebo-sensor-frame" not in cli("check", "robot.urdf").out
    assert "gazebo-sensor-frame" in cli("check", "robot.urdf", "--distro", "jazzy").out


@pytest.mark.parametrize(
    ("x", "program", "launch", "severity"),
    [
        (-0.3, Program.GAZEBO, "", "warning"),
        (0.3, Program.GAZEBO, "", "info"),
        (-0.3, Program.RVIZ, "", "info"),
        (-0.3, Program.GAZEBO, "Node(executable='laser_filter')", "info"),
    ],
)
def test_a_blocked_scan_matters_where_the_way_ahead_is_lost(x, program, launch, severity):
    example = with_files(demo.mounted(demo.lidar(demo.FRAME), xyz=f"{x} 0 0"), {"a.py": launch})
    assert only(run(example, usage=launched(program)), "gazebo-sensor-blocked").severity == severity
