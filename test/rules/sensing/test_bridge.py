"""The bridge's entries against the robot's topics."""

from dataclasses import replace
from pathlib import Path

import pytest
from support import found, only, run

from urdf_tools.rules.bridge import _examples as demo
from urdf_tools.rules.drive import _examples as drive
from urdf_tools.rules.gazebo import _sensor_examples as sensing
from urdf_tools.rules.registry import rule_named
from urdf_tools.usage import Program, Usage


def of_bridge(result):
    return [f.rule for f in result.findings if f.rule.startswith("bridge")]


def launched(*arguments, is_complete=True):
    return Usage(programs=frozenset({Program.GAZEBO}), is_complete=is_complete, bridged=arguments)


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"gz_topic_name": "cmd_vel"}, None),
        ({"gz_topic_name": ""}, None),
        ({"gz_topic_name": "<namespace>/cmd_vel"}, None),
        ({"gz_type_name": "ignition.msgs.Twist"}, None),
        ({"ros_type_name": "geometry_msgs/msg/TwistStamped"}, None),
        ({"direction": "GZ_TO_ROS"}, "bridge-topic-mismatch"),
        ({"gz_type_name": "gz.msgs.twist"}, "bridge-entry-invalid"),
        ({"ros_type_name": "geometry_msgs/Twist"}, "bridge-entry-invalid"),
        ({"ros_type_name": ""}, "bridge-entry-invalid"),
        ({"topic_name": "cmd_vel"}, "bridge-entry-invalid"),
        ({"direction": "[a"}, "bridge-entry-invalid"),
    ],
)
def test_one_mistake_in_an_entry_is_one_finding(changes, rule):
    assert of_bridge(run(demo.bridged(demo.entry(**changes)))) == ([rule] if rule else [])


def test_another_robots_topic_is_fine_once_this_ones_is_bridged():
    text = f"{demo.entry()}\n{demo.entry(gz_topic_name='/other/cmd_vel')}"
    assert not of_bridge(run(demo.bridged(text)))


@pytest.mark.parametrize(("topic", "is_wrong"), [("/model/any/cmd_vel", False), ("/cmd_vel", True)])
def test_a_default_topic_has_the_name_that_the_model_is_spawned_with(topic, is_wrong):
    example = replace(demo.bridged(demo.entry(gz_topic_name=topic)), document=drive.cart().document)
    assert bool(of_bridge(run(example))) == is_wrong


@pytest.mark.parametrize(
    ("kind", "topic"), [("camera", "/front/camera_info"), ("rgbd_camera", "/front/eye/camera_info")]
)
def test_where_gazebo_publishes_camera_info(kind, topic):
    sensor = f'<sensor name="eye" type="{kind}"><topic>front/eye</topic></sensor>'
    example = sensing.mounted(f'<gazebo reference="mount">{sensor}</gazebo>')
    usage = launched("/info@sensor_msgs/msg/CameraInfo[gz.msgs.CameraInfo")
    assert only(run(example, usage=usage), "bridge-topic-mismatch").message.endswith(f"'{topic}'")


def test_an_argument_is_located_in_its_launch_file():
    argument = "/scan@sensor_msgs/msg/PointCloud2[gz.msgs.PointCloudPacked"
    files = {**sensing.PACKAGE, "launch/sim.py": f"import os\narguments = ['{argument}']"}
    example = sensing.mounted(sensing.lidar(sensing.FRAME), files=files)
    finding = only(run(example, usage=launched(argument)), "bridge-topic-mismatch")
    assert (finding.file.endswith("sim.py"), finding.line) == (True, 2)
    assert "/scan/points" in finding.help


def test_a_launch_that_was_not_read_whole_proves_no_absence():
    usage = launched("/clock@rosgraph_msgs/msg/Clock[gz.msgs.Clock", is_complete=False)
    assert not found(run(demo.CART, usage=usage), "bridge-topic-missing")


def test_a_left_over_entry_is_not_blamed_for_an_image_that_image_bridge_passes():
    sensor = '<sensor name="eye" type="camera"><topic>eye/image</topic></sensor>'
    usage = launched("/eye/depth@sensor_msgs/msg/Image[gz.msgs.Image")
    example = sensing.mounted(f'<gazebo reference="mount">{sensor}</gazebo>')
    assert of_bridge(run(example, usage=usage)) == ["bridge-topic-mismatch"]
    files = {
        **sensing.PACKAGE,
        "sim.py": 'Node(executable="image_bridge", arguments=["/eye/image"])',
    }
    assert not of_bridge(run(replace(example, files=files), usage=usage))


def test_a_file_without_the_drives_commands():
    clock = demo.entry(
        gz_topic_name="/clock",
        ros_type_name="rosgraph_msgs/msg/Clock",
        gz_type_name="gz.msgs.Clock",
        direction="GZ_TO_ROS",
    )
    assert "'/cmd_vel'" in only(run(demo.bridged(clock)), "bridge-topic-missing").message


@pytest.mark.parametrize(("sign", "is_wrong"), [("]", False), ("[", True), ("@", True)])
def test_an_image_that_is_sent_to_gazebo_is_not_the_cameras(sign, is_wrong):
    sensor = '<sensor name="eye" type="camera"><topic>eye/image</topic></sensor>'
    example = sensing.mounted(f'<gazebo reference="mount">{sensor}</gazebo>')
    usage = launched(f"/overlay@sensor_msgs/msg/Image{sign}gz.msgs.Image")
    assert bool(found(run(example, usage=usage), "bridge-topic-mismatch")) == is_wrong


@pytest.mark.parametrize(
    ("own", "topic", "is_wrong"),
    [
        ("<topic>parts</topic>", "/parts/labels_map", False),
        ("<topic>parts</topic>", "/parts_image", True),
        ("", "/world/w/model/m/link/mount/sensor/labels/segmentation/labels_map", False),
    ],
)
def test_an_image_of_another_kind_of_sensor_is_not_the_cameras(own, topic, is_wrong):
    eye = '<sensor name="eye" type="camera"><topic>eye/image</topic></sensor>'
    other = f'<sensor name="labels" type="segmentation">{own}</sensor>'
    example = sensing.mounted(f'<gazebo reference="mount">{eye}{other}</gazebo>')
    usage = launched(f"{topic}@sensor_msgs/msg/Image[gz.msgs.Image")
    assert bool(found(run(example, usage=usage), "bridge-topic-mismatch")) == is_wrong


def test_entries_for_parts_that_are_gone_are_not_misnamed_topics():
    entries = (demo.entry(gz_topic_name=f"/trailer_{n}/go") for n in "ab")
    assert not found(run(demo.bridged("\n".join(entries))), "bridge-topic-mismatch")


@pytest.mark.parametrize(("other", "count"), [("", 0), ("include('bridge.launch.py')", 1)])
def test_a_bridge_in_a_launch_of_its_own_may_have_the_topic(other, count):
    example = rule_named("bridge-topic-missing").bad
    files = {"bridge.launch.py": "Node(executable='parameter_bridge')", "sim.launch.py": other}
    usage = replace(example.settings["usage"], launches=(Path("sim.launch.py"),))
    result = run(replace(example, files={**sensing.PACKAGE, **files}), usage=usage)
    assert len(found(result, "bridge-topic-missing")) == count
