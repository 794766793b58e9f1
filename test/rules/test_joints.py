"""The families joint, limit and mimic."""

from pathlib import Path

import pytest
from support import found, only, run, serious

from urdf_tools.rules import examples as ex
from urdf_tools.usage import Usage


def limits(lower, upper, kind="revolute"):
    return ex.limit(f'lower="{lower}" upper="{upper}" effort="1" velocity="1"', kind)


@pytest.mark.parametrize("kind", ["continuous", "fixed", "floating", "planar"])
def test_these_types_need_no_limit(kind):
    assert serious(run(ex.joint(ex.AXIS, kind=kind))) == []


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("Revolute", "revolute"),
        ("continous", "continuous"),
        ("slide", "prismatic"),
        ("ball", "chain"),
    ],
)
def test_a_wrong_type_is_told_the_right_one(written, advice):
    result = run(ex.joint(ex.AXIS, ex.LIMIT, kind=written))
    assert serious(result) == ["joint-type-invalid"]
    assert advice in only(result, "joint-type-invalid").help


@pytest.mark.parametrize(
    ("axis", "is_found"), [("0 .707 .707", False), ("0 1 1", True), ("0 0 -1", False)]
)
def test_a_rounded_axis_is_of_unit_length(axis, is_found):
    result = run(ex.joint(f'<axis xyz="{axis}"/>', ex.LIMIT))
    assert bool(found(result, "joint-axis-not-unit")) == is_found


@pytest.mark.parametrize(("rpy", "severity"), [("1.5708 0 0", "warning"), ("0 1.5708 0", "info")])
def test_an_absent_axis_is_a_warning_on_a_wheel_that_would_tumble(rpy, severity):
    disc = f'<origin rpy="{rpy}"/><geometry><cylinder radius="0.1" length="0.04"/></geometry>'
    wheel = ex.tag('link name="wheel"', ex.tag("visual", disc))
    example = ex.robot(
        '<link name="base"/>', wheel, ex.joint_xml("j", "base", "wheel", kind="continuous")
    )
    assert only(run(example), "joint-axis-missing").severity == severity


@pytest.mark.parametrize("bounds", [(-90, 90), (0, 45), (-170.5, 170.5), (0, 360), (-57.3, 57.3)])
def test_limits_in_degrees(bounds):
    assert serious(run(limits(*bounds))) == ["limit-degrees"]


@pytest.mark.parametrize(
    "bounds", [(-6.98, 6.98), (-12.566, 12.566), (-31.416, 31.416), (-47.12, 47.12), (-1e16, 1e16)]
)
def test_wrists_of_several_turns_are_not_degrees(bounds):
    assert serious(run(limits(*bounds))) == []


def test_a_long_rail_is_not_degrees():
    assert serious(run(limits(0, 45, "prismatic"))) == []


def test_an_absent_bound_that_reverses_the_range_is_one_finding():
    result = run(ex.limit('lower="0.5" effort="1" velocity="1"'))
    assert serious(result) == ["limit-bound-missing"]
    assert only(result, "limit-bound-missing").severity == "error"


@pytest.mark.parametrize(
    ("attributes", "version", "outcome"),
    [
        ('lower="0" upper="1"', "1.0", "rejects"),
        ('lower="0" upper="1"', "1.2", "loads"),
        ('effort="1" velocity="1"', "1.0", "loads"),
        ('effort="1" velocity="1"', "1.2", "rejects"),
        ('lower="0" upper="1" jerk="-1"', "1.2", "rejects"),
        ('lower="0" upper="1" effort="1" velocity="1" jerk="x"', "1.1", "alters"),
    ],
)
def test_what_a_limit_needs_depends_on_the_version(attributes, version, outcome):
    result = run(ex.joint(ex.AXIS, f"<limit {attributes}/>", version=version))
    assert result.targets["urdfdom"].outcome == outcome


def test_a_joint_that_mimics_itself():
    assert only(run(ex.jaws("", '<mimic joint="right"/>')), "mimic-cycle").joint == "right"


@pytest.mark.parametrize(
    ("attributes", "is_found"),
    [('multiplier="-1"', False), ('multiplier="1.02"', False), ('offset="0.5"', True)],
)
def test_a_follower_s_range(attributes, is_found):
    result = run(ex.jaws("", f'<mimic joint="left" {attributes}/>'))
    assert bool(found(result, "mimic-range")) == is_found


def commanding(joint, command="position", hardware="arm/Driver"):
    return ex.tag(
        'ros2_control name="c" type="system"',
        f"<hardware><plugin>{hardware}</plugin></hardware>",
        ex.tag(f'joint name="{joint}"', f'<command_interface name="{command}"/>'),
    )


@pytest.mark.parametrize(
    ("friction", "kind", "expected"),
    [(21, "revolute", ["joint-friction-too-high"]), (19, "revolute", []), (21, "fixed", [])],
)
def test_friction_against_effort(friction, kind, expected):
    model = ex.joint(ex.AXIS, ex.LIMIT, f'<dynamics friction="{friction}"/>', kind=kind)
    assert serious(run(model)) == expected


@pytest.mark.parametrize(
    ("hardware", "command", "severity"),
    [
        ("gz_ros2_control/GazeboSimSystem", "position", "warning"),
        ("arm/Driver", "effort", "warning"),
        ("arm/Driver", "position", "info"),
    ],
)
def test_friction_matters_only_if_the_joint_is_driven_by_force(hardware, command, severity):
    joint = ex.joint_xml(
        "j", "a", "b", ex.AXIS, ex.LIMIT, '<dynamics friction="99"/>', kind="revolute"
    )
    plugin = commanding("j", command, hardware)
    usage = Usage(launches=(Path("sim.launch.py"),))
    result = run(ex.robot(ex.links_xml("a", "b"), joint, plugin), usage=usage)
    assert only(result, "joint-friction-too-high").severity == severity


@pytest.mark.parametrize(
    ("commanded", "velocity", "severity"),
    [("j", 1, "warning"), ("k", 1, "info"), ("j", 0, "warning"), ("k", 0, "info")],
)
def test_no_effort_on_a_joint_that_nothing_commands(commanded, velocity, severity):
    limit = f'<limit lower="-1" upper="1" effort="0" velocity="{velocity}"/>'
    model = ex.robot(
        ex.links_xml("a", "b", "c"),
        ex.joint_xml("j", "a", "b", ex.AXIS, limit, kind="revolute"),
        ex.joint_xml("k", "b", "c", ex.AXIS, ex.LIMIT, kind="revolute"),
        ex.tag('link name="d"', ex.INERTIAL) + ex.joint_xml("weld", "c", "d"),
        commanding(commanded),
    )
    assert only(run(model), "limit-zero").severity == severity


def test_ten_radians_may_be_meant():
    finding = only(run(limits(-10, 10)), "limit-degrees")
    assert finding.severity == "info" and not finding.fix


def test_a_limit_in_radians_is_not_converted_with_the_other():
    finding = only(run(limits(-75, 2.31)), "limit-degrees")
    assert finding.help.startswith("check the lower") and not finding.fix


def test_a_space_in_the_name_of_a_fixed_joint_is_advice():
    model = ex.robot(ex.links_xml("a", "b"), ex.joint_xml("weld ", "a", "b"))
    assert only(run(model), "frame-name-invalid").severity == "info"


LAUNCHED = Usage(launches=(Path("run.launch.py"),))


def hinged(limit, *more):
    joint = ex.joint_xml("j", "a", "b", ex.AXIS, f"<limit {limit}/>", kind="revolute")
    return ex.robot(ex.tag('link name="a"', ex.INERTIAL), '<link name="b"/>', joint, *more)


@pytest.mark.parametrize(("command", "severity"), [("effort", "warning"), ("position", "info")])
def test_a_real_robot_s_position_commands_read_no_effort(command, severity):
    model = hinged('lower="-1" upper="1" effort="0" velocity="1"', commanding("j", command))
    assert only(run(model, usage=LAUNCHED), "limit-zero").severity == severity


def test_a_pivot_of_a_wheeled_robot_may_be_passive():
    zeros = 'lower="0" upper="0" effort="0" velocity="0"'
    wheel = '<link name="c"/>' + ex.joint_xml("wheel", "b", "c", ex.AXIS, kind="continuous")
    exported = "<!-- This URDF was automatically created by SolidWorks to URDF Exporter! -->"
    assert "limit-zero" in serious(run(hinged(zeros, exported), usage=LAUNCHED))
    assert "limit-zero" in serious(run(hinged(zeros, wheel), usage=LAUNCHED))
    passive = serious(run(hinged(zeros, wheel, exported), usage=LAUNCHED))
    assert {"limit-zero", "limit-equal"}.isdisjoint(passive)
    limb = (
        f'<link name="{child}"/>'
        + ex.joint_xml(f"to_{child}", parent, child, ex.AXIS, ex.LIMIT, kind="revolute")
        for parent, child in ("bd", "de")
    )
    assert "limit-zero" in serious(run(hinged(zeros, wheel, exported, *limb), usage=LAUNCHED))


def test_a_joint_that_is_locked_to_keep_a_sensor_s_link():
    sensor = ex.tag('gazebo reference="b"', '<sensor name="imu" type="imu"/>')
    result = run(hinged('lower="0" upper="0" effort="9" velocity="0"', sensor))
    assert {only(result, rule).severity for rule in ("limit-zero", "limit-equal")} == {"info"}


def test_a_continuous_follower_is_bounded_by_its_leader():
    parts = ex.AXIS, ex.LIMIT, '<mimic joint="j"/>'
    follower = '<link name="c"/>' + ex.joint_xml("k", "a", "c", *parts, kind="continuous")
    model = hinged('lower="-1" upper="1" effort="1" velocity="1"', follower)
    assert only(run(model), "limit-on-continuous").severity == "info"


def test_help_for_limits_on_a_continuous_joint_asks_whether_it_has_stops():
    result = run(ex.joint(ex.AXIS, ex.LIMIT, kind="continuous"))
    assert "if it has stops" in only(result, "limit-on-continuous").help
