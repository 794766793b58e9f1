"""The same fault is a warning where it changes something, and advice where it does not."""

from dataclasses import replace
from pathlib import Path

import launches
import pytest
from support import found, only, run, serious

from urdf_tools.analysis.extensions.control import declared_interfaces
from urdf_tools.model.control import CLASSIC_HARDWARE, GZ_HARDWARE
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.drive import _examples as drive
from urdf_tools.rules.gazebo import _examples as gazebo
from urdf_tools.rules.moveit import _examples as moveit
from urdf_tools.rules.nav2 import _examples as nav2
from urdf_tools.rules.physical import COLLISION_BOX, VISUAL_BOX, hinge, weighing
from urdf_tools.rules.registry import all_rules
from urdf_tools.usage import Program, Usage

WARNING, INFO = "warning", "info"
SHOWN = Usage(launches=(Path("show.launch.py"),), programs=frozenset({Program.RVIZ}))
SIMULATED = Usage(launches=(Path("sim.launch.py"),), programs=frozenset({Program.GAZEBO}))
DRIVEN = Usage(launches=(Path("run.launch.py"),), programs=frozenset({Program.CONTROLLER_MANAGER}))


def severity(rule, model, **options):
    return only(run(model, **options), rule).severity


def part(name, kilograms, *moments):
    inertial = ex.tag("inertial", f'<mass value="{kilograms}"/>', ex.inertia(*moments))
    return ex.tag(f'link name="{name}"', inertial, VISUAL_BOX)


def weld(parent, child):
    return ex.joint_xml(f"{child}_mount", parent, child, '<origin xyz="0 0 0.3"/>')


@pytest.mark.parametrize(
    ("joint", "moment", "expected"),
    [
        (weld("base", "lidar"), 0.01, INFO),
        (weld("base", "lidar"), 1, WARNING),  # more than the whole base has
        (hinge("pan", "base", "lidar", "0 0 0.3"), 0.01, WARNING),
    ],
)
def test_a_placeholder_on_a_small_part(joint, moment, expected):
    model = ex.robot(weighing("base", 20, VISUAL_BOX), part("lidar", 0.1, *[moment] * 3), joint)
    assert severity("inertia-placeholder", model) == expected


@pytest.mark.parametrize(("root", "expected"), [("world", INFO), ("footprint", WARNING)])
def test_a_placeholder_on_a_base(root, expected):
    links = ex.links_xml(root), part("base", 2, 1, 1, 1), weighing("arm", 2, VISUAL_BOX)
    model = ex.robot(*links, weld(root, "base"), hinge("pan", "base", "arm", "0 0 0.3"))
    assert severity("inertia-placeholder", model) == expected


@pytest.mark.parametrize(("factor", "expected"), [(5, INFO), (10, WARNING), (40, WARNING)])
def test_a_raised_inertia(factor, expected):
    moments = (factor * 2 * square / 12 for square in (0.13, 0.1, 0.05))
    assert severity("inertia-too-large", ex.robot(part("arm", 2, *moments))) == expected


@pytest.mark.parametrize(("shape", "expected"), [("", INFO), (COLLISION_BOX, WARNING)])
def test_a_light_rotor_and_a_light_wheel(shape, expected):
    spin = ex.joint_xml("spin", "hull", "rotor", ex.AXIS, kind="continuous")
    model = ex.robot(weighing("hull", 20), weighing("rotor", 0.002, shape), spin)
    result = run(model, thresholds={"mass-density": {"least_density": 0}})
    assert only(result, "mass-ratio").severity == expected


@pytest.mark.parametrize(
    ("usage", "expected"), [(SHOWN, INFO), (SIMULATED, WARNING), (Usage(), WARNING)]
)
def test_a_link_that_was_not_weighed(usage, expected):
    arm = ex.tag('link name="arm"', VISUAL_BOX)
    model = ex.robot(weighing("base", 2), arm, hinge("pan", "base", "arm", "0 0 0.3"))
    assert severity("mass-missing", model, usage=usage) == expected


@pytest.mark.parametrize(("usage", "expected"), [(SHOWN, INFO), (DRIVEN, WARNING)])
def test_hardware_that_an_argument_switches_off(usage, expected):
    hardware = '<hardware><xacro:if value="false"><plugin>a/B</plugin></xacro:if></hardware>'
    block = ex.tag('ros2_control name="hw" type="system"', hardware, control.SHOULDER)
    assert severity("control-plugin-missing", ex.xacro(control.ARM, block), usage=usage) == expected


@pytest.mark.parametrize(("usage", "expected"), [(SHOWN, INFO), (SIMULATED, WARNING)])
def test_gazebo_classic_as_one_of_two_choices(usage, expected):
    old = '<plugin name="old" filename="libgazebo_ros_p3d.so"/>'
    new = '<xacro:if value="false"><plugin name="new" filename="gz-sim-imu-system"/></xacro:if>'
    model = ex.xacro(weighing("base", 2), ex.tag("gazebo", old, new))
    assert severity("gazebo-classic-plugin", model, usage=usage, distro="jazzy") == expected


@pytest.mark.parametrize(("least", "most", "expected"), [(-9, 9, INFO), (5, 9, WARNING)])
def test_a_command_range_beyond_the_limits(least, most, expected):
    model = control.shoulder(control.position("command", min=least, max=most), control.STATE)
    assert severity("control-range", model) == expected


@pytest.mark.parametrize(("size", "expected"), [("0 0 0", INFO), ("0.1 0 0.1", WARNING)])
def test_a_box_with_no_volume(size, expected):
    model = ex.visual(f'<geometry><box size="{size}"/></geometry>')
    assert severity("geometry-size", model) == expected


@pytest.mark.parametrize(("file", "expected"), [("a.dae", INFO), ("a.stl", WARNING)])
def test_an_undefined_material_on_a_mesh(file, expected):
    model = ex.visual(f'<geometry><mesh filename="{file}"/></geometry><material name="none"/>')
    assert severity("material-undefined", model) == expected


@pytest.mark.parametrize("rule", ["inertia-placeholder", "limit-effort-too-low"])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"usage": SHOWN}, INFO),
        ({"usage": SHOWN, "targets": ("mujoco",)}, WARNING),
        ({"usage": SIMULATED}, WARNING),
    ],
)
def test_the_dynamics_of_a_robot_that_is_only_shown(rule, options, expected):
    plugin = 'plugin name="j" filename="gz-sim-joint-controller-system"'
    motor = ex.tag("gazebo", ex.tag(plugin, "<joint_name>shoulder</joint_name>"))
    added = motor if options["usage"] is SIMULATED else ""
    model = all_rules()[rule].bad.document.replace("</robot>", added + "</robot>")
    assert severity(rule, model, **options) == expected


def test_a_weak_joint_that_nothing_drives():
    rule = "limit-effort-too-low"
    assert severity(rule, all_rules()[rule].bad, usage=SIMULATED) == INFO


@pytest.mark.parametrize(("name", "expected"), [("ERROR_no_driver", INFO), ("driver", WARNING)])
def test_a_macro_that_is_undefined_on_purpose(name, expected):
    branch = ex.tag('xacro:if value="$(arg real)"', f"<xacro:{name}/>")
    model = ex.xacro('<xacro:arg name="real" default="false"/>', ex.links_xml("base"), branch)
    assert severity("xacro-branch-undefined", model) == expected


@pytest.mark.parametrize(("effort", "expected"), [(-1, WARNING), (-2, "error")])
def test_a_negative_effort_and_sdf_s_way_to_say_no_limit(effort, expected):
    model = ex.limit(f'lower="-1" upper="1" effort="{effort}" velocity="3"')
    assert severity("limit-negative", model) == expected


@pytest.mark.parametrize(("program", "expected"), [(Program.RVIZ, INFO), (Program.NAV2, WARNING)])
def test_a_raised_footprint(program, expected):
    usage = replace(SHOWN, programs=frozenset({program}))
    assert severity("frame-footprint", all_rules()["frame-footprint"].bad, usage=usage) == expected


@pytest.mark.parametrize(("is_complete", "expected"), [(True, INFO), (False, WARNING)])
def test_a_classic_plugin_that_no_launch_loads(is_complete, expected):
    rule, usage = all_rules()["gazebo-classic-plugin"], replace(SHOWN, is_complete=is_complete)
    assert severity(rule.name, rule.bad, usage=usage) == expected


@pytest.mark.parametrize(
    ("program", "expected"), [(Program.GAZEBO, INFO), (Program.MOVEIT, WARNING)]
)
def test_a_link_inside_another(program, expected):
    small = '<collision><geometry><box size="0.05 0.05 0.05"/></geometry></collision>'
    links = ex.tag('link name="base"', COLLISION_BOX), ex.tag('link name="hand"', small)
    joints = hinge("slew", "base", "arm", "0 0 0.25"), hinge("wrist", "arm", "hand", "0 0 -0.17")
    model = ex.robot(*links, ex.tag('link name="arm"', COLLISION_BOX), *joints)
    usage = replace(SHOWN, programs=frozenset({program}))
    assert severity("collision-self-buried", model, usage=usage) == expected


def test_a_link_that_an_unexpanded_macro_would_make_is_no_second_finding():
    macro = ex.tag('xacro:macro name="body"', ex.links_xml("base"))
    model = ex.xacro(macro, "<body/>", ex.links_xml("lidar"), weld("base", "lidar"))
    assert serious(run(model)) == ["xacro-prefix-missing"]


def test_a_urdf_that_its_launch_gives_to_xacro_is_expanded(write, cli):
    launch = launches.python("""
        actions = [publisher(ParameterValue(Command(["xacro ", SHARE, "/a.urdf"]), value_type=str))]
    """)
    write("bot/package.xml", launches.MANIFEST.format("bot"))
    write("bot/a.obj", ex.TETRAHEDRON_OBJ)
    write("bot/a.urdf", ex.mesh("file://$(find bot)/a.obj").document)
    assert "mesh-path-invalid" in cli("check").out
    write("bot/launch/show.launch.py", launch)
    assert cli("check").status == 0


def test_classic_s_pid_interface_is_the_position_interface():
    joint = ex.tag('joint name="shoulder"', '<command_interface name="position_pid"/>')
    result = run(control.block(joint, plugin=CLASSIC_HARDWARE), distro="humble")
    assert declared_interfaces(result.subject)["shoulder"]["command"] == ["position"]


def bad(rule, old="", new=""):
    """The rule's own example of a fault, with a part of its model replaced."""
    example = all_rules()[rule].bad
    assert old in example.document
    return replace(example, document=example.document.replace(old, new))


@pytest.mark.parametrize(("is_assumed", "expected"), [(True, INFO), (False, WARNING)])
def test_what_only_jazzy_needs_where_nothing_names_the_distro(is_assumed, expected):
    rule = "moveit-limit-missing"
    assert severity(rule, bad(rule), is_distro_assumed=is_assumed) == expected
    text = "base:\n  ros__parameters:\n    type: diff_drive_controller/DiffDriveController"
    model = control.controllers(f"{text}\n    use_stamped_vel: false")
    assert severity("control-config-ignored", model, is_distro_assumed=is_assumed) == expected
    names = 'name="ign_ros2_control::IgnitionROS2ControlPlugin" filename="ign_ros2_control-system"'
    model = gazebo.gazebo("", f"<plugin {names}/>")
    assert severity("gazebo-plugin-invalid", model, is_distro_assumed=is_assumed) == expected


@pytest.mark.parametrize(("distro", "count"), [("humble", 0), ("jazzy", 1)])
def test_humble_s_mock_hardware_starts_at_initial_position(distro, count):
    older = f'<param name="initial_position">0.5</param>{control.STATE}'
    limits = moveit.limits("min_position: 0.3", *moveit.ACCELERATION)
    model = replace(bad("moveit-start-bounds", control.STATE, older), files=limits.files)
    assert len(found(run(model, distro=distro), "moveit-start-bounds")) == count


def test_a_mock_block_on_top_of_gazebo_s_is_one_finding():
    simulated = control.block_xml(control.SHOULDER, plugin=GZ_HARDWARE[0])
    mock = control.block_xml(control.SHOULDER, opening='name="fake" type="system"')
    usage = bad("control-hardware-simulated").settings["usage"]
    rules = serious(run(ex.robot(control.ARM, simulated, mock), usage=usage))
    assert "control-duplicate" in rules and "control-hardware-simulated" not in rules


def test_a_project_s_own_controller_need_not_have_the_stock_parameters(write, cli):
    model = write("bot/robot.urdf", control.block(control.SHOULDER).document)
    write("bot/package.xml", "<package><name>bot</name></package>")
    yaml = write("bot/controllers.yaml", control.trajectory().shown)
    command = "check", str(model), "--controllers", str(yaml)
    assert "control-config-incomplete" in cli(*command).out
    write(".git/HEAD", "")
    write("own/package.xml", "<package><name>joint_trajectory_controller</name></package>")
    assert "control-config-incomplete" not in cli(*command).out


def test_an_expression_without_its_dollar():
    model = control.shoulder(control.position("command", max="{pi/2}"), control.STATE)
    assert only(run(model), "control-number-invalid").help.endswith("write ${pi/2}")


@pytest.mark.parametrize(("speed", "expected"), [(1.9, INFO), (4, WARNING)])
def test_nav2_s_turning_speed(speed, expected):
    model = bad("nav2-speed", "max_linear_velocity>0.5</max_linear", "max_velocity>1</max")
    files = {n: t.replace("vx_max: 1.5", f"wz_max: {speed}") for n, t in model.files.items()}
    assert severity("nav2-speed", replace(model, files=files)) == expected


@pytest.mark.parametrize(("rpy", "expected"), [("0 3.1416 1.5708", INFO), ("0 1.5708 0", WARNING)])
def test_an_optical_frame_may_look_down(rpy, expected):
    assert severity("frame-optical", bad("frame-optical", '"0 0 0"', f'"{rpy}"')) == expected


def test_odometry_to_a_link_with_a_slash_in_its_name():
    frame = drive.plugin("<tf_topic>tf</tf_topic>", "<child_frame_id>base_link</child_frame_id>")
    document = drive.cart(plugin=frame).document.replace("base_link", "bot/base_link")
    model = replace(bad("gazebo-odometry-frame"), document=document)
    assert not found(run(model), "gazebo-odometry-frame")


@pytest.mark.parametrize(("reference", "expected"), [("old_cover", INFO), ("arm_link", WARNING)])
def test_a_colour_for_a_link_that_is_gone(reference, expected):
    model = gazebo.gazebo(reference, "<material>Gazebo/Red</material>")
    assert severity("gazebo-unknown-reference", model, targets=("gazebo",)) == expected


@pytest.mark.parametrize(("other", "is_suggested"), [("lnk_1", False), ("tool", True)])
def test_another_link_s_mesh_is_not_suggested(other, is_suggested):
    shapes = (f'<geometry><mesh filename="{name}.obj"/></geometry>' for name in ("link_1", other))
    model = ex.link(*(ex.tag("visual", shape) for shape in shapes))
    files = dict.fromkeys(("lnk_1.obj", "tool.obj"), ex.TETRAHEDRON_OBJ)
    advice = only(run(replace(model, files=files)), "mesh-missing").help
    assert ("lnk_1" in advice) == is_suggested


@pytest.mark.parametrize(("launch", "count"), [("", 1), ("# sets GZ_SIM_RESOURCE_PATH", 0)])
def test_a_model_on_the_resource_path_that_a_launch_sets(launch, count):
    files = {"package.xml": "<package><name>demo</name></package>", "launch/sim.py": launch}
    result = run(ex.mesh("model://props/arm.obj", files=files))
    assert len(found(result, "mesh-package-missing")) == count
    assert any("'props'" in note.what for note in result.not_checked)


@pytest.mark.parametrize(("value", "expected"), [("false", INFO), ("true", WARNING)])
def test_an_arm_that_was_asked_to_have_no_world(value, expected):
    rule = "stand-unanchored"
    assert severity(rule, bad(rule), args={"add_world": value}) == expected


@pytest.mark.parametrize(("command", "expected"), [("position", INFO), ("effort", WARNING)])
def test_no_limit_on_an_effort_that_is_not_commanded(command, expected):
    block = control.block_xml(
        ex.tag('joint name="shoulder"', f'<command_interface name="{command}"/>')
    )
    arm = control.ARM.replace('effort="', 'effort="-1" was="')
    assert severity("limit-negative", ex.robot(arm, block)) == expected


@pytest.mark.parametrize(("kilograms", "expected"), [(2.5, INFO), (0.2, WARNING)])
def test_a_placeholder_that_is_about_right(kilograms, expected):
    model = ex.robot(part("arm", kilograms, 0.01, 0.01, 0.01))
    assert severity("inertia-placeholder", model) == expected


def test_an_empty_xacro_is_no_robot(write, cli):
    write("bot/robot.urdf", ex.link().document)
    write("bot/gripper.xacro", "\n")
    assert cli("check").status == 0


@pytest.mark.parametrize(("root", "count"), [("base_footprint", 0), ("base_link", 1)])
def test_an_ignored_base_frame_whose_default_is_the_root(root, count):
    setting = "<odometryFrame>wheels</odometryFrame>", "<robotBaseFrame>base_link</robotBaseFrame>"
    model = bad("gazebo-plugin-ignored", *setting)
    model = replace(model, document=model.document.replace("base_footprint", root))
    assert len(found(run(model), "gazebo-plugin-ignored")) == count


@pytest.mark.parametrize(("joint", "count"), [("tcp", 0), ("sholder", 1)])
def test_a_vendor_s_controller_may_name_what_only_its_driver_has(joint, count):
    model = control.forward(joint=joint, kind="acme_controllers/Twist")
    assert len(found(run(model), "control-config-unknown-name")) == count


def test_a_doubtful_density_does_not_hide_a_wrong_tensor():
    assert serious(run(ex.robot(part("arm", 150, 300, 300, 300)))) == ["inertia-too-large"]


def test_a_placeholder_on_a_lidar_of_a_small_robot():
    base, lidar = part("base", 0.8, 0.002, 0.002, 0.003), part("lidar", 0.11, *[0.001] * 3)
    lidar = lidar.replace(ex.BOX, '<geometry><sphere radius="0.03"/></geometry>')
    model = ex.robot(base, lidar, weld("base", "lidar"))
    assert severity("inertia-placeholder", model) == INFO


@pytest.mark.parametrize(("factor", "expected"), [(17, INFO), (37, WARNING)])
def test_an_inertia_that_no_slip_explains(factor, expected):
    moments = (factor * 2 * square / 12 for square in (0.13, 0.1, 0.05))
    assert severity("inertia-too-large", ex.robot(part("arm", 2, *moments))) == expected


@pytest.mark.parametrize(("kilograms", "expected"), [(400, INFO), (2000, WARNING)])
def test_a_part_that_was_made_heavy(kilograms, expected):
    assert severity("mass-density", ex.robot(weighing("arm", kilograms, VISUAL_BOX))) == expected


@pytest.mark.parametrize(("others", "expected"), [(5, INFO), (500, WARNING)])
def test_a_light_link_in_a_sketch_and_in_a_real_robot(others, expected):
    cube = '<visual><geometry><box size="1 1 1"/></geometry></visual>'
    links = [weighing(name, kg, cube) for name, kg in (("a", others), ("b", 1), ("c", others))]
    model = ex.robot(*links, hinge("ab", "a", "b", "0 0 1"), hinge("bc", "b", "c", "0 0 1"))
    assert severity("mass-density", model) == expected


@pytest.mark.parametrize(("kilograms", "expected"), [(0.01, INFO), (0.001, WARNING)])
def test_a_light_steering_knuckle(kilograms, expected):
    links = weighing("base", 20), weighing("knuckle", kilograms), weighing("wheel", 0.5)
    joints = hinge("steer", "base", "knuckle", "0 0 0"), hinge("roll", "knuckle", "wheel", "0 0 0")
    assert severity("mass-ratio", ex.robot(*links, *joints)) == expected


@pytest.mark.parametrize(("rgb", "expected"), [("0.6 0.6 0.6", INFO), ("0.9 0.1 0.1", WARNING)])
def test_another_shade_and_another_colour(rgb, expected):
    grey = '<material name="grey"><color rgba="{} 1"/></material>'
    link = ex.tag('link name="base"', ex.tag("visual", ex.BOX, grey.format(rgb)))
    assert severity("material-redefined", ex.robot(grey.format("0.7 0.7 0.7"), link)) == expected


@pytest.mark.parametrize(("offset", "expected"), [(0.04, INFO), (0.2, WARNING)])
def test_a_collision_beside_a_small_fitting(offset, expected):
    cube = '<geometry><box size="0.04 0.04 0.04"/></geometry>'
    shapes = ex.tag("visual", cube), ex.tag("collision", f'<origin xyz="0 0 {offset}"/>', cube)
    base = ex.tag('link name="base"', VISUAL_BOX, COLLISION_BOX)
    model = ex.robot(base, ex.tag('link name="camera"', *shapes), weld("base", "camera"))
    assert severity("collision-mismatch", model) == expected


def test_an_export_in_millimetres_is_shown_once(write, cli):
    links, joints = [], []
    for index in range(4):
        write(f"part{index}.obj", ex.TETRAHEDRON_OBJ.replace("0.1", str(100 + index)))
        mesh = f'<visual><geometry><mesh filename="part{index}.obj"/></geometry></visual>'
        links.append(weighing(f"part{index}", 2, mesh))
        joints.append(hinge(f"joint{index}", f"part{index - 1}", f"part{index}", "0 0 0.1"))
    shown = cli("check", str(write("arm.urdf", ex.robot(*links, *joints[1:]).document))).out
    assert shown.count("warning[mesh-units]") == 1
    assert "the same for 'part1', 'part2' and 'part3'" in shown


def test_sdf_s_limits_are_not_renamed_into_an_error():
    model = ex.joint(ex.AXIS, '<limits effort="-1" velocity="-1"/>', kind="continuous")
    finding = only(run(model), "xml-misspelt")
    assert finding.fix is None and finding.help.startswith("remove it")


@pytest.mark.parametrize(("name", "expected"), [("bumper", WARNING), ("caster_mount", INFO)])
def test_swapped_sides(name, expected):
    model = all_rules()["frame-sides-swapped"].bad.document.replace("bumper", name)
    assert severity("frame-sides-swapped", model) == expected


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ('<xacro:if value="false"><link name="imu"/></xacro:if>', INFO),
        ('<xacro:if value="false"><link name="gps"/></xacro:if>', WARNING),
        (
            '<xacro:if value="true"><link name="${1}imu"/></xacro:if>',
            WARNING,
        ),
    ],
)
def test_a_sensor_on_an_optional_link(link, expected):
    sensor = '<sensor name="imu" type="imu"><gz_frame_id>imu</gz_frame_id></sensor>'
    result = run(ex.xacro(weighing("base", 2), link, ex.tag('gazebo reference="imu"', sensor)))
    assert only(result, "gazebo-unknown-reference").severity == expected
    assert not found(result, "gazebo-plugin-unknown-name")


@pytest.mark.parametrize(("joint", "expected"), [(weld, INFO), (hinge, WARNING)])
def test_a_singular_inertia_on_a_small_part(joint, expected):
    mount = weld("base", "pin") if joint is weld else hinge("j", "base", "pin", "0 0 0.3")
    model = ex.robot(weighing("base", 20), part("pin", 0.02, 0, 0.0001, 0.0001), mount)
    assert severity("inertia-singular", model) == expected


def test_numbers_are_not_offered_for_a_macro_s_formulas():
    plain = all_rules()["inertia-axes-swapped"].bad.document
    assert only(run(plain), "inertia-axes-swapped").help.startswith("write ixx=")
    link = plain[plain.index("<link") : plain.index("</robot>")].replace("0.0009", "${0.0009}")
    assert "which size" in only(run(ex.xacro(link)), "inertia-axes-swapped").help


@pytest.mark.parametrize("tags", ["visual collision", "collision"])
def test_a_shape_that_is_left_empty(tags):
    empty = '<geometry><cylinder radius="0" length="0"/></geometry>'
    result = run(ex.link(*(ex.tag(tag, empty) for tag in tags.split())))
    assert {finding.severity for finding in found(result, "geometry-size")} == {INFO}


@pytest.mark.parametrize(("usage", "expected"), [(SHOWN, INFO), (Usage(), WARNING)])
def test_a_transmission_of_ros_1(usage, expected):
    model = ex.robot(control.ARM, '<transmission name="t"><joint name="gone"/></transmission>')
    assert severity("control-transmission", model, usage=usage) == expected


def test_a_kinematic_base_is_anchored():
    loose = all_rules()["stand-unanchored"].bad.document
    root = only(run(loose), "stand-unanchored").link
    anchor = f'<gazebo reference="{root}"><kinematic>true</kinematic></gazebo></robot>'
    assert not found(run(loose.replace("</robot>", anchor)), "stand-unanchored")


def test_a_placeholder_on_a_prop_that_is_fixed_to_the_world():
    model = ex.robot(ex.links_xml("world"), part("sign", 2, 1, 1, 1), weld("world", "sign"))
    assert severity("inertia-placeholder", model) == INFO


@pytest.mark.parametrize(("second", "expected"), [("0.0 0 0.40", INFO), ("0 0 0.5", WARNING)])
def test_an_origin_that_is_repeated_in_other_digits(second, expected):
    model = ex.joint('<origin xyz="0 0 0.4"/>', f'<origin xyz="{second}"/>', kind="fixed")
    assert severity("xml-repeated", model) == expected


@pytest.mark.parametrize(("attribute", "is_found"), [("motor_constant", False), ("name", True)])
def test_a_maker_s_own_property_element(attribute, is_found):
    model = ex.xacro(ex.tag('link name="base"', f'<property {attribute}="a"/>'))
    assert bool(found(run(model), "xacro-prefix-missing")) == is_found


@pytest.mark.parametrize(("tag", "expected"), [("gpio", []), ("sensor", ["control-duplicate"])])
def test_a_gpio_that_is_named_as_a_sensor(tag, expected):
    parts = (
        ex.tag(f'{kind} name="pad"', '<state_interface name="force"/>') for kind in ("sensor", tag)
    )
    assert serious(run(control.block(control.SHOULDER, *parts))) == expected


def test_an_unprefixed_name_in_a_transmission_of_ros_1():
    good = all_rules()["xacro-name-unprefixed"].good.document
    old = '<transmission name="t"><joint name="mount"/></transmission></robot>'
    assert (
        severity(
            "xacro-name-unprefixed", replace(ex.xacro(), document=good.replace("</robot>", old))
        )
        == INFO
    )


@pytest.mark.parametrize(("targets", "expected"), [((), INFO), (("mujoco",), WARNING)])
def test_a_weak_joint_that_gazebo_classic_sets_in_place(targets, expected):
    block = control.block_xml(control.SHOULDER, plugin=CLASSIC_HARDWARE)
    model = all_rules()["limit-effort-too-low"].bad.document.replace("</robot>", block + "</robot>")
    assert severity("limit-effort-too-low", model, targets=targets) == expected


@pytest.mark.parametrize(
    ("present", "is_offered"),
    [("prat_12.obj", True), ("part_45.obj", False), ("part_12.mtl", False)],
)
def test_only_a_typo_is_offered_for_a_missing_mesh(present, is_offered):
    model = ex.mesh("part_12.obj", files={present: ex.TETRAHEDRON_OBJ})
    assert (present in only(run(model), "mesh-missing").help) == is_offered


@pytest.mark.parametrize(("y", "is_found"), [(-0.02, False), (-0.06, True)])
def test_the_fingers_of_two_arms_that_face_each_other(y, is_found):
    parts = [ex.links_xml("base")]
    for arm, sign in (("left", 1), ("right", -1)):
        place = f'<origin xyz="0 {0.4 * sign} 0" rpy="0 0 {-1.5707963268 * sign}"/>'
        parts += [ex.links_xml(f"{arm}_arm", f"{arm}_hand")]
        parts += [ex.joint_xml(f"{arm}_mount", "base", f"{arm}_arm", place)]
        parts += [hinge(f"{arm}_wrist", f"{arm}_arm", f"{arm}_hand", "0.1 0 0.1")]
        for side, offset in (("left", 0.02), ("right", y)):
            name = f"{arm}_{side}_finger"
            parts += [ex.links_xml(name)]
            parts += [hinge(f"{name}_joint", f"{arm}_hand", name, f"0.1 {offset} 0")]
    assert bool(found(run(ex.robot(*parts)), "joint-twins")) == is_found


@pytest.mark.parametrize(("kind", "expected"), [("prismatic", INFO), ("revolute", WARNING)])
def test_a_placeholder_on_a_slide(kind, expected):
    joint = ex.joint_xml("rail", "world", "cart", ex.AXIS, ex.LIMIT, kind=kind)
    model = ex.robot(ex.links_xml("world"), part("cart", 2, 1, 1, 1), joint)
    assert severity("inertia-placeholder", model) == expected


def test_a_typo_beside_radians_is_not_degrees():
    model = ex.limit('lower="10" upper="0.7854" effort="1" velocity="1"')
    assert serious(run(model)) == ["limit-reversed"]


@pytest.mark.parametrize(("speed", "expected"), [(6.0, INFO), (90.0, WARNING)])
def test_a_velocity_that_moveit_overrides(speed, expected):
    limits = "has_velocity_limits: true", f"max_velocity: {speed}", *moveit.ACCELERATION
    assert severity("moveit-limit-beyond", moveit.limits(*limits)) == expected


@pytest.mark.parametrize(("usage", "expected"), [(SHOWN, []), (SIMULATED, [WARNING])])
def test_a_controllers_file_that_only_gazebo_s_launch_passes(usage, expected):
    passed = gazebo.control_plugin("<parameters>$(arg file)</parameters>")
    plugin = gazebo.simulated(passed).document
    parts = plugin[plugin.index("<link") : plugin.index("</robot>")]
    result = run(ex.xacro('<xacro:arg name="file" default=""/>', parts), usage=usage)
    assert [f.severity for f in found(result, "gazebo-control-parameters")] == expected


def test_a_path_on_another_machine_leads_to_the_package_s_own_mesh():
    files = {"package.xml": launches.MANIFEST.format("bot"), "meshes/arm.obj": ex.TETRAHEDRON_OBJ}
    model = ex.mesh("file:///home/someone/ws/src/bot/meshes/arm.obj", files=files)
    assert "package://bot/meshes/arm.obj" in only(run(model), "mesh-missing").help


def test_a_footprint_is_only_enlarged_where_the_robot_sticks_out():
    told = 'footprint: "[[0.05, 0.05], [0.05, -0.05], [-0.9, -0.05], [-0.9, 0.05]]"'
    assert "[-0.9, " in only(run(nav2.configured(nav2.costmap(told))), "nav2-footprint").help


@pytest.mark.parametrize(("rest", "expected"), [("", WARNING), (f"<!-- {COLLISION_BOX} -->", INFO)])
def test_a_collision_that_was_commented_out(rest, expected):
    base = ex.tag('link name="base"', VISUAL_BOX, COLLISION_BOX)
    arm = ex.tag('link name="arm"', VISUAL_BOX, rest)
    model = ex.robot(base, arm, hinge("slew", "base", "arm", "0 0 0.3"))
    assert severity("collision-missing", model) == expected


@pytest.mark.parametrize(("declared", "count"), [("Grasp", 0), ("Other", 1)])
def test_a_project_s_own_class_under_a_standard_package_s_name(declared, count):
    kind = "position_controllers/{}Controller"
    model = control.forward(kind=kind.format("Grasp"))
    library = f'<library><class name="{kind.format(declared)}"/></library>'
    files = {"package.xml": launches.MANIFEST.format("hand"), "plugins.xml": library}
    result = run(replace(model, files={**model.files, **files}))
    assert len(found(result, "control-config-misspelt")) == count


@pytest.mark.parametrize(("x", "is_found"), [(0.3, False), (0.6, True)])
def test_a_link_beside_its_parent(x, is_found):
    cube = '<visual><geometry><box size="0.3 0.3 0.3"/></geometry></visual>'
    links = (ex.tag(f'link name="{name}"', cube) for name in ("base", "arm"))
    model = ex.robot(*links, hinge("slew", "base", "arm", f"{x} 0 0"))
    assert bool(found(run(model), "geometry-floating")) == is_found
