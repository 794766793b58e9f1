"""An SRDF, given or found, held against the robot."""

from pathlib import Path

import pytest
from support import found, only, run, serious

from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control._examples import ARM
from urdf_tools.rules.srdf import _examples as demo
from urdf_tools.rules.srdf._examples import GROUP

URDF = ex.robot(ARM).document
POSE = demo.pose(2).shown


@pytest.mark.parametrize(
    ("example", "rule", "word", "line"),
    [
        (demo.srdf(GROUP.replace('"arm"', '"tool0"')), "unknown-name", "link 'tool0'", 3),
        (demo.srdf(GROUP, '<passive_joint name="elbow"/>'), "unknown-name", "joint 'elbow'", 5),
        (
            demo.srdf('<end_effector name="e" group="hand" parent_link="arm"/>'),
            "unknown-name",
            "group 'hand'",
            2,
        ),
        (demo.pose(-1.6), "pose", "-1.6, outside its limits of -1.5 to 1.5 rad", 6),
        (demo.pose("1,2"), "pose", '"1,2"', 6),
        (demo.srdf(GROUP, GROUP), "group-invalid", "twice", 5),
        (demo.srdf('<group name="a"><group name="a"/></group>'), "group-invalid", "itself", 2),
        (
            demo.srdf(GROUP, '<disable_collision link1="base" link2="arm"/>'),
            "malformed",
            "not read",
            5,
        ),
        (
            demo.srdf('<virtual_joint name="v" type="free" parent_frame="w" child_link="base"/>'),
            "malformed",
            "'free'",
            2,
        ),
        (demo.srdf('<group name="a">'), "malformed", "cannot be read", 2),
        (demo.srdf(ARM), "malformed", "is not one", 1),
    ],
)
def test_a_mistake_is_located_in_the_srdf(example, rule, word, line):
    result = run(example)
    assert serious(result) == [f"srdf-{rule}"]
    finding = only(result, f"srdf-{rule}")
    assert word in finding.message
    assert finding.file.endswith("robot.srdf") and finding.line == line


def test_a_pose_in_degrees_gets_its_radians():
    assert only(run(demo.pose(45)), "srdf-pose").help.endswith("write 0.7854")


def test_a_virtual_joint_may_stand_in_a_group():
    joint = '<virtual_joint name="v" type="Planar" parent_frame="odom" child_link="base"/>'
    assert serious(run(demo.srdf(joint, ex.tag('group name="g"', '<joint name=" v "/>')))) == []


def test_disabled_collisions():
    example = demo.srdf(
        '<disable_collisions link1="a" link2="b"/>',
        '<disable_default_collisions link="c"/>',
        '<enable_collisions link1="c" link2="b"/>',
    )
    loaded = srdf(run(example).subject)
    pairs = ["ba", "ac", "bc", "ad"]
    assert [loaded.is_disabled(*pair) for pair in pairs] == [True, True, False, False]


@pytest.fixture
def model(write):
    for name in ("demo_description", "demo_moveit_config"):
        write(f"{name}/package.xml", f"<package><name>{name}</name></package>")
    return write("demo_description/urdf/demo.urdf", URDF)


@pytest.mark.parametrize(
    "path", ["demo_description/srdf/a.srdf", "demo_moveit_config/config/a.srdf"]
)
def test_the_robots_own_srdf_is_found(write, model, path):
    write(path, POSE)
    assert only(run(model), "srdf-pose").file == path


def test_a_xacro_srdf_gets_the_models_arguments(write, model):
    text = POSE.replace('name="demo"', f'name="$(arg name)" {ex.XACRO_NAMESPACE}')
    write("demo_moveit_config/srdf/a.srdf.xacro", text)
    assert only(run(model, args={"name": "demo"}), "srdf-pose").line == 6
    assert srdf(run(model).subject) is None


@pytest.mark.parametrize(
    "text", [POSE.replace('"demo"', '"other"'), POSE.replace('"base"', '"l_base"'), "<robot"]
)
def test_another_robots_srdf_is_left_alone(write, model, text):
    write("demo_moveit_config/config/a.srdf", text)
    assert srdf(run(model).subject) is None


def test_a_part_of_another_variant_is_advice_unless_the_srdf_was_given(write, model):
    pair = '<disable_collisions link1="arm" link2="gripper"/></robot>'
    path = write("demo_description/a.srdf", demo.pose(1).shown.replace("</robot>", pair))
    assert only(run(model), "srdf-unknown-name").severity == "info"
    assert only(run(model, srdf=Path(path)), "srdf-unknown-name").severity == "warning"


def test_the_pandas_srdf_fits(shared):
    result = run(
        shared / "robots/moveit_resources/panda_description/urdf/panda.urdf", select=("srdf",)
    )
    assert srdf(result.subject).is_disabled("panda_link1", "panda_link0")
    assert not found(result, "srdf-unknown-name")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (POSE.replace("</robot>", ""), "cannot be read"),
        (POSE.replace("</group>", ""), "cannot be read"),
        (POSE.replace('"base"', '"l_base"'), "too few of its links"),
        (POSE.replace('"demo"', '"other"'), None),
        (POSE, None),
    ],
)
def test_an_srdf_with_the_robots_name_is_not_dropped_in_silence(write, model, text, why):
    path = "demo_moveit_config/config/a.srdf"
    write(path, text)
    notes = [note.why for note in run(model).not_checked if note.what == path]
    assert [why in note for note in notes] == ([True] if why else [])


def test_another_variants_srdf_is_not_listed_once_one_fits(write, model):
    write("demo_moveit_config/config/a.srdf", POSE)
    write("demo_moveit_config/config/b.srdf", POSE.replace('"base"', '"l_base"'))
    assert not run(model).not_checked


def test_a_subgroup_is_written_as_a_group():
    example = demo.srdf(GROUP, '<group name="all"><subgroup name="arm"/></group>')
    assert only(run(example), "srdf-group-invalid").help == "write <group> for <subgroup>"


@pytest.mark.parametrize(("value", "severity"), [(1.51, "info"), (1.53, "warning")])
def test_a_pose_that_is_barely_outside_is_advice(value, severity):
    assert only(run(demo.pose(value)), "srdf-pose").severity == severity


@pytest.mark.parametrize(("is_included", "severity"), [(True, "warning"), (False, "info")])
def test_moveit_may_be_given_another_model(write, model, is_included, severity):
    write("demo_moveit_config/config/a.srdf", POSE)
    write("demo_moveit_config/package.xml", "<package><name>demo_moveit_config</name></package>")
    name = Path(model).name if is_included else "other.urdf"
    include = f'<xacro:include filename="$(find demo_description)/urdf/{name}"/>'
    write("demo_moveit_config/config/a.urdf.xacro", f"<robot>{include}</robot>")
    assert only(run(model), "srdf-pose").severity == severity
