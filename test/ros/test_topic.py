import importlib.util
import subprocess
import sys

import pytest

from urdf_tools.errors import UsageError
from urdf_tools.ros.topic import read_description


def test_a_latched_description_is_read(rig):
    rig.describe("<robot/>", topic="/r1/robot_description")
    assert read_description("/r1/robot_description", 60) == "<robot/>"


def test_check_exits_like_any_check(rig, cli):
    rig.describe('<robot name="r">\n<link name="a"/><link name="a"/></robot>')
    run = cli("check", "--topic", "/robot_description", "--timeout", 60)
    assert run.status == 1
    assert "--> /robot_description:2" in run.out


def test_silence_names_its_cause(rig):
    with pytest.raises(UsageError, match=r"/robot_description after 0\.2 s: nobody publishes it"):
        read_description("robot_description", 0.2)


@pytest.mark.parametrize("topic", ["", "two words", "/a//b"])
def test_a_name_that_is_no_topic(rig, topic):
    with pytest.raises(UsageError, match="cannot subscribe to"):
        read_description(topic, 1)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_a_timeout_that_is_no_time(timeout):
    with pytest.raises(UsageError, match="positive number of seconds"):
        read_description("/robot_description", timeout)


@pytest.mark.skipif(importlib.util.find_spec("rclpy") is not None, reason="rclpy is installed")
def test_without_ros_the_cause_is_named():
    with pytest.raises(UsageError, match="needs ROS 2"):
        read_description("/robot_description", 1)
    command = [sys.executable, "-m", "urdf_tools.ros.state_checker"]
    node = subprocess.run(command, capture_output=True, text=True)
    assert node.returncode == 2
    assert node.stderr.startswith("state_checker: this node needs ROS 2")
