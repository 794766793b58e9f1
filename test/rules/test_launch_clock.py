"""joint_state_publisher's clock matters only beside another one."""

import pytest
from support import found, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.launch import _examples as demo


def bridge(topic):
    return demo.node("ros_gz_bridge", "parameter_bridge", topic)


@pytest.mark.parametrize(
    ("other", "is_mixed"),
    [
        (demo.rviz(), False),
        (demo.rviz(use_sim_time="true"), True),
        (bridge("/clock@rosgraph_msgs/msg/Clock[gz.msgs.Clock"), False),
        (bridge("/scan@sensor_msgs/msg/LaserScan[gz.msgs.LaserScan"), True),
    ],
)
def test_the_wall_clock_alone_is_no_fault(other, is_mixed):
    example = demo.launched(ex.link(), demo.gazebo("-r"), demo.node("joint_state_publisher"), other)
    assert bool(found(run(example), "launch-clock")) == is_mixed


def test_the_clock_of_a_shared_launch_is_an_argument():
    example = demo.launched(ex.link(), demo.gazebo("-r"), demo.move_group())
    assert "launch argument" in found(run(example), "launch-clock")[0].help


@pytest.mark.parametrize(
    "other",
    [demo.spawner("move"), demo.node("robot_state_publisher", parameters={"use_sim_time": "true"})],
)
def test_a_node_that_compares_no_stamps(other):
    example = demo.launched(ex.link(), demo.gazebo("-r"), demo.node("joint_state_publisher"), other)
    assert not found(run(example), "launch-clock")


def test_rviz_changes_its_clock_too():
    example = demo.launched(ex.link(), demo.gazebo("-r"), demo.move_group(), demo.rviz())
    assert "it and rviz2" in found(run(example), "launch-clock")[0].help
