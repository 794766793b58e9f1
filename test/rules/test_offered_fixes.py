"""What each rule offers to write, where the meaning is and is not certain."""

import mesh_samples
import numpy as np
import pytest
from rig import BOOM, BOX, both, inertial, rig, shape
from support import found, only, run, serious

from urdf_tools.fix.fixing import repair
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.gazebo import _examples as gazebo
from urdf_tools.settings import Settings

ROBOT = """<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <material name="{0}"><color rgba="1 0 0 1"/></material>
  <xacro:property name="{0}" value="1"/>
  <xacro:arg name="{0}" default="1"/>
  <xacro:macro name="{0}" params="{0}:=1"/>
  <link name="base"/><link name="{0}"/><link name="tip"/>
  <joint name="{0}" type="continuous"><parent link="base"/><child link="{0}"/></joint>
  {1}
</robot>"""
TIP = '<joint name="j" type="continuous"><parent link="{}"/><child link="tip"/>{}</joint>'
USES = {
    "tree-undefined-link": TIP.format("NAME", ""),
    "mimic-unknown-leader": TIP.format("base", '<mimic joint="NAME"/>'),
    "material-undefined": f'<link name="a"><visual>{ex.BOX}<material name="NAME"/></visual></link>',
    "gazebo-unknown-reference": '<gazebo reference="NAME"><mu1>1</mu1></gazebo>',
    "xacro-undefined": '<link name="${NAME}"/>',
    "xacro-undefined macro": "<xacro:NAME/>",
    "xacro-undefined parameter": '<xacro:l_gripper NAME="2"/>',
    "xacro-argument-missing": '<link name="$(arg NAME)"/>',
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(("written", "fix"), [("l_griper", "safe"), ("r_gripper", None)])
def test_only_a_typo_written(write, use, written, fix):
    path = write("r.xacro", ROBOT.format("l_gripper", USES[use].replace("NAME", written)))
    finding = only(run(path), use.split()[0])
    assert finding.fix == fix and (not fix or "'l_gripper'" in finding.help)


def test_a_name_is_written_only_if_it_fits_every_use():
    joints = ex.joint_xml("a", "base", "elbow"), ex.joint_xml("b", "elbw", "hand")
    model = ex.robot(ex.links_xml("base", "elbow", "hand"), *joints)
    assert only(run(model), "tree-undefined-link").fix == "safe"
    model = ex.robot(
        ex.links_xml("base", "elbow", "hand"), *joints, ex.joint_xml("c", "base", "elbw")
    )
    assert only(run(model), "tree-undefined-link").fix is None


@pytest.mark.parametrize(
    "model",
    [
        ex.link(ex.tag("_collision", ex.BOX), ex.tag("xvisual", ex.BOX)),
        ex.joint('<origin _rpy="0 1 0"/>', ex.AXIS, ex.LIMIT, '<dynamics_ damping="1"/>'),
        gazebo.gazebo("arm", "<_mu1>0.8</_mu1>", "<xsensor/>"),
        control.shoulder(control.COMMAND, control.STATE, '<_command_interface name="effort"/>'),
    ],
)
def test_what_is_switched_off_is_neither_blamed_nor_switched_on(model):
    findings = run(model).findings
    assert not [f.message for f in findings if f.fix or f.rule.endswith("misspelt")]


@pytest.mark.parametrize(
    ("model", "rule"),
    [
        (ex.link(ex.tag("visual2", ex.BOX)), "xml-misspelt"),
        (ex.link(ex.tag("visuals", ex.tag("visual", ex.BOX))), "xml-misspelt"),
        (ex.limit('power="5" upper="9" effort="20" velocity="3"'), "xml-misspelt"),
        (control.block('<joint name="r_shoulder"/>'), "control-joint-unknown"),
        (ex.joint(kind="mixed"), "joint-type-invalid"),
        (gazebo.gazebo("arm", "<fdir2>1 0 0</fdir2>"), "gazebo-misspelt"),
        (
            control.shoulder('<command_interface name="deceleration"/>'),
            "control-interface-misspelt",
        ),
    ],
)
def test_another_word_is_reported_and_left(model, rule):
    assert only(run(model), rule).fix is None


@pytest.mark.parametrize("xyz", ["0,1 0", "0,05 0", "0,0 0,25", "0, 0,5", "0,05,0", "0,5;1"])
def test_a_comma_that_may_be_a_decimal_one_does_not_part_numbers(xyz):
    finding = only(run(ex.joint(f'<origin xyz="{xyz}"/>', kind="fixed")), "number-malformed")
    assert finding.fix is None and "decimal point" in finding.help


def test_an_axis_that_may_be_a_position_is_not_safely_scaled():
    model = ex.joint('<axis xyz="0.1 0 0.3"/>', ex.LIMIT)
    assert only(run(model), "joint-axis-not-unit").fix == "unsafe"


def test_the_help_lists_every_parameter_of_the_macro():
    macro = '<xacro:macro name="arm" params="parent prefix side:=l"/>'
    model = ex.xacro(macro, '<xacro:arm parent="p" prefix="a" gripper="x"/>')
    assert only(run(model), "xacro-undefined").help.endswith("'parent', 'prefix' and 'side'")


@pytest.mark.parametrize(
    ("name", "head", "before", "after"),
    [
        ("r.xacro", "", "1.57 -3.14 2.356", "${pi/2} ${-pi} ${3*pi/4}"),
        ("r.xacro", "", "${pi} 25 -120", "${pi} ${radians(25)} ${-2*pi/3}"),
        ("r.xacro", '<xacro:property name="pi" value="3.14"/>', "0 0 90", "0 0 ${math.pi/2}"),
        ("r.urdf", "", "0 0 1.57", "0 0 1.5707963268"),
    ],
)
def test_angles_are_written_with_pi_in_xacro(write, name, head, before, after):
    joint = ex.joint_xml("j", "a", "b", f'<origin rpy="{before}"/>')
    text = ex.tag(f'robot name="r" {ex.XACRO_NAMESPACE}', head, ex.links_xml("a", "b"), joint)
    [change] = repair(str(write(name, text)), [Settings()], True).changes.values()
    assert text.replace(before, after).encode() in change


@pytest.mark.parametrize(
    ("name", "is_judged"),
    [("planetary_gear", True), ("wall_bracket", True), ("mushroom", True), ("ground_plane", False),
     ("wall_north_2", False), ("floorLink", False)],
)  # fmt: skip
def test_only_scenery_may_have_any_size_and_that_is_said(name, is_judged):
    link = ex.tag(f'link name="{name}"', shape("visual", '<box size="100 200 300"/>'))
    result = run(rig(more=link + ex.joint_xml("stand", "plinth", name)))
    assert bool(found(result, "geometry-units")) == is_judged
    assert any(name in skipped.what for skipped in result.not_checked) != is_judged


@pytest.mark.parametrize(
    ("mass", "x", "fixes"),
    [
        (inertial(100, (1.5, 409, 409), 'xyz="3.5 0 0"'), 7, []),
        ("", 7, [None]),
        ("", 700, ["unsafe"]),
    ],
)
def test_a_boom_whose_mesh_is_elsewhere_is_not_shrunk(mass, x, fixes):
    tip = '<link name="tip"/>' + ex.joint_xml("end", "boom", "tip", f'<origin xyz="{x} 0 0"/>')
    model = rig(both('<mesh filename="package://elsewhere/boom.stl"/>'), mass, more=tip)
    assert [finding.fix for finding in found(run(model), "frame-units")] == fixes


@pytest.mark.parametrize(("per_metre", "scales"), [(1, []), (1000, ["0.001"])])
def test_a_stray_speck_does_not_count_for_the_unit(per_metre, scales):
    cube = mesh_samples.TRIANGLES / mesh_samples.SIDES
    triangles = np.concatenate([cube * BOOM, cube * 0.004 + (0, 9, 0)]) * per_metre
    shapes = shape("visual", '<mesh filename="a.stl"/>') + shape("collision", BOX)
    result = run(rig(shapes, files={"a.stl": mesh_samples.binary_stl(triangles)}))
    assert [f.help.split()[2] for f in found(result, "mesh-units")] == scales
    assert set(serious(result)) <= {"mesh-units"}


@pytest.mark.parametrize(("other", "severity"), [("gz", "info"), ("my", "warning")])
def test_a_plugin_for_humble_is_never_replaced(other, severity):
    old = 'filename="ign_ros2_control-system" name="ign_ros2_control::IgnitionROS2ControlPlugin"'
    model = ex.xacro(
        '<link name="base"/><gazebo>',
        f'<xacro:if value="true"><plugin {old}/></xacro:if>',
        f'<xacro:unless value="true"><plugin filename="{other}_ros2_control-system"/>',
        "</xacro:unless></gazebo>",
    )
    finding = only(run(model, targets=("gazebo",)), "gazebo-plugin-invalid")
    assert finding.fix is None
    assert (finding.severity == "info") == (severity == "info")


def test_a_shape_with_nothing_to_compare_it_with_is_not_scaled():
    hall = ex.tag('link name="hall"', shape("visual", '<box size="43 20 3"/>'))
    assert only(run(ex.robot(hall)), "geometry-units").fix is None


def test_of_two_files_that_differ_in_case_neither_is_written():
    files = dict.fromkeys(("arm.obj", "Arm.obj"), ex.TETRAHEDRON_OBJ)
    assert only(run(ex.mesh("ARM.obj", files=files)), "mesh-wrong-case").fix is None


@pytest.mark.parametrize(("z", "fix"), [(0.065, None), (0.125, "unsafe")])
def test_a_centre_of_mass_just_outside_is_not_moved_to_another_frame(z, fix):
    model = rig(mass=inertial(origin=f'xyz="0.15 0 {z}"'), xyz=f"0 0 {z - 0.02}")
    finding = only(run(model), "mass-centre-outside")
    assert "in the frame of" in finding.help and finding.fix == fix


@pytest.mark.parametrize(
    ("written", "present", "is_offered"),
    [
        ("leg_length", "arm_length", False),
        ("cam_405", "cam_455", False),
        ("leg_len", "leg_length", True),
    ],
)
def test_a_sibling_is_not_offered_as_a_spelling(written, present, is_offered):
    defined = f'<xacro:property name="{present}" value="a"/>'
    include = f'<xacro:include filename="{written}.xacro"/>'
    models = {
        "xacro-undefined": ex.xacro(defined, f'<link name="${{{written}}}"/>'),
        "xacro-file-missing": ex.xacro(include, files={f"{present}.xacro": "<robot/>"}),
        "mesh-missing": ex.mesh(f"{written}.obj", files={f"{present}.obj": ex.TETRAHEDRON_OBJ}),
    }
    for rule, model in models.items():
        assert (present in only(run(model), rule).help) == is_offered


def test_a_property_is_not_offered_for_its_own_argument():
    model = ex.xacro('<xacro:property name="n" value="$(arg n)"/>', '<link name="${n}"/>')
    assert "<xacro:arg" in only(run(model), "xacro-argument-missing").help
