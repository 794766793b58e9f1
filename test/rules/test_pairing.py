"""A file beside the robot gives a warning only if it is likely to be used with that robot."""

from dataclasses import replace

import pytest
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.gazebo._sensor_examples import PACKAGE
from urdf_tools.rules.nav2 import _examples as nav2
from urdf_tools.rules.registry import rule_named

LAUNCH = {"launch/show.launch.xml": "<launch></launch>"}
FOOT = '<link name="base_footprint"/>'


def severity(rule, files, example=None):
    example = example or rule_named(rule).bad
    return found(run(replace(example, files={**example.files, **files})), rule)[0].severity


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "warning"),
        (LAUNCH, "warning"),
        ({**LAUNCH, "README.md": "Pass config/nav2.yaml"}, "warning"),
        ({**LAUNCH, "README.md": "It is driven with a joystick."}, "info"),
        ({"parts/a/other.xacro": FOOT}, "info"),
        ({"parts/a/other.xacro": f"<!-- {FOOT} -->"}, "warning"),
    ],
)
def test_a_file_that_no_launch_pairs_with_the_robot(files, expected):
    assert severity("nav2-frame-unknown", files) == expected


def test_one_of_several_files_may_be_for_another_drive():
    other = nav2.node("controller_server", "FollowPath:", "  vx_max: 0.2")
    omni = nav2.node("controller_server", "FollowPath:", "  max_vel_y: 0.2")
    assert severity("nav2-speed", {"config/nav2.yaml": omni}) == "warning"
    assert severity("nav2-speed", {"config/nav2.yaml": omni, "config/b.yaml": other}) == "info"


@pytest.mark.parametrize(("text", "expected"), [("config/nav2.yaml", "info"), ("", "warning")])
def test_a_file_that_two_robots_name(text, expected):
    other = {"parts/a/other.urdf": f'<robot name="other">{text}</robot>'}
    assert severity("nav2-speed", other) == expected


@pytest.mark.parametrize(("place", "expected"), [(None, "warning"), ("other.xacro", "info")])
def test_an_srdf_for_another_variant(place, expected):
    links = [f"part{letter * 4}" for letter in "abcdefghij"]
    members = (f'<link name="{name}"/>' for name in (*links, "arm2"))
    group = ex.tag('group name="g"', '<joint name="shoulder"/>', *members)
    parts = (ex.joint_xml(f"to_{name}", "base", name, kind="fixed") for name in links)
    robot = ex.robot(control.ARM, ex.links_xml(*links), *parts)
    files = {**PACKAGE, "a.srdf": f'<robot name="{run(robot).robot}">{group}</robot>'}
    files |= {place: '<link name="arm2"/>'} if place else {}
    assert only(run(replace(robot, files=files)), "srdf-unknown-name").severity == expected
