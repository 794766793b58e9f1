"""Each mistake in a <gazebo> block gives one finding, even where Gazebo is not a target."""

from dataclasses import replace
from pathlib import Path

import pytest
from support import found, only, run, serious

from urdf_tools.finding import Harm
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.gazebo._examples import IMU, PARAMETERS, SIMULATED, gazebo
from urdf_tools.rules.registry import rule_named
from urdf_tools.usage import Program, Usage

MANAGER = demo.control_plugin(PARAMETERS)
CLASSIC = ex.tag("gazebo", '<plugin name="c" filename="libgazebo_ros2_control.so"/>')
CLASSIC_BLOCK = control.block_xml(control.SHOULDER, plugin="gazebo_ros2_control/GazeboSystem")
WRENCH = '<sensor name="wrench" type="force_torque"/>'
MOUNT = '<link name="tool"/>' + ex.joint_xml("mount", "arm", "tool")


def arm(*parts):
    return ex.robot(*parts, hidden=control.ARM)


def changed(example, old, new):
    assert old in example.document
    return replace(example, document=example.document.replace(old, new, 1))


def system(library, name, reference=""):
    return gazebo(reference, f'<plugin filename="{library}" name="{name}"/>')


def driven_by(plugin):
    return arm(control.block_xml(control.SHOULDER, plugin=plugin), MANAGER)


MISTAKES = [
    (gazebo("Arm", IMU), "unknown-reference", "'Arm'"),
    (arm(f'<gazebo refrence="arm">{IMU}</gazebo>'), "misspelt", "refrence"),
    (gazebo("shoulder", "<preserve_fixed_joint/>"), "misspelt", "preserve_fixed_joint"),
    (gazebo("arm", "<preserveFixedJoint>true</preserveFixedJoint>"), "misplaced", "'arm'"),
    (
        system("gz-sim-diff-drive-system", "gz::sim::systems::DiffDrive", "base"),
        "misplaced",
        "'base'",
    ),
    (
        arm(SIMULATED, MANAGER.replace("<gazebo>", "").replace("</gazebo>", "")),
        "misplaced",
        "outside",
    ),
    (arm(ex.tag("gazebo", SIMULATED), MANAGER), "misplaced", "drives"),
    (gazebo("arm", "<kp>${stiff}</kp>"), "number-invalid", "${stiff}"),
    (gazebo("", IMU), "sensor-misplaced", "tilt"),
    (gazebo("arm", WRENCH), "sensor-misplaced", "not a joint"),
    (arm(MOUNT, ex.tag('gazebo reference="mount"', WRENCH)), "sensor-misplaced", "merged"),
    (ex.link(IMU), "sensor-misplaced", "outside"),
    (gazebo("arm", IMU, IMU), "sensor-invalid", "twice"),
    (gazebo("arm", '<sensor name="eye"/>'), "sensor-invalid", "no type"),
    (
        gazebo(
            "arm",
            '<sensor name="s" type="ray">'
            '<plugin name="p" filename="libgazebo_ros_ray_sensor.so"/></sensor>',
        ),
        "classic-plugin",
        "libgazebo_ros_ray_sensor.so",
    ),
    (gazebo("", '<plugin name="gz::sim::systems::Imu"/>'), "plugin-invalid", "no filename"),
    (system("gz-sim-diff-drive-system", "diff_drive"), "plugin-invalid", "'diff_drive'"),
    (
        system("gz-sim-diffdrive-system", "gz::sim::systems::DiffDrive"),
        "plugin-invalid",
        "diffdrive",
    ),
    (
        changed(demo.simulated(MANAGER), "gz_ros2_control-system", "libgz_ros2_control.so"),
        "plugin-invalid",
        "libgz_ros2_control.so",
    ),
    (demo.drive(left="left_axel"), "plugin-unknown-name", "left_axel"),
    (demo.drive(left="right_axle"), "plugin-unknown-name", "also its <left_joint>"),
    (changed(demo.drive(), "continuous", "fixed"), "plugin-unknown-name", "fixed"),
    (
        gazebo("arm", '<sensor name="s" type="imu"><gz_frame_id>arm_link</gz_frame_id></sensor>'),
        "plugin-unknown-name",
        "arm_link",
    ),
    (changed(demo.drive(), "0 1 0", "0 -1 0"), "drive-mismatch", "opposite"),
    (changed(demo.drive(), ">0.4<", ">0.2<"), "drive-mismatch", "is 0.4 m"),
    (arm(MANAGER), "control-pair", "no <ros2_control>"),
    (driven_by("mock_components/GenericSystem"), "control-pair", "GenericSystem"),
    (driven_by("gazebo_ros2_control/GazeboSystem"), "control-pair", "GazeboSystem"),
    (arm(CLASSIC_BLOCK), "control-pair", "Classic"),
    (arm(SIMULATED, MANAGER, MANAGER), "control-pair", "second"),
    (demo.simulated(demo.control_plugin("<parameters/>")), "control-parameters", "empty"),
]

SOUND = [
    gazebo("shoulder", WRENCH, "<provideFeedback>true</provideFeedback>"),
    arm(
        MOUNT,
        ex.tag('gazebo reference="mount"', WRENCH, "<preserveFixedJoint>1</preserveFixedJoint>"),
    ),
    gazebo(
        "arm", '<mu1 value="1e3"/>', "<self_collide>true</self_collide>", "<gravity>0</gravity>"
    ),
    changed(demo.simulated(MANAGER), "gz_ros2_control-system", "libgz_ros2_control-system.so"),
    system("libignition-gazebo-imu-system.so", "ignition::gazebo::systems::Imu"),
    system("libacme_gazebo_winch.so", "acme::Winch"),
    driven_by("acme_gz/Hand"),
    driven_by("ign_ros2_control/IgnitionSystem"),
    '<robot name="a"><link name="b"/><gazebo reference="unused"/></robot>',
]


@pytest.mark.parametrize(("example", "rule", "word"), MISTAKES)
def test_a_mistake_gives_one_finding(example, rule, word):
    result = run(example)
    assert serious(result) == [f"gazebo-{rule}"]
    assert word in only(result, f"gazebo-{rule}").message


@pytest.mark.parametrize("example", SOUND)
def test_a_sound_block_is_quiet(example):
    assert serious(run(example)) == []


def test_gazebo_classic_is_sound_on_humble_only():
    example = arm(CLASSIC_BLOCK, CLASSIC)
    assert serious(run(example, distro="humble")) == []
    assert serious(run(example)) == ["gazebo-control-pair", "gazebo-classic-plugin"]


def test_after_jazzy_only_ignitions_bare_names_are_renamed():
    bare = system("ignition-gazebo-imu-system", "ignition::gazebo::systems::Imu")
    assert serious(run(bare, distro="lyrical")) == []
    example = system("libignition-gazebo-imu-system.so", "ignition::gazebo::systems::Imu")
    finding = only(run(example, distro="kilted"), "gazebo-plugin-invalid")
    assert finding.help == 'write filename="gz-sim-imu-system"'


def test_a_sensors_frame_id_is_read_from_kilted_on():
    example = gazebo("arm", '<sensor name="imu" type="imu"><frame_id>amr</frame_id></sensor>')
    assert "'amr'" in only(run(example, distro="kilted"), "gazebo-plugin-unknown-name").message
    assert serious(run(example, distro="kilted")) == ["gazebo-plugin-unknown-name"]
    assert serious(run(example, distro="jazzy")) == []


def test_one_classic_library_gives_one_finding():
    plugins = (f'<plugin name="p{n}" filename="libgazebo_ros_ft_sensor.so"/>' for n in range(3))
    assert "'p0' and 2 others" in only(run(gazebo("", *plugins)), "gazebo-classic-plugin").message


def test_a_variant_with_real_hardware_may_keep_the_plugin():
    real = control.block_xml(control.SHOULDER, plugin="acme/Driver")
    example = ex.xacro(control.ARM, MANAGER, real, ex.tag('xacro:if value="false"', SIMULATED))
    assert only(run(example), "gazebo-control-pair").severity == "info"
    assert only(run(example, targets=("gazebo",)), "gazebo-control-pair").severity == "warning"


def test_a_misplaced_solver_hint_is_advice():
    example = gazebo("arm", "<implicitSpringDamper>1</implicitSpringDamper>")
    assert only(run(example), "gazebo-misplaced").severity == "info"


@pytest.mark.parametrize(
    ("low", "high", "advice"),
    [
        (-180, 180, "<min_angle>-3.14159</min_angle> and <max_angle>3.14159</max_angle>"),
        (0, 270, "<max_angle>4.71239</max_angle>"),
        (1.5, -1.5, "swap"),
        (0, 6.28319, None),
        (0, 0, None),
    ],
)
def test_a_lidars_angles(low, high, advice):
    angles = f"<horizontal><min_angle>{low}</min_angle><max_angle>{high}</max_angle></horizontal>"
    lidar = f'<sensor name="scan" type="gpu_lidar"><lidar><scan>{angles}</scan></lidar></sensor>'
    result = run(gazebo("arm", lidar))
    assert serious(result) == (["gazebo-sensor-range"] if advice else [])
    assert not advice or advice in only(result, "gazebo-sensor-range").help


def severities(example, rule):
    return [f.severity for f in run(example).findings if f.rule == f"gazebo-{rule}"]


@pytest.mark.parametrize(("setting", "severity"), [("topicName", "info"), ("ros", "warning")])
def test_a_plugin_of_ros_1_that_stayed_behind_is_advice(setting, severity):
    old = f'<plugin name="p" filename="libgazebo_ros_p3d_x.so"><{setting}/></plugin>'
    assert severities(arm(SIMULATED, MANAGER, ex.tag("gazebo", old)), "classic-plugin") == [
        severity
    ]


@pytest.mark.parametrize(("names", "expected"), [("shoulder, shoulder", []), ("elbow", ["info"])])
def test_ros_1_lists_joints_in_one_element(names, expected):
    opening = 'plugin name="p" filename="libgazebo_ros_joint_state_publisher.so"'
    example = gazebo("", ex.tag(opening, f"<jointName>{names}</jointName>"))
    assert severities(example, "plugin-unknown-name") == expected


def test_a_frame_that_a_condition_leaves_out_is_advice():
    sensor = '<sensor name="s" type="imu"><gz_frame_id>${frame}</gz_frame_id></sensor>'
    example = ex.xacro(
        '<xacro:property name="frame" value="optical"/><link name="base"/>',
        '<xacro:if value="false"><link name="${frame}"/></xacro:if>',
        ex.tag('gazebo reference="base"', sensor),
    )
    assert severities(example, "plugin-unknown-name") == ["info"]


def test_a_sensor_is_not_sent_to_a_joint():
    finding = only(run(gazebo("shoulders", IMU)), "gazebo-unknown-reference")
    assert "did you mean" not in finding.help


@pytest.mark.parametrize(("others", "severity"), [(4, "info"), (1, "warning")])
def test_friction_of_a_part_that_was_removed(others, severity):
    names = ["base", "arm", "tool", "mount"][:others]
    blocks = (ex.tag(f'gazebo reference="{n}"', "<mu1>1</mu1>") for n in (*names, "whisker"))
    assert severities(arm(MOUNT, *blocks), "unknown-reference") == [severity]


@pytest.mark.parametrize(("docker", "is_found"), [("", True), ("WORKDIR /home/nobody_here", False)])
def test_parameters_in_a_home_folder(docker, is_found, write, cli):
    path = "/home/nobody_here/ws/install/bot/share/bot/config/c.yaml"
    plugin = demo.control_plugin(f"<parameters>{path}</parameters>")
    write("bot/package.xml", "<package><name>bot</name></package>")
    write("bot/config/c.yaml", "{}")
    write("bot/Dockerfile", docker)
    write("bot/urdf/bot.urdf", demo.simulated(plugin).document)
    assert ("$(find bot)/config/c.yaml" in cli("check", ".").out) == is_found


def test_hardware_that_a_comment_switches_is_advice():
    example = arm(control.block_xml(control.SHOULDER), f"<!-- {SIMULATED} -->", MANAGER)
    assert severities(example, "control-pair") == ["info"]


def test_gazebo_classic_loads_a_block_of_any_type():
    example = changed(arm(CLASSIC_BLOCK, CLASSIC), 'type="system"', 'type="System"')
    assert only(run(example, distro="humble"), "control-attribute-invalid").severity == "info"


def test_an_untried_solver_setting_is_not_switched_on():
    finding = only(run(gazebo("arm", "<mindepth>0.1</mindepth>")), "gazebo-misspelt")
    assert finding.severity == "info" and not finding.fix


def test_a_reference_that_lacks_its_dollar():
    finding = only(run(gazebo("{side}_arm", "<mu1>1</mu1>")), "gazebo-unknown-reference")
    assert finding.help.endswith("write ${side}_arm")


@pytest.mark.parametrize(("inner", "severity"), [((), "info"), ((PARAMETERS,), "warning")])
def test_a_control_plugin_with_nothing_to_control(inner, severity):
    assert only(run(arm(demo.control_plugin(*inner))), "gazebo-control-pair").severity == severity


CLASSIC_LAUNCH = Usage((Path("sim.launch.py"),), frozenset({Program.GAZEBO_CLASSIC}))


@pytest.mark.parametrize(("topic", "severity"), [("front", "warning"), ("eye", "info")])
def test_an_ignored_camera_name_matters_if_a_node_expects_it(topic, severity):
    opening = 'plugin name="c" filename="libgazebo_ros_camera.so"'
    example = gazebo("arm", ex.tag(opening, "<cameraName>front</cameraName>"))
    files = {"package.xml": "<package><name>bot</name></package>", "see.py": f"'{topic}/image'"}
    result = run(replace(example, files=files), usage=CLASSIC_LAUNCH, distro="humble")
    assert only(result, "gazebo-plugin-ignored").severity == severity


def test_classic_loads_an_inertia_that_the_new_gazebo_rejects():
    example = rule_named("inertia-rounded").bad
    for program, harm in ((Program.GAZEBO_CLASSIC, Harm.TOLERATES), (Program.GAZEBO, Harm.REJECTS)):
        result = run(example, usage=replace(CLASSIC_LAUNCH, programs=frozenset({program})))
        assert only(result, "inertia-rounded").effects["gazebo"].harm is harm


def test_no_limit_as_sdf_writes_it():
    example = ex.limit('lower="-1" upper="1" effort="-1" velocity="3"')
    assert only(run(example, usage=CLASSIC_LAUNCH), "limit-negative").severity == "info"
    assert only(run(example), "limit-negative").severity == "warning"


def scanner(link, plugin="scan"):
    opening = f'plugin name="{plugin}" filename="libgazebo_ros_ray_sensor.so"'
    sensor = ex.tag('sensor name="s" type="ray"', ex.tag(opening, "<frame_name>arm</frame_name>"))
    return ex.tag(f'gazebo reference="{link}"', sensor)


def test_a_plugin_in_a_dropped_block_shares_no_name():
    assert not found(run(arm(scanner("gone"), scanner("arm"))), "gazebo-name-shared")
    assert found(run(arm(scanner("base"), scanner("arm"))), "gazebo-name-shared")


@pytest.mark.parametrize(
    ("dead", "live", "severity"),
    [
        (scanner("gone"), scanner("arm"), "info"),
        (scanner("gone", "rear"), scanner("arm"), "warning"),
        ('<gazebo reference="arm_link"><mu1>1</mu1></gazebo>', "<mu1>2</mu1>", "warning"),
        ('<gazebo reference="arm_link"><mu1>1</mu1></gazebo>', "<kp>2</kp>", "warning"),
    ],
)
def test_a_dead_block_with_a_working_twin(dead, live, severity):
    live = live if "<gazebo" in live else ex.tag('gazebo reference="arm"', live)
    assert only(run(arm(dead, live)), "gazebo-unknown-reference").severity == severity


@pytest.mark.parametrize(
    ("library", "settings", "count"),
    [
        ("diff_drive", "<publishOdom>true</publishOdom>", 1),
        ("diff_drive", "<publishOdom>false</publishOdom>", 0),
        ("diff_drive", "<odometryTopic>odom</odometryTopic>", 1),
        ("diff_drive", "<odometryTopic>odom</odometryTopic><publish_odom>1</publish_odom>", 0),
        ("planar_move", "<publishOdom>true</publishOdom>", 0),
    ],
)
def test_ros_1_names_that_leave_a_drive_without_odometry(library, settings, count):
    plugin = ex.tag(f'plugin name="d" filename="libgazebo_ros_{library}.so"', settings)
    result = run(gazebo("", plugin), usage=CLASSIC_LAUNCH, distro="humble")
    assert ["publish_odom" in f.help for f in found(result, "gazebo-plugin-ignored")] == [1] * count


def test_an_ignored_topic_is_advice_where_a_node_reads_the_default_one():
    opening = 'plugin name="tilt" filename="libgazebo_ros_imu_sensor.so"'
    example = gazebo("arm", ex.tag(opening, "<topicName>old</topicName>"))
    files = {"package.xml": "<package><name>bot</name></package>", "a.py": "'/tilt/out'  # old"}
    result = run(replace(example, files=files), usage=CLASSIC_LAUNCH, distro="humble")
    assert only(result, "gazebo-plugin-ignored").severity == "info"
