"""The node as a process, over real DDS."""

import itertools
import math
import re
import time

import pytest

pytest.importorskip("rclpy", reason="rclpy is not installed")

from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState

from scripts.planted_faults import JOINT_FAULTS, POSE, ROBOT, TF_FAULTS, Robot
from scripts.rig import JOINT_STATES, TRANSFORMS, joint_state
from urdf_tools.live.status import Level
from urdf_tools.ros import state_node

QUICK = {"rate": 10, "hold": 0.2, "stale_timeout": 0.5, "stamp_tolerance": 0.5}
HAS_TF = state_node.TFMessage is not None


def plant_each(robot, faults):
    for fault in faults.values():
        robot.rig.expect(fault.status, Level.OK)
        with fault.plant(robot):
            robot.rig.expect(fault.status, fault.level, *fault.phrases)
    robot.rig.expect(fault.status, Level.OK)


def test_each_joint_fault_is_reported_and_clears(rig):
    node = rig.start("state_checker", timeout=1000, **QUICK)  # So that a WARN waits to be seen.
    plant_each(Robot(rig), JOINT_FAULTS)
    assert node.stop() == 0
    assert "Traceback" not in node.output
    assert re.search(r"\[ERROR\].* joint states: .*'shoulder'", node.output)


@pytest.mark.skipif(not HAS_TF, reason="tf2_msgs is not installed")
def test_each_tf_fault_is_reported_and_clears(rig):
    rig.start("state_checker", **QUICK)
    plant_each(Robot(rig, with_tf=True), TF_FAULTS)


@pytest.mark.skipif(HAS_TF, reason="tf2_msgs is installed")
def test_without_tf2_msgs_transforms_are_not_checked(rig):
    rig.start("state_checker", **QUICK)
    rig.expect(TRANSFORMS, Level.OK, "not checked: tf2_msgs is not installed")


def test_it_follows_the_description_and_outlives_any_message(rig):
    rig.start("state_checker", timeout=0, **QUICK)
    rig.expect(JOINT_STATES, Level.ERROR, "no description on /robot_description")
    describe = rig.describe("garbage")
    rig.expect(JOINT_STATES, Level.WARN, "not checked: the description is not a URDF")
    describe(ROBOT)
    rig.expect(JOINT_STATES, Level.ERROR, "never reported", "nobody publishes it")
    rig.stream(lambda: joint_state({"shoulder": 1}), node="arm")
    rig.expect(JOINT_STATES, Level.ERROR, "joint 'finger' never reported", "'left' and 'right'")
    rig.stream(lambda: joint_state({"finger": 0}), node="hand")
    rig.expect(JOINT_STATES, Level.OK, "/arm, /hand")
    nonsense = [
        JointState(),
        JointState(position=[math.inf], effort=[math.nan] * 1000),
        joint_state({"": 0, "\x1b[2J" * 999: 1e308, "é": math.nan}, stamp=-1),
    ]
    noise = rig.stream(itertools.cycle(nonsense).__next__, node="noise")
    rig.expect(JOINT_STATES, Level.ERROR, "unequal length", "'é' is not in the description")
    noise.stop()
    describe(ROBOT.replace('upper="1.5"', 'upper="0.9"'))
    rig.expect(JOINT_STATES, Level.ERROR, "'shoulder' reached 1 rad", "limit of 0.9")
    published = rig.listener.get_publisher_names_and_types_by_node("state_checker", "/")
    assert {topic for topic, _ in published} == {"/diagnostics", "/rosout", "/parameter_events"}


def test_a_driver_may_follow_a_new_description_a_little_late(rig):
    rig.start("state_checker", rate=20)
    robot = Robot(rig)
    rig.expect(JOINT_STATES, Level.OK)
    robot.describe(ROBOT.replace("shoulder", "slew"))
    heard = rig.listen(0.3)
    robot.joints.make = lambda: joint_state({"slew": 0.5, "finger": 0.25})
    heard += rig.listen(2.5)
    assert {each.message for each in heard if each.name == JOINT_STATES} == {
        "2 joints reported, all as described"
    }
    robot.describe(ROBOT)  # This time it does not follow.
    rig.expect(JOINT_STATES, Level.WARN, "'slew' is not in the description")


def test_sim_time_in_a_namespace(rig):
    def sim_time():
        return time.monotonic() - start

    def clock():
        return Clock(clock=joint_state({}, sim_time()).header.stamp)

    start, name = time.monotonic(), f"/r1/{JOINT_STATES}"
    rig.start("state_checker", "-r", "__ns:=/r1", use_sim_time="true", **QUICK)
    rig.describe(ROBOT, topic="/r1/robot_description")
    joints = rig.stream(lambda: joint_state(POSE, sim_time()), topic="/r1/joint_states")
    rig.expect(name, Level.WARN, "no time has come on /clock")
    rig.stream(clock, node="simulator", topic="/clock", message_type=Clock)
    rig.expect(name, Level.OK)
    joints.make = lambda: joint_state(POSE)
    rig.expect(name, Level.ERROR, "is wall time")
