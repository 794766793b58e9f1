"""The controllers file, held against the robot."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
import support
from support import only, serious

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.gazebo import _examples as gazebo
from urdf_tools.rules.launch import _examples as launch
from urdf_tools.rules.registry import rule_named
from urdf_tools.usage import LaunchRun

MANAGER = """controller_manager:
  ros__parameters:
    update_rate: 100
    arm_controller:
      type: {}
"""
TRAJECTORY = "joint_trajectory_controller/JointTrajectoryController"


def run(example, **settings):
    """The files here have only the parameters that a test is about."""
    return support.run(example, ignore=("control-config-incomplete",), **settings)


def config(*lines, kind=TRAJECTORY, name="arm_controller"):
    """The parameters start on line 8."""
    body = "".join(f"    {line}\n" for line in lines)
    return MANAGER.format(kind) + f"{name}:\n  ros__parameters:\n{body}"


@pytest.mark.parametrize(
    ("text", "rule", "word", "line"),
    [
        (config("joints:", "  - shoulder", "  - elbow"), "unknown-name", "'elbow'", 10),
        (config("base_frame_id: base_link"), "unknown-name", "'base_link'", 8),
        (config("sensor_name: imu"), "unknown-name", "'imu'", 8),
        (
            config("joints: [shoulder]", "state_interfaces: [position, velocity]"),
            "interface",
            "velocity state",
            9,
        ),
        (
            config("joints: [shoulder]", kind="effort_controllers/JointGroupEffortController"),
            "interface",
            "effort command",
            8,
        ),
        (
            config("joints: [shoulder]", kind="position_controllers/JointTrajectoryController"),
            "misspelt",
            "ROS 2",
            5,
        ),
        (config("joints: [shoulder]", name="arm_controler"), "misspelt", "arm_controler", 6),
        (config("joints: [shoulder", "rate: 1"), "malformed", "not valid YAML", 9),
        ("arm:\n  joints: [shoulder]\n", "malformed", "'joints'", 2),
        ("arm:\n  ros__parameters:\n    a: 1\n  joints: [shoulder]\n", "malformed", "'joints'", 4),
        ("/**:\n  arm:\n    ros__parameters:\n      joint: elbow\n", "unknown-name", "'elbow'", 4),
        ("[1, 2]", "malformed", "content", 1),
    ],
)
def test_a_mistake_is_located_in_the_file(text, rule, word, line):
    result = run(demo.controllers(text))
    assert serious(result) == [f"control-config-{rule}"]
    finding = only(result, f"control-config-{rule}")
    assert word in finding.message
    assert finding.file.endswith("controllers.yaml") and finding.line == line


@pytest.mark.parametrize(
    "text",
    [
        config("joints: [shoulder]", "command_interfaces: [position]"),
        config("joints: [$(var tf_prefix)shoulder]"),
        config(
            "joints: [shoulder]", "command_joints: [pid/shoulder]", "command_interfaces: [velocity]"
        )
        + "pid:\n  ros__parameters:\n    dof_names: [shoulder]\n    command_interface: position\n",
        "/**:\n  a:\n    ros__parameters: {x: 1}\n/**:\n  b:\n    ros__parameters: {x: 1}\n",
    ],
    ids=["plain", "launch substitution", "chained", "repeated key"],
)
def test_a_sound_file_is_quiet(text):
    assert serious(run(demo.controllers(text))) == []


def test_a_joint_that_no_block_lists():
    robot = demo.ARM + demo.block_xml('<gpio name="io"/>')
    result = run(demo.controllers(config("joints: [shoulder]"), robot))
    assert only(result, "control-config-interface").severity == "error"


def test_a_driver_may_export_more_than_it_declares():
    robot = demo.ARM + demo.block_xml(demo.SHOULDER, plugin="acme/Driver")
    result = run(demo.controllers(config("joint: shoulder", "interface_names: [effort]"), robot))
    assert only(result, "control-config-interface").severity == "warning"


def test_without_a_block_interfaces_are_not_checked():
    result = run(demo.controllers(config("joints: [shoulder]"), demo.ARM))
    assert "the controllers' interfaces" in [entry.what for entry in result.not_checked]


def test_the_file_that_the_gazebo_plugin_loads_is_checked(write):
    write("demo/package.xml", "<package><name>demo</name></package>")
    write("demo/config/arm.yaml", config("joints: [elbow]"))

    def check(file):
        plugin = gazebo.control_plugin(f"<parameters>$(find demo)/config/{file}</parameters>")
        return run(write("demo/a.xacro", ex.xacro(demo.ARM, gazebo.SIMULATED, plugin).document))

    assert only(check("arm.yaml"), "control-config-unknown-name").file == "demo/config/arm.yaml"
    assert only(check("arm.yml"), "gazebo-control-parameters").help == "did you mean 'arm.yaml'?"


@pytest.mark.parametrize("number", [1, 2, 3, 5, 8, 9, 11])
def test_the_ros2_control_demos_are_quiet(shared, number):
    folder = shared / "robots" / "ros2_control_demos"
    [model] = (folder / f"example_{number}").glob("description/urdf/*.urdf.xacro")
    [file] = (folder / f"example_{number}").glob("bringup/config/*controllers.yaml")
    real = {"use_mock_hardware": "false"}
    result = run(
        model, args=real, controllers=file, package_paths=(folder,), select=("control", "gazebo")
    )
    assert serious(result) == []


BROADCASTER = "joint_state_broadcaster/JointStateBroadcaster"
PID = "dof_names: [shoulder]", "reference_and_state_interfaces: [effort]"
PID_TYPE = "pid_controller/PidController"


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (config("joints: [shoulder, gripper]", kind=BROADCASTER), []),
        (config("joints: [gripper]", "interfaces: [position]", kind=BROADCASTER), ["unknown-name"]),
        (config("joints: [shoulder]", "interfaces: [effort]", kind=BROADCASTER), ["interface"]),
        (config(*PID, "use_external_measured_states: on", kind=PID_TYPE), []),
        (config(*PID, "use_external_measured_states: false", kind=PID_TYPE), ["interface"]),
    ],
)
def test_only_what_a_controller_claims_is_needed(text, rules):
    assert serious(run(demo.controllers(text))) == [f"control-config-{rule}" for rule in rules]


@pytest.mark.parametrize(("distro", "is_needed"), [("humble", True), ("jazzy", False)])
def test_feedback_in_open_loop(distro, is_needed):
    command = '<command_interface name="velocity"/>'
    axles = (ex.tag(f'joint name="{side}_axle"', command) for side in ("left", "right"))
    wheels = "left_wheel_names: [left_axle]", "right_wheel_names: [right_axle]"
    example = demo.controllers(
        config(*wheels, "open_loop: true"), demo.CART + demo.block_xml(*axles)
    )
    assert (run(example, distro=distro).targets["ros2_control"].outcome == "rejects") == is_needed


@pytest.mark.parametrize(
    ("kind", "last", "first", "successor"),
    [
        ("position_controllers/JointGroupPositionController", "kilted", "lyrical", "forward_"),
        ("effort_controllers/GripperActionController", "jazzy", "kilted", "parallel_"),
    ],
)
def test_a_removed_type(kind, last, first, successor):
    example = demo.controllers(config("rate: 1", kind=kind))
    assert serious(run(example, distro=last)) == []
    finding = only(run(example, distro=first), "control-config-type-removed")
    assert finding.severity == "error" and successor in finding.help


def test_advice_names_no_removed_type():
    example = demo.controllers(config("rate: 1", kind="effort_controllers/JointEffortController"))
    advice = only(run(example, distro="lyrical"), "control-config-misspelt").help
    assert "ForwardCommandController" in advice and "interface_name: effort" in advice


@pytest.mark.parametrize("follower", [demo.RIGHT, ""], ids=["listed", "unlisted"])
def test_a_commanded_follower_is_sent_to_its_leader(follower):
    def check(joints):
        example = demo.controllers(config(f"joints: [{joints}]", "interface_name: position"))
        return run(replace(example, document=demo.gripper(demo.LEFT, follower).document))

    assert only(check("right"), "control-config-interface").help == "name its leader, 'left'"
    assert only(check("left, right"), "control-config-interface").help.startswith("remove it")
    assert serious(check("left")) == []


# a parameter's value, and a word of the message if rcl refuses it
VALUES = {
    "[0, 0.1]": "0 is an integer",
    "[x, y, z]": "y is a boolean",
    '[1, "1"]': "mixes",
    "[08, 1]": "08 is a float",
    "": "'p' has no value",
    "\n      - 1\n      -": "no value",
    "[[1, 2], [3, 4]]": "another list",
    "[{name: a, gain: 1}]": "holds mappings",
    "&gain 1\n    q: *gain": "alias",
    "&gains {a: 1}\n    q: {<<: *gains}": "alias",
    **dict.fromkeys(("[1e3, 0.1]", "[.nan, inf, 1.]", "[0x10, 1]", "[on, true]", '["1", a]')),
    **dict.fromkeys(("[]", "~", '""', "&unused 1", "[!!str 1, a]", "[{a: 1}, {b: 2}]")),
    "1\n---\nother:\n  ros__parameters:\n    q: 1": None,
}


@pytest.mark.parametrize(("value", "word"), [*VALUES.items(), ("[$(var gain), 0.5]", None)])
def test_what_rcl_refuses(value, word):
    result = run(demo.controllers(config(f"p: {value}")))
    assert serious(result) == (["control-config-malformed"] if word else [])
    assert not word or word in only(result, "control-config-malformed").message


@pytest.mark.parametrize(("value", "word"), VALUES.items())
def test_the_real_rcl_agrees(value, word, write):
    utilities = pytest.importorskip("rclpy.utilities")
    path = write("controllers.yaml", config(f"p: {value}"))
    with pytest.raises(RuntimeError, match="params file") if word else nullcontext():
        assert utilities.remove_ros_args(["a", "--ros-args", "--params-file", str(path)]) == ["a"]


def with_files(example, files):
    manifest = {"package.xml": "<package><name>demo</name></package>"}
    return replace(example, files={**manifest, **example.files, **files})


def test_a_forward_controller_claims_no_states():
    lines = "joints: [shoulder]", "interface_name: position", "state_interfaces: [effort]"
    text = config(*lines, kind="forward_command_controller/ForwardCommandController")
    assert not serious(run(demo.controllers(text)))


@pytest.mark.parametrize(
    ("spawned", "severity"), [("other", "info"), ("arm_controller", "warning")]
)
def test_a_controller_that_no_launch_file_names_is_advice(spawned, severity):
    text = (
        config("joints: [shoulder, elbow]")
        + f"other:\n  ros__parameters:\n    type: {TRAJECTORY}\n"
    )
    files = {"config/c.yaml": text, "a.launch.py": f'spawn("{spawned}")'}
    example = with_files(replace(demo.controllers(""), files={}, settings={}), files)
    assert only(run(example), "control-config-unknown-name").severity == severity


@pytest.mark.parametrize(("code", "severity"), [("Twist()", "warning"), ("TwistStamped()", "info")])
def test_use_stamped_vel_where_stamped_commands_are_sent(code, severity):
    text = config("use_stamped_vel: false", kind="diff_drive_controller/DiffDriveController")
    example = with_files(demo.controllers(text), {"drive.py": code})
    assert only(run(example), "control-config-ignored").severity == severity


@pytest.mark.parametrize(
    ("driver", "severity"), [("", "info"), ("<plugin>a/B</plugin>", "warning")]
)
def test_a_launch_for_a_robot_that_has_no_driver_yet(driver, severity):
    example = rule_named("control-hardware-simulated").bad
    usage = example.settings["usage"]
    node = launch.node("controller_manager", "ros2_control_node", programs=usage.programs)
    usage = replace(usage, runs=(LaunchRun(launch.LAUNCH, (node,)),))
    example = with_files(example, {"sim.launch.py": "ros_gz_sim", "real.xacro": driver})
    assert only(run(example, usage=usage), "control-hardware-simulated").severity == severity


OWN_TYPE = "legs/GaitController"


@pytest.mark.parametrize(
    ("plugin", "distro", "severity"),
    [
        ("acme/Arm", "humble", "info"),
        ("acme/Arm", "jazzy", "warning"),
        ("acme/MockArm", "humble", "warning"),
    ],
)
def test_a_driver_on_humble_exports_what_it_likes(plugin, distro, severity):
    robot = demo.ARM + demo.block_xml(demo.SHOULDER, plugin=plugin)
    example = demo.controllers(demo.forward(interface="effort").shown, robot)
    assert only(run(example, distro=distro), "control-config-interface").severity == severity


def test_the_claims_of_an_own_type_are_a_guess():
    example = demo.forward(interface="effort", kind=OWN_TYPE)
    assert only(run(example), "control-config-interface").severity == "info"


@pytest.mark.parametrize(("more", "grades"), [("", ["info"]), ("\n    command_prefix: move", [])])
def test_an_own_controller_beside_a_stock_one(more, grades):
    text = launch.ARM.shown + demo.forward(kind=OWN_TYPE).shown + more
    spawners = map(launch.spawner, ("move", "arm_controller"))
    result = run(launch.launched(demo.controllers(text), *spawners))
    assert [f.severity for f in support.found(result, "launch-controller-conflict")] == grades


def test_a_list_cannot_just_be_renamed_to_a_single_name():
    text = config("joints: [shoulder]", kind="position_controllers/GripperActionController")
    assert "one name" in only(run(demo.controllers(text)), "control-config-ignored").help


def test_a_joint_that_a_controller_misnames_too():
    block = demo.block_xml(ex.tag('joint name="Shoulder"', demo.COMMAND, demo.STATE))
    example = demo.controllers(demo.forward(joint="Shoulder").shown, demo.ARM + block)
    finding = only(run(example), "control-joint-unknown")
    assert "controllers.yaml:4 too" in finding.help and not finding.fix


def test_the_spawner_of_an_undefined_controller_is_named():
    example = launch.launched(demo.controllers(config("joints: [shoulder]")), launch.spawner("x"))
    usage = replace(example.settings["usage"], spawned=("x",), is_complete=True)
    findings = support.found(support.run(example, usage=usage), "control-config-incomplete")
    assert any(f.help.endswith("robot.launch.xml:2") for f in findings)


@pytest.mark.parametrize(("value", "severity"), [("0.0", "info"), ("0.5", "warning")])
def test_an_unread_initial_value(value, severity):
    state = f'<state_interface name="position" initial_value="{value}"/>'
    assert only(run(demo.shoulder(demo.COMMAND, state)), "control-misspelt").severity == severity


def test_a_list_of_interfaces_is_not_just_renamed():
    listed = "<command_interfaces><interface>position</interface></command_interfaces>"
    finding = only(run(demo.shoulder(listed, demo.STATE)), "control-misspelt")
    assert "for each" in finding.help and not finding.fix
