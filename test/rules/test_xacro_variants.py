"""Faults of a xacro that this expansion does not show."""

import pytest
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.registry import rule_named

BASE = ex.links_xml("base")
SIM = '<xacro:arg name="sim" default="false"/>'


def macro(name, params, *body):
    return ex.tag(f'xacro:macro name="{name}" params="{params}"', *body)


def severities(rule, *parts, **options):
    result = run(ex.xacro(*parts, **options))
    assert result.links and not result.crashes
    return [finding.severity for finding in found(result, f"xacro-{rule}")]


@pytest.mark.parametrize(
    ("params", "body", "call", "expected"),
    [
        ("mass", "", 'mass="3"/>', ["warning"]),
        ("mass", '<gazebo a="3.0"/>', 'mass="3"/>', ["info"]),
        ("*origin", "", '><origin xyz="0 0 0.2"/></xacro:m>', ["warning"]),
        ("*origin", "", '><origin xyz="0 0 0"/></xacro:m>', ["info"]),
        ("use_sim", "", 'use_sim="true"/>', ["info"]),
        ("mass:=1", "", "/>", []),
        ("mass", "<gazebo>${2 * mass}</gazebo>", 'mass="3"/>', []),
        ("mass", '<xacro:if value="0"><a b="${mass}"/></xacro:if>', 'mass="3"/>', []),
        ("mass", "<xacro:inherits/>", 'mass="3"/>', []),
        ("mass", "<xacro:reads/>", 'mass="3"/>', []),
        ("mass", '<xacro:inherits mass="1"/>', 'mass="3"/>', ["warning"]),
    ],
)
def test_unused_parameter(params, body, call, expected):
    helpers = (
        macro(n, p, "<gazebo>${mass}</gazebo>") for n, p in (("inherits", "mass:=^"), ("reads", ""))
    )
    parts = *helpers, macro("m", params, BASE, body), f"<xacro:m {call}"
    assert severities("parameter-unused", *parts) == expected


def arm(*more):
    links = ex.links_xml("${prefix}base", "${prefix}hand")
    joint = ex.joint_xml("${prefix}wrist", "${prefix}base", "${prefix}hand")
    return macro("arm", "prefix", links, joint, *more)


@pytest.mark.parametrize(
    ("inside", "prefix", "outside", "expected"),
    [
        ('<gazebo reference="hand"/>', "", "", ["warning"]),
        ("<gazebo><plugin><frame_name>hand</frame_name></plugin></gazebo>", "", "", ["warning"]),
        (
            '<xacro:if value="${prefix == 1}"><gazebo reference="hand"/></xacro:if>',
            "",
            "",
            ["warning"],
        ),
        ("", "", '<gazebo reference="hand"/>', []),
        (ex.joint_xml("${prefix}mount", "base", "${prefix}base"), "left_", BASE, []),
        (
            '<link name="tip"/>' + ex.joint_xml("${prefix}j", "${prefix}hand", "tip"),
            "",
            "",
            ["info"],
        ),
        (
            "",
            "",
            macro("c", "prefix", '<gazebo reference="hand"/>') + '<xacro:c prefix=""/>',
            ["warning"],
        ),
    ],
)
def test_unprefixed_name(inside, prefix, outside, expected):
    parts = arm(inside), f'<xacro:arm prefix="{prefix}"/>', outside
    assert severities("name-unprefixed", *parts) == expected


FILES = {
    "good.xacro": ex.xacro(macro("lidar", "", "<gazebo/>")).document,
    "bad.xacro": ex.xacro("<gazebo>${rate}</gazebo>").document,
}


@pytest.mark.parametrize(
    ("condition", "body", "expected"),
    [
        ("$(arg sim)", "<xacro:lidar/>", ["warning"]),
        ("$(arg sim)", '<xacro:include filename="gone.xacro"/>', ["warning"]),
        ("$(arg sim)", '<xacro:include filename="bad.xacro"/>', ["warning"]),
        ("$(arg sim)", '<xacro:include filename="good.xacro"/><xacro:lidar/>', []),
        ("$(arg sim)", '<xacro:include filename="$(find far)/a.xacro"/><xacro:lidar/>', []),
        ("$(arg sim)", "<gazebo>${[cos(x) for x in (pi, 1)]} $${text}</gazebo>", []),
        ("${1 > 2}", "<xacro:lidar/>", ["info"]),
        ("false", "<xacro:lidar/>", []),
    ],
)
def test_branch_that_is_off(condition, body, expected):
    branch = ex.tag(f'xacro:if value="{condition}"', body)
    assert severities("branch-undefined", SIM, BASE, branch, files=FILES) == expected


def test_a_branch_in_a_macro_names_the_argument_and_the_likely_name():
    body = ex.tag('xacro:if value="${on}"', "<gazebo>${update_rat}</gazebo>")
    parts = '<xacro:property name="update_rate" value="1"/>', macro("m", "on", BASE, body)
    result = run(ex.xacro(SIM, *parts, '<xacro:m on="$(arg sim)"/>'))
    finding = only(result, "xacro-branch-undefined")
    assert "sim:=true" in finding.message and "'update_rate'" in finding.help


def test_a_prefix_that_only_frames_have_is_robot_state_publishers():
    sensor = "<sensor><gz_frame_id>$(arg prefix)base</gz_frame_id></sensor>"
    parts = '<xacro:arg name="prefix" default=""/>', BASE, ex.tag('gazebo reference="base"', sensor)
    assert not severities("name-unprefixed", *parts)


def test_a_prefix_is_to_be_added_at_every_use():
    result = run(rule_named("xacro-name-unprefixed").bad)
    assert "wherever it is named" in only(result, "xacro-name-unprefixed").help
