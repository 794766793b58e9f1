"""Warnings about control and its plugins need a sign that the fault is felt."""

from dataclasses import replace

import launches
import pytest
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.gazebo import _examples as gazebo
from urdf_tools.rules.launch import _examples as launch
from urdf_tools.rules.registry import rule_named
from urdf_tools.usage import LaunchRun, Program


def with_files(example, files):
    return replace(example, files={**example.files, **files})


@pytest.mark.parametrize(
    ("names", "severity"),
    [(["pump"], "info"), (["sholder"], "warning"), (["a_shoulder", "b_shoulder"], "info")],
)
def test_a_driver_s_own_joints_on_humble(names, severity):
    joints = (ex.tag(f'joint name="{name}"', control.COMMAND) for name in names)
    result = run(control.block(*joints, plugin="acme/Arm"), distro="humble")
    assert {f.severity for f in found(result, "control-joint-unknown")} == {severity}


@pytest.mark.parametrize(("joint", "severity"), [("shoulder", "info"), ("mount", "warning")])
def test_a_fixed_joint_that_no_controller_names(joint, severity):
    mount = ex.links_xml("tool") + ex.joint_xml("mount", "arm", "tool", kind="fixed")
    block = control.block_xml(control.SHOULDER, ex.tag('joint name="mount"', control.COMMAND))
    example = control.controllers(control.forward(joint).shown, control.ARM + mount + block)
    assert only(run(example, distro="humble"), "control-joint-fixed").severity == severity


@pytest.mark.parametrize(("name", "severity"), [("robot", "warning"), ("sim", "info")])
def test_simulated_hardware_is_reported_in_the_launch(name, severity):
    example = rule_named("control-hardware-simulated").bad
    usage = example.settings["usage"]
    node = launch.node("controller_manager", "ros2_control_node", programs=usage.programs)
    usage = replace(usage, runs=(LaunchRun(launch.LAUNCH, (node,)),))
    files = {
        "README.md": f"ros2 launch a {name}.launch.xml",
        "package.xml": launches.MANIFEST.format("a"),
    }
    finding = only(run(with_files(example, files), usage=usage), "control-hardware-simulated")
    assert (finding.file, finding.severity) == (launch.LAUNCH.name, severity)


@pytest.mark.parametrize(
    ("nodes", "count"),
    [([], 0), ([launch.spawner("move")], 1), ([launch.spawner("move", "-p", "a.yaml")], 0)],
)
def test_classic_needs_parameters_for_a_spawned_controller(nodes, count):
    plugin = ex.tag("gazebo", '<plugin name="c" filename="libgazebo_ros2_control.so"/>')
    server = launch.node("", "gzserver", programs=frozenset({Program.GAZEBO_CLASSIC}))
    example = launch.launched(gazebo.simulated(plugin), server, *nodes)
    assert len(found(run(example, distro="humble"), "gazebo-control-parameters")) == count


@pytest.mark.parametrize(("edit", "count"), [("", 1), ("re.sub('<parameters>.*', new, text)", 0)])
def test_a_home_folder_that_a_launch_replaces(edit, count, write, cli):
    path = "<parameters>/home/nobody/ws/install/bot/share/bot/config/c.yaml</parameters>"
    files = {"package.xml": launches.MANIFEST.format("bot"), "config/c.yaml": "{}", "a.py": edit}
    files["bot.urdf"] = gazebo.simulated(gazebo.control_plugin(path)).document
    for name, text in files.items():
        write(f"bot/{name}", text)
    assert cli("check", ".").out.count("$(find bot)/config/c.yaml") == count


def test_parameters_beside_the_plugin():
    plugin = '<plugin name="c" filename="libgazebo_ros2_control.so"/>'
    result = run(gazebo.simulated(ex.tag("gazebo", plugin, gazebo.PARAMETERS)), distro="humble")
    assert only(result, "gazebo-control-parameters").help.startswith("move")


@pytest.mark.parametrize(
    "inner",
    [
        "<joint_name>left_axel</joint_name>",
        "<parent_link>rod</parent_link><child_link>lever</child_link>",
    ],
)
def test_a_leftover_plugin(inner):
    plugin = ex.tag(
        "gazebo", f'<plugin name="a::B" filename="gz-sim-other-system">{inner}</plugin>'
    )
    example = ex.robot(plugin, gazebo.drive().shown, hidden=control.CART)
    finding = only(run(example), "gazebo-plugin-unknown-name")
    assert finding.severity == "info" and finding.help.startswith("remove")


def test_a_container_sets_the_resource_path(write, cli):
    example = rule_named("gazebo-resource-path").bad
    for name, text in {**example.files, "robot.urdf": example.document}.items():
        write(f"demo/{name}", text)
    assert "gazebo-resource-path" in cli("check", ".").out
    write(".devcontainer/Dockerfile.dev", "ENV GZ_SIM_RESOURCE_PATH=/ws/install/share")
    assert "gazebo-resource-path" not in cli("check", ".").out


def test_an_invisible_character_in_the_controllers():
    example = control.controllers("a:\n  ros__parameters:\n    b: 1\n\u200b\n    c: 2\n")
    finding = only(run(example), "control-config-malformed")
    assert finding.line == 4 and "U+200B" in finding.message


def test_a_joint_state_publisher_that_is_left_out(write):
    example = rule_named("launch-joint-states-missing").bad
    usage = example.settings["usage"]
    path = write("show.launch.py", "# The driver replaces joint_state_publisher.").absolute()
    usage = replace(usage, runs=(replace(usage.runs[0], launch=path),))
    assert only(run(example, usage=usage), "launch-joint-states-missing").severity == "info"


def test_an_srdf_name_that_xacro_computes(write):
    srdf = write(
        "a.srdf.xacro", '<robot name="arm${6}" xmlns:xacro="http://www.ros.org/wiki/xacro"/>'
    )
    assert (
        only(run(ex.robot(control.ARM), srdf=srdf.absolute()), "srdf-robot-name").severity == "info"
    )


def param(name, value):
    return f'<param name="{name}">{value}</param>'


def test_a_driver_may_command_a_fixed_joint_on_humble():
    mount = ex.links_xml("tool") + ex.joint_xml("mount", "arm", "tool", kind="fixed")
    block = control.block_xml(ex.tag('joint name="mount"', control.COMMAND), plugin="acme/Boat")
    example = ex.robot(control.ARM, mount, block)
    assert only(run(example, distro="humble"), "control-joint-fixed").severity == "info"
    assert only(run(example, distro="jazzy"), "control-joint-fixed").severity != "info"


@pytest.mark.parametrize(("value", "severity"), [(0, "info"), (1, "warning")])
def test_a_misspelt_setting_at_its_default_is_advice(value, severity):
    start = control.shoulder(control.COMMAND, control.position("state", initial_position=value))
    assert only(run(start), "control-misspelt").severity == severity
    switch = control.trajectory(control.STATES, f"allow_partial_joint_goal: {bool(value)}")
    assert only(run(switch), "control-config-ignored").severity == severity


@pytest.mark.parametrize(
    ("plugin", "value", "count"),
    [("gazebo_ros2_control/GazeboSystem", v, v) for v in (0, 1)] + [("acme/Arm", 1, 0)],
)
def test_gazebo_ignores_a_joint_s_initial_position(plugin, value, count):
    joint = ex.tag('joint name="shoulder"', param("initial_position", value), control.STATE)
    result = run(control.block(joint, plugin=plugin), distro="humble")
    assert len(found(result, "control-misspelt")) == count


@pytest.mark.parametrize(
    ("leader", "name", "rules"),
    [
        ("left", "multiplier", []),
        ("left", "multipler", ["control-misspelt"]),
        ("right", "multiplier", ["control-misspelt"]),
    ],
)
def test_humble_s_mimic_parameters(leader, name, rules):
    right = ex.tag('joint name="right"', param("mimic", leader), param(name, -1), control.STATE)
    result = run(control.gripper(control.LEFT, right), distro="humble")
    assert [f.rule for f in result.findings if f.rule.startswith("control-mi")] == rules
