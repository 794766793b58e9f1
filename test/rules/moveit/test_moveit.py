"""MoveIt's files, held against the robot, the SRDF and the controllers."""

import pytest
from support import found, only, run, serious

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.rule import Example
from urdf_tools.usage import FileKind, Program, Usage

KDL = "kdl_kinematics_plugin/KDLKinematicsPlugin"
ARM = ("pan", "lift", "wrist")


def hinge(name, parent, child, xyz):
    origin, axis = f'<origin xyz="{xyz}"/>', '<axis xyz="0 1 0"/>'
    limit = '<limit lower="-3" upper="3" effort="50" velocity="2"/>'
    return ex.joint_xml(name, parent, child, origin, axis, limit, kind="revolute")


def bar(name, length=0.3):
    shape = f'<geometry><box size="0.05 0.05 {length}"/></geometry>'
    origin = f'<origin xyz="0 0 {length / 2}"/>'
    return ex.tag(f'link name="{name}"', ex.tag("collision", origin, shape))


def entry(name):
    return ex.tag(
        f'joint name="{name}"', control.COMMAND, control.position("state", initial_value=0)
    )


def limits(name):
    return f"  {name}:\n    has_acceleration_limits: true\n    max_acceleration: 4.0\n"


FILES = {
    "robot.urdf": ex.robot(
        *map(bar, ("base", "upper", "fore", "hand")),
        ex.links_xml("left", "right"),
        hinge("pan", "base", "upper", "0 0 0.3"),
        hinge("lift", "upper", "fore", "0 0 0.3"),
        hinge("wrist", "fore", "hand", "0 0 0.3"),
        hinge("grip", "hand", "left", "0 0.1 0.3"),
        hinge("thumb", "hand", "right", "0 -0.1 0.3"),
        control.block_xml(*map(entry, (*ARM, "grip", "thumb"))),
    ).document,
    "package.xml": "<package><name>demo_description</name></package>",
    "config/demo.srdf": """<robot name="demo">
  <group name="arm"><chain base_link="base" tip_link="hand"/></group>
  <group name="gripper"><joint name="grip"/></group>
  <group_state name="up" group="arm">
    <joint name="pan" value="0"/><joint name="lift" value="0"/><joint name="wrist" value="0"/>
  </group_state>
  <disable_collisions link1="upper" link2="fore"/>
  <disable_collisions link1="fore" link2="hand"/>
</robot>""",
    "config/joint_limits.yaml": "joint_limits:\n" + "".join(map(limits, (*ARM, "grip"))),
    "config/kinematics.yaml": f"arm:\n  kinematics_solver: {KDL}\n"
    "  kinematics_solver_timeout: 0.05",
    "config/initial_positions.yaml": "initial_positions:\n  pan: 0\n  lift: 0\n  wrist: 0\n"
    "  grip: 0",
    "config/moveit_controllers.yaml": """moveit_simple_controller_manager:
  controller_names: [arm_controller, hand_controller]
  arm_controller:
    type: FollowJointTrajectory
    action_ns: follow_joint_trajectory
    joints: [pan, lift, wrist]
  hand_controller:
    type: GripperCommand
    action_ns: gripper_cmd
    joints: [grip]
""",
    "config/ros2_controllers.yaml": """controller_manager:
  ros__parameters:
    arm_controller:
      type: joint_trajectory_controller/JointTrajectoryController
    hand_controller:
      type: position_controllers/GripperActionController
arm_controller:
  ros__parameters:
    joints: [pan, lift, wrist]
    command_interfaces: [position]
    state_interfaces: [position]
hand_controller:
  ros__parameters:
    joint: grip
""",
}
LIMITS, SOLVERS, SRDF = "config/joint_limits.yaml", "config/kinematics.yaml", "config/demo.srdf"
EXECUTION, CONTROLLERS = "config/moveit_controllers.yaml", "config/ros2_controllers.yaml"


def checked(*edits, **settings):
    """Each edit is a file, a text in it, and what replaces that text."""
    files = dict(FILES)
    for name, old, new in edits:
        assert old in files[name]
        files[name] = files[name].replace(old, new)
    example = Example("", files.pop("robot.urdf"), files=files)
    return run(example, select=("moveit", "srdf", "control"), **settings)


def test_a_sound_setup_is_quiet():
    result = checked()
    assert serious(result) == []
    assert [entry for entry in result.not_checked if "install coal" not in entry.why] == []


VELOCITY = "  lift:\n    has_velocity_limits: true\n    max_velocity: {}\n"
GRIP_OFF = "  grip:\n    has_acceleration_limits: false\n    max_acceleration: 0\n"


@pytest.mark.parametrize(
    ("edit", "rule", "line", "words"),
    [
        ((LIMITS, "4.0", "4"), "value-type", 4, "write 4.0; the same on line 7, 10 and 13"),
        ((LIMITS, "  lift:\n", "  lift:\n    max_position: 1\n"), "value-type", 6, "1.0"),
        ((SOLVERS, "0.05", "1"), "value-type", 3, "1.0"),
        ((LIMITS, limits("grip"), GRIP_OFF), "limit-missing", 12, "'grip'"),
        ((LIMITS, limits("wrist"), ""), "limit-missing", 1, "'wrist'"),
        ((LIMITS, "  lift:\n", VELOCITY.format("0.0")), "limit-missing", 7, "velocity"),
        ((LIMITS, "  lift:\n", VELOCITY.format("25.0")), "limit-beyond", 7, "2 rad/s"),
        ((LIMITS, "  lift:\n", "  lift:\n    min_position: -3.5\n"), "limit-beyond", 6, "-3.5"),
        ((LIMITS, "wrist", "wrist_joint"), "unknown-name", 8, "did you mean 'wrist'"),
        ((SOLVERS, "arm:", "manipulator:"), "unknown-name", 1, "'arm' and 'gripper'"),
        ((SOLVERS, "arm:", "gripper:"), "solver", 1, "'arm' has no kinematics solver"),
        ((SOLVERS, "/KDL", "::KDL"), "solver", 2, KDL),
        ((EXECUTION, "wrist]", "wirst]"), "unknown-name", 6, "did you mean 'wrist'"),
        ((EXECUTION, "    action_ns: gripper_cmd\n", ""), "controller-invalid", 7, "gripper_cmd"),
        ((EXECUTION, "GripperCommand", "Gripper"), "controller-invalid", 8, "'Gripper'"),
        ((EXECUTION, "[grip]", "[]"), "config-malformed", 10, "'joints' is empty"),
        ((EXECUTION, "[grip]", "grip"), "controller-invalid", 10, "[grip]"),
        ((EXECUTION, "  hand_controller:", "  hand:"), "controller-invalid", 2, "not described"),
        ((EXECUTION, "gripper_cmd", "gripper_action"), "controller-mismatch", 9, "gripper_cmd"),
        ((EXECUTION, "arm_controller", "mover"), "controller-mismatch", 2, "'arm_controller'"),
        ((EXECUTION, ", wrist]", "]"), "controller-mismatch", 6, "lacks 'wrist'"),
    ],
)
def test_a_mistake_is_one_finding_in_its_file(edit, rule, line, words):
    result = checked(edit)
    assert serious(result) == [f"moveit-{rule}"]
    (finding,) = (f for f in result.findings if f.severity != "info")
    assert (finding.file.endswith(edit[0]), finding.line) == (True, line)
    assert words in f"{finding.message} {finding.help}"


@pytest.mark.parametrize(
    "edit",
    [
        (LIMITS, "  lift:\n", "  lift:\n    has_jerk_limits: false\n    max_jerk: 0\n"),
        (LIMITS, "4.0", "!degrees 200"),
        (LIMITS, "  lift:\n", VELOCITY.format("2.01")),
        (LIMITS, "  lift:\n", limits("turntable") + "  lift:\n"),
        (LIMITS, "  lift", "  $(var prefix)lift"),
        (SOLVERS, "0.05", "5e-3"),
        (EXECUTION, "arm_controller", "/cell/arm_controller"),
    ],
)
def test_what_works_is_no_warning(edit):
    assert serious(checked(edit)) == []


def test_a_controller_that_ros2_control_lacks():
    gone = "    hand_controller:\n      type: position_controllers/GripperActionController\n"
    result = checked((CONTROLLERS, gone, ""))
    assert "not a controller of ros2_control" in only(result, "moveit-controller-mismatch").message


def test_a_launched_file_in_the_form_of_ros_1(tmp_path):
    path = tmp_path / "controllers.yaml"
    path.write_text("controller_list:\n  - name: arm_controller\n")
    result = checked(usage=Usage(files={FileKind.MOVEIT_CONTROLLERS: (path,)}))
    assert "controller_names" in only(result, "moveit-controller-invalid").help


def test_a_trajectory_controller_must_not_hold_a_mimic_joint():
    mimic = "robot.urdf", '<child link="fore"/>', '<child link="fore"/><mimic joint="pan"/>'
    finding = only(checked(mimic, distro="humble"), "moveit-controller-mismatch")
    assert (finding.joint, finding.line) == ("lift", 9)


def test_the_files_of_a_ros_1_package_are_not_read():
    catkin = "package.xml", "</name>", "</name><buildtool_depend>catkin</buildtool_depend>"
    result = checked(catkin, (LIMITS, "4.0", "4"))
    assert serious(result) == []
    assert {note.why for note in result.not_checked} == {"its package is for ROS 1"}


def test_humble_plans_without_an_acceleration_limit():
    result = checked((LIMITS, limits("grip"), GRIP_OFF), distro="humble")
    assert only(result, "moveit-limit-missing").severity == "info"


def test_a_variant_that_is_launched_without_moveit_is_not_held_against_it(tmp_path):
    edit = LIMITS, limits("wrist"), ""
    shown = Usage((tmp_path / "display.launch.py",), frozenset({Program.RVIZ}))
    assert serious(checked(edit, usage=shown)) == []


def test_an_arm_that_holds_both_fingers_is_no_chain():
    result = checked((SRDF, '"hand"/></group>', '"left"/><joint name="thumb"/></group>'))
    assert "not one chain" in only(result, "moveit-solver").message
    assert "'thumb'" in only(result, "moveit-controller-mismatch").message


def test_a_start_and_a_pose_outside_the_limits_of_the_file():
    result = checked((LIMITS, "  lift:\n", "  lift:\n    min_position: 0.5\n"))
    start = only(result, "moveit-start-bounds")
    assert (start.file.endswith("initial_positions.yaml"), start.line) == (True, 3)
    assert "0.5 to 3 rad" in only(result, "srdf-pose").message


def test_a_start_outside_the_joints_own_limits_is_one_finding():
    result = checked(("robot.urdf", 'lower="-3"', 'lower="0.5"'), (SRDF, 'value="0"', 'value="1"'))
    assert [f.joint for f in found(result, "moveit-start-bounds")] == [*ARM, "grip"]
    assert [f.joint for f in found(result, "control-initial-value")] == ["thumb"]


def test_without_an_srdf_the_files_are_listed_as_not_checked():
    result = checked((SRDF, 'name="demo"', 'name="other"'))
    assert [note.why for note in result.not_checked] == ["no SRDF of this robot was found"] * 4


def test_the_srdf_that_a_launch_passes_is_read(tmp_path):
    path = tmp_path / "cell.srdf.xacro"
    path.write_text(
        FILES[SRDF].replace('"demo"', '"demo" xmlns:xacro="x"').replace("grip", "$(arg j)")
    )
    usage = Usage(files={FileKind.SRDF: (path,)}, srdf_args={"j": "claw"})
    finding = only(checked(usage=usage), "srdf-unknown-name")
    assert (finding.severity, finding.joint) == ("warning", "claw")


class TestCollisions:
    @pytest.fixture(autouse=True)
    def _needs_coal(self):
        pytest.importorskip("coal")

    def test_a_named_pose(self):
        folded = ((SRDF, f'"{name}" value="0"', f'"{name}" value="2.3"') for name in ARM[1:])
        finding = only(checked(*folded), "moveit-pose-collision")
        assert (finding.line, "'hand' collides with 'upper'" in finding.message) == (4, True)

    @pytest.mark.parametrize(("height", "rules"), [(0.29, ["moveit-pose-collision"]), (0.3, [])])
    def test_a_welded_link_collides_unless_it_only_lies_on_the_other(self, height, rules):
        mount = ex.joint_xml("mount", "hand", "camera", f'<origin xyz="0 0 {height}"/>')
        result = checked(("robot.urdf", "</robot>", bar("camera", 0.05) + mount + "</robot>"))
        assert serious(result) == rules

    def test_links_that_no_group_moves_are_not_compared(self):
        mount = ex.joint_xml("mount", "base", "plate")
        result = checked(("robot.urdf", "</robot>", bar("plate", 0.05) + mount + "</robot>"))
        assert serious(result) == []

    @pytest.mark.parametrize(
        ("link", "words"), [("hand", "matrix again"), ("upper", "always touch")]
    )
    def test_a_new_matrix_is_advised_only_for_neighbours(self, link, words):
        height = 0.1 if link == "hand" else 0.7
        origin = f'<origin xyz="0 0 {height}"/>'
        parts = (bar(n, 0.05) + ex.joint_xml(f"to_{n}", link, n, origin) for n in ("a", "b"))
        result = checked(("robot.urdf", "</robot>", "".join(parts) + "</robot>"))
        assert any(words in f.help for f in found(result, "moveit-pose-collision"))


def test_an_override_of_a_slow_placeholder_is_not_in_degrees():
    slow = ("robot.urdf", 'velocity="2"', 'velocity="0.1"')
    finding = only(
        checked(slow, (LIMITS, "  lift:\n", VELOCITY.format("3.0"))), "moveit-limit-beyond"
    )
    assert finding.severity == "info" and finding.help.startswith("check which")


def test_a_solver_is_not_suggested_for_a_branched_group():
    both = '<group name="arm_claw"><link name="left"/><link name="right"/></group></robot>'
    stale = f"arm_claws:\n  kinematics_solver: {KDL}\narm:"
    result = checked((SRDF, "</robot>", both), (SOLVERS, "arm:", stale))
    assert only(result, "moveit-unknown-name").severity == "info"
