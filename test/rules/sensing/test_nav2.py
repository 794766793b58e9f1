"""Nav2's parameters against the robot."""

from dataclasses import replace

import pytest
from support import found, only, run

from urdf_tools.rules.bridge import _examples as bridge
from urdf_tools.rules.drive import _examples as drive
from urdf_tools.rules.gazebo._sensor_examples import PACKAGE
from urdf_tools.rules.nav2 import _examples as demo
from urdf_tools.rules.registry import rule_named


def of_nav2(example, **options):
    return [f.rule for f in run(example, **options).findings if f.rule.startswith("nav2")]


def test_the_advised_footprint_is_the_carts_outline():
    finding = only(run(demo.configured(demo.costmap("robot_radius: 0.15"))), "nav2-footprint")
    assert finding.help == f"write {demo.FOOTPRINT}"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("robot_radius: 0.22", None),
        ("robot_radius: $(var radius)", None),
        ("robot_radius: 2.5", "nav2-footprint"),
        ("resolution: 0.05", "nav2-footprint"),
        (
            'footprint: "[[0.21, 0.12], [-0.21, 0.12], [-0.21, -0.1], [0.21, -0.1]]"',
            "nav2-footprint",
        ),
        ('footprint: "[[0.3, 0.3], [-0.3, -0.3]]"', "nav2-config-malformed"),
        ("robot_radius: 1", "nav2-config-malformed"),
    ],
)
def test_sizes(line, rule):
    assert of_nav2(demo.configured(demo.costmap(line)))[:1] == ([rule] if rule else [])


def test_a_costmap_needs_its_name_twice():
    assert of_nav2(demo.configured(demo.node("local_costmap", demo.FOOTPRINT))) == [
        "nav2-config-malformed"
    ]


def test_amcl_wants_base_footprint_by_default():
    text = demo.node("amcl", "max_beams: 60")
    assert "by default" in only(run(demo.configured(text)), "nav2-frame-unknown").message
    assert not of_nav2(demo.configured(text, drive.cart(PACKAGE, root=drive.footprint())))


def test_the_odometry_frame_is_the_drives():
    robot = drive.cart(PACKAGE, plugin=drive.plugin("<frame_id>odometry</frame_id>"))
    example = demo.configured(demo.costmap(demo.FOOTPRINT, "global_frame: odom"), robot)
    assert "'odometry'" in only(run(example), "nav2-frame-unknown").message


@pytest.mark.parametrize(
    ("line", "said"), [("max_vel_x: 0.5", "0.2 m/s"), ("max_vel_theta: 2.0", "1 rad/s")]
)
def test_the_top_speed_follows_from_the_wheels(line, said):
    example = demo.configured(demo.node("controller_server", "FollowPath:", f"  {line}"))
    axis = '<axis xyz="0 1 0"/>'
    document = example.document.replace(axis, f'{axis}<limit effort="5" velocity="4"/>')
    assert only(run(replace(example, document=document)), "nav2-speed").message.endswith(said)


def test_plain_wheels_cannot_move_sideways():
    text = demo.node("controller_server", "FollowPath:", "  motion_model: Omni")
    assert of_nav2(demo.configured(text)) == ["nav2-speed"]


@pytest.mark.parametrize(("distro", "is_wrong"), [("jazzy", False), ("kilted", True)])
def test_nav2_stamps_its_commands_by_default_from_kilted_on(distro, is_wrong):
    text = demo.node("controller_server", "controller_frequency: 20.0")
    example = demo.configured(text, bridge.bridged(bridge.entry()))
    assert bool(found(run(example, distro=distro), "nav2-command-type")) == is_wrong


def test_a_costmap_listens_where_the_bridge_publishes():
    good = rule_named("nav2-source-unseen").good
    entry = bridge.entry(
        ros_topic_name="/lidar",
        gz_topic_name="/scan",
        ros_type_name="sensor_msgs/msg/LaserScan",
        gz_type_name="gz.msgs.LaserScan",
        direction="GZ_TO_ROS",
    )
    example = replace(good, files={**good.files, "config/bridge.yaml": entry})
    assert only(run(example), "nav2-source-unseen").help == "write /lidar"


NARROW = demo.costmap("robot_radius: 0.28", *demo.layer("InflationLayer", "inflation_radius: 0.1"))
DEFAULT = 'DeclareLaunchArgument("params_file", default_value=join(share, "narrow.yaml"))'
INCLUDE = 'include("base.launch.py", {{"{}": "wide.yaml"}})'


@pytest.mark.parametrize(
    ("base", "top", "is_read"),
    [
        (DEFAULT, INCLUDE.format("params_file"), False),
        (DEFAULT, INCLUDE.format("other"), True),
        (DEFAULT, 'start("wide.yaml")', True),
        ('# start("narrow.yaml")', 'start("wide.yaml")', False),
        ("", "", True),
    ],
)
def test_a_file_that_every_launch_replaces_is_spare(base, top, is_read):
    files = {"config/narrow.yaml": NARROW, "config/wide.yaml": demo.costmap(demo.FOOTPRINT)}
    files |= {"base.launch.py": base, "top.launch.py": top}
    assert ("nav2-inflation" in of_nav2(drive.cart({**PACKAGE, **files}))) == is_read


@pytest.mark.parametrize(
    ("package", "is_read"), [("bot_description", True), ("bot_nav", False), (None, False)]
)
def test_of_two_files_with_one_name_the_launch_picks_by_package(package, is_read, write, cli):
    for name, text in (("bot_description", NARROW), ("bot_nav", demo.costmap(demo.FOOTPRINT))):
        write(f"{name}/package.xml", f"<package><name>{name}</name></package>")
        write(f"{name}/config/nav.yaml", text)
    write("bot_description/urdf/cart.urdf", drive.cart().document)
    if package:
        write("bot_nav/launch/a.launch.py", f'start(share("{package}"), "nav.yaml")')
    assert ("nav2-inflation" in cli("check", ".").out) == is_read


def test_names_of_a_later_distro_that_the_readme_has_too_are_advice():
    example = rule_named("nav2-distro").good
    both = replace(example, files={**example.files, "README.md": "For Humble and Jazzy."})
    assert only(run(example, distro="humble"), "nav2-distro").severity == "warning"
    assert only(run(both, distro="humble"), "nav2-distro").severity == "info"


def test_a_polygon_may_be_truer_than_the_model():
    polygon = 'footprint: "[[0.1, 0.1], [-0.1, 0.1], [-0.1, -0.1], [0.1, -0.1]]"'
    finding = only(run(demo.configured(demo.costmap(polygon))), "nav2-footprint")
    assert finding.help.startswith("check the model")


@pytest.mark.parametrize(("is_assumed", "severity"), [(True, "info"), (False, "warning")])
def test_a_file_that_is_for_galactic_throughout(is_assumed, severity):
    amcl = demo.node("amcl", "robot_model_type: differential")
    spin = demo.node("recoveries_server", "spin:", "  plugin: nav2_recoveries/Spin")
    result = run(demo.configured(f"{amcl}\n{spin}"), is_distro_assumed=is_assumed)
    assert only(result, "nav2-distro").severity == severity
