"""Legal URDF that first robots get wrong: wheels, speeds, alpha and odom."""

import pytest
from support import found, run

from urdf_tools.rules import examples as ex


def wheel(name, axis, rpy, kind="continuous"):
    disc = f'<origin rpy="{rpy}"/><geometry><cylinder radius="0.1" length="0.04"/></geometry>'
    joint = ex.joint_xml("j", "base", name, f'<axis xyz="{axis}"/>', ex.LIMIT, kind=kind)
    return ex.robot(
        '<link name="base"/>', ex.tag(f'link name="{name}"', ex.tag("visual", disc)), joint
    )


@pytest.mark.parametrize(
    ("example", "is_found"),
    [
        (wheel("wheel", "0 1 0", "0 0 0"), True),
        (wheel("wheel", "1 0 0", "1.57 0 0"), True),
        (wheel("wheel", "0 -1 0", "1.57 0 0"), False),
        (wheel("wheel", "0 1 0", "0 1.57 1.57"), False),
        (wheel("wheel", "0 0 1", "1.57 0 0", "revolute"), False),
        (wheel("caster_wheel", "0 0 1", "1.57 0 0"), False),
        (wheel("rotor", "0 0 1", "1.57 0 0"), False),
    ],
)
def test_a_wheel_s_axis(example, is_found):
    assert bool(found(run(example), "joint-wheel-axis")) == is_found


@pytest.mark.parametrize(
    ("speed", "is_found"), [(90, True), (360, True), (30, False), (300, False)]
)
def test_a_speed_in_degrees(speed, is_found):
    result = run(ex.limit(f'lower="-1" upper="1" effort="1" velocity="{speed}"'))
    assert bool(found(result, "limit-velocity-degrees")) == is_found


@pytest.mark.parametrize(
    ("name", "used", "is_found"),
    [("red", "red", True), ("red", "", False), ("clear", "clear", False)],
)
def test_an_alpha_of_zero(name, used, is_found):
    link = ex.tag('link name="a"', ex.tag("visual", ex.BOX, f'<material name="{used}"/>'))
    result = run(ex.robot(f'<material name="{name}"><color rgba="1 0 0 0"/></material>', link))
    assert bool(found(result, "material-invisible")) == is_found


@pytest.mark.parametrize(
    ("parent", "kind", "severities"),
    [("odom", "fixed", ["warning"]), ("map", "fixed", ["info"]), ("odom", "planar", [])],
)
def test_a_base_on_odom_or_map(parent, kind, severities):
    joint = ex.joint_xml("j", parent, "base_link", kind=kind)
    result = run(ex.robot(ex.links_xml(parent, "base_link"), joint))
    assert [finding.severity for finding in found(result, "frame-localisation")] == severities


def test_the_map_goes_with_odom():
    joints = ex.joint_xml("m", "map", "odom"), ex.joint_xml("o", "odom", "base_link")
    result = run(ex.robot(ex.links_xml("map", "odom", "base_link"), *joints))
    assert any(
        "joint 'm' and the link 'map'" in f.help for f in found(result, "frame-localisation")
    )
