"""A name counts only as a whole word, and what it switches off is listed."""

import pytest
from machines import collision, cube, joint, link, robot
from support import found, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control._examples import ARM
from urdf_tools.rules.gazebo import _examples as demo

AXIS = "joint-wheel-axis"


def tumbling(name, *more):
    disc = collision('<cylinder radius="0.1" length="0.04"/>')
    model = robot(link("base"), link(name, disc), joint("base", name, kind="continuous"), *more)
    return run(model, select=(AXIS,))


@pytest.mark.parametrize("name", ["saturn_wheel", "return_wheel", "FrontWheel", "tyre_1"])
def test_a_part_of_a_word_does_not_excuse_a_wheel(name):
    assert found(tumbling(name), AXIS)


def test_a_wheel_that_is_only_named_like_a_swivel_is_listed():
    result = tumbling("caster_wheel")
    assert not result.findings and "'to_caster_wheel'" in result.not_checked[0].what


def test_a_fork_that_carries_its_wheel_steers_whatever_its_name():
    result = tumbling("wheel_fork", link("roller"), joint("wheel_fork", "roller"))
    assert not result.findings and not result.not_checked


@pytest.mark.parametrize(("name", "is_found"), [("orchid", True), ("ClearCover", False)])
def test_only_a_whole_word_says_that_a_colour_is_meant_to_be_invisible(name, is_found):
    colour = ex.tag(f'material name="{name}"', '<color rgba="1 0 1 0"/>')
    assert bool(found(run(ex.visual(ex.BOX, colour)), "material-invisible")) == is_found


def test_a_gap_above_scenery_is_listed():
    mount = joint("floor", "base", kind="fixed", at=(0, 0, 1))
    result = run(robot(link("floor", cube(0.3)), link("base", cube(0.3)), mount))
    assert not found(result, "geometry-floating")
    assert any("gaps between 'floor'" in entry.what for entry in result.not_checked)


@pytest.mark.parametrize(
    ("hardware", "is_found"), [("acme/SimpleSystem", True), ("acme/AcmeSimSystem", False)]
)
def test_hardware_that_is_only_named_as_simulated_is_listed(hardware, is_found):
    block = demo.SIMULATED.replace("gz_ros2_control/GazeboSimSystem", hardware)
    result = run(ex.robot(block, demo.control_plugin(demo.PARAMETERS), hidden=ARM))
    assert bool(found(result, "gazebo-control-pair")) == is_found
    assert any(hardware in entry.what for entry in result.not_checked) != is_found


@pytest.mark.parametrize(("library", "is_found"), [("shaft_motor", True), ("ft_reader", False)])
def test_only_a_whole_word_says_that_a_plugin_only_reads_its_joint(library, is_found):
    plugin = f'<plugin name="a::B" filename="{library}"><joint_name>to_tip</joint_name></plugin>'
    parts = link("base"), link("tip"), joint("base", "tip", kind="fixed")
    result = run(robot(*parts, ex.tag("gazebo", plugin)))
    assert bool(found(result, "gazebo-plugin-unknown-name")) == is_found
