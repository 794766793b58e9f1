import re
from dataclasses import replace

import carts
import pytest
from support import found, only, run, serious

from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.mobile.commands import wheel_commands
from urdf_tools.analysis.mobile.stance import stance
from urdf_tools.model.control import MOCK_HARDWARE
from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.drive import missing
from urdf_tools.rules.registry import all_rules

CART, BARE = demo.cart(), demo.cart(plugin="")
SIDES = {"left_wheel_names": "[left_axle]", "right_wheel_names": "[right_axle]"}
REVERSED = ("0 1 0", "0 -1 0")
SWAPPED = (">left_axle<", ">x<"), (">right_axle<", ">left_axle<"), (">x<", ">right_axle<")
GAZEBO, CONTROL = "gazebo-drive-mismatch", "control-drive-mismatch"


def diff_drive(example=BARE, **parameters):
    return carts.controlled(example, "diff_drive_controller", **SIDES, **parameters)


def classic(**settings):
    sides = {"left_joint": "left_axle", "right_joint": "right_axle", "wheel_separation": 0.4}
    drive = carts.plugin("libgazebo_ros_diff_drive.so", **sides, **settings)
    return demo.cart(plugin=drive, footprint=demo.footprint())


def omni(order="abc", axis=(0, 1, 0)):
    wheels = f"[{', '.join(f'to_{name}_wheel' for name in order)}]"
    return carts.controlled(
        carts.omni(axis),
        "omni_wheel_drive_controller",
        wheel_names=wheels,
        robot_radius=0.25,
        wheel_radius=0.05,
    )


def ackermann(traction="[br_axle, bl_axle]", steering="[to_fr_knuckle, to_fl_knuckle]"):
    return carts.controlled(
        carts.car(),
        "ackermann_steering_controller",
        traction_joints_names=traction,
        steering_joints_names=steering,
        wheelbase=0.2,
    )


@pytest.mark.parametrize(
    ("kind", "driven", "bare"),
    [
        ("differential", CART, BARE),
        ("ackermann", ackermann(), carts.car()),
        ("mecanum", carts.mecanum(), carts.edited(carts.mecanum(), ("mecanum-drive", "other"))),
        ("omni", omni(), carts.omni()),
    ],
)
def test_a_stock_drive_commands_what_the_geometry_asks_for(kind, driven, bare, tmp_path):
    twist = 0.3, 0.1 * (kind in ("mecanum", "omni")), 0.5
    commands = []
    for example in (driven, bare):
        subject = carts.subject_of(example, tmp_path)
        base = wheeled_base(subject)
        assert (base.kind, base.drive is None) == (kind, example is bare)
        commands.append(wheel_commands(subject, base, *twist))
    stock, ideal = commands
    assert stock.speeds == pytest.approx({n: ideal.speeds[n] for n in stock.speeds}, rel=1e-3)
    assert stock.angles == pytest.approx(ideal.angles)
    assert not [
        f for f in run(driven).findings if f.rule.startswith(("drive", "stand", GAZEBO, CONTROL))
    ]


def test_the_weight_is_shared_by_the_lever_rule(tmp_path):
    rest = stance(carts.subject_of(CART, tmp_path))
    loads = {part.link: part.load for part in rest.contacts}
    tail = (2 * 0.05 + 0.05 * 0.15) / 2.45 / 0.15
    assert loads == pytest.approx(
        {"caster": tail, "left_wheel": (1 - tail) / 2, "right_wheel": (1 - tail) / 2}, abs=0.02
    )


ALONG_Y = carts.edited(CART, ("0 0.2 0", "-0.2 0 0"), ("0 -0.2 0", "0.2 0 0"), ("0 1 0", "-1 0 0"))
FAULTS = [
    (demo.cart(plugin=demo.plugin("<tf_topic>/tf</tf_topic>")), "frame-odometry", "model's name"),
    (
        demo.cart(left=demo.PARTS["left"].replace('continuous">', 'revolute">' + ex.LIMIT)),
        GAZEBO,
        "stops at 1.5",
    ),
    (carts.edited(CART, REVERSED), GAZEBO, "drives backwards"),
    (demo.cart(left=demo.axle("left", "0 0.2 0", "0 -1 0")), GAZEBO, "joint 'left_axle'"),
    (demo.cart(right=demo.axle("right", "0 -0.2 0", "0 -1 0")), GAZEBO, "joint 'right_axle'"),
    (carts.edited(CART, *SWAPPED), GAZEBO, "uses 'right_axle' as a left wheel"),
    (carts.edited(CART, *SWAPPED, REVERSED), GAZEBO, "front is along -x"),
    (ALONG_Y, GAZEBO, "front is along +y"),
    (carts.edited(CART, ("wheel_radius", "wheel_diameter")), GAZEBO, "uses 0.2 m"),
    (classic(wheel_diameter=0.05), GAZEBO, "is 0.1 m"),
    (carts.mecanum(front_left="bl", back_left="fl"), GAZEBO, "front and rear"),
    (diff_drive(carts.edited(BARE, REVERSED)), CONTROL, "drives backwards"),
    (ackermann(traction="[bl_axle, br_axle]"), CONTROL, "turns the wrong way"),
    (ackermann(steering="[to_fl_knuckle, to_fr_knuckle]"), CONTROL, "steering joints swapped"),
    (omni("acb"), CONTROL, "expects 'to_c_wheel'"),
    (omni(axis=(0, -1, 0)), CONTROL, "reversed"),
    (carts.four_wheeler(axes={"br": "0 -1 0"}), "drive-wheel-reversed", "joint 'br_axle'"),
    (demo.cart(mount=demo.mount(-0.015)), "stand-unsupported", "0.015 m above"),
    (demo.cart(mount=demo.mount(-0.04)), "stand-unsupported", "0.01 m below"),
    (demo.cart(caster="", mount="", friction=""), "stand-unsupported", "centre of mass"),
    (demo.cart(chassis=demo.chassis(height=0.1)), "stand-wheel-lifted", "scrapes"),
    (demo.cart(left=demo.axle("left", "0 0.2 0.01")), "stand-wheel-lifted", "0.01 m above"),
    (
        demo.cart(world='<link name="world"/>' + ex.joint_xml("bolt", "world", "base_link")),
        "stand-unanchored",
        "cannot move",
    ),
    (diff_drive(demo.cart(plugin="", footprint=demo.footprint())), "frame-odometry", "by default"),
    (classic(robot_base_frame="base_link", publish_odom_tf="true"), "frame-odometry", "two trees"),
]


@pytest.mark.parametrize(("example", "rule", "words"), FAULTS)
def test_a_fault_is_one_warning(example, rule, words):
    finding = only(run(example), rule)
    assert finding.severity == "warning" and words in finding.message


@pytest.mark.parametrize(
    "example",
    [
        demo.cart(left=demo.axle("left", "0 0.2 0", "0 0 1")),
        demo.cart(left=demo.axle("left", "0 0.2 0.02")),
        demo.cart(caster=demo.caster("visual"), friction=""),
        demo.cart(chassis=demo.chassis(height=0.12), footprint=demo.footprint()),
    ],
)
def test_one_cause_gives_one_finding(example):
    assert len(serious(run(example))) == 1


@pytest.mark.parametrize(
    ("example", "rule"),
    [
        (diff_drive(carts.edited(BARE, REVERSED), hardware=MOCK_HARDWARE[0]), CONTROL),
        (diff_drive(carts.edited(BARE, REVERSED), wheel_radius=-0.05), CONTROL),
        (
            diff_drive(demo.cart(plugin="", footprint=demo.footprint()), enable_odom_tf="false"),
            "frame-odometry",
        ),
        (classic(robot_base_frame="base_link"), "frame-odometry"),
        # ROS 2's plugin ignores the tag of ROS 1, and its default is the root.
        (
            demo.cart(
                footprint=demo.footprint(),
                plugin=carts.plugin(
                    "libgazebo_ros_planar_move.so",
                    publish_odom_tf="true",
                    robotBaseFrame="base_link",
                ),
            ),
            "frame-odometry",
        ),
        (demo.cart(plugin="", caster="", mount="", friction=""), "stand-unsupported"),
        (demo.cart(chassis=demo.chassis("0.001 0 0")), "stand-unsupported"),
        (demo.cart(friction=""), "drive-traction"),
    ],
)
def test_what_may_be_meant_is_no_warning(example, rule):
    assert rule not in serious(run(example))


def test_a_skid_steered_robot_may_state_a_wider_separation():
    sides = {"left_wheel_names": "[fl_axle, bl_axle]", "right_wheel_names": "[fr_axle, br_axle]"}
    wider, narrower = (
        carts.controlled(carts.four_wheeler(), "diff_drive_controller", **sides, wheel_separation=s)
        for s in (0.7, 0.2)
    )
    assert not found(run(wider), CONTROL) and found(run(narrower), CONTROL)


@pytest.mark.parametrize("value", ["0", "-1", "1e308", "1e11", "1e-300", "nan", ""])
def test_no_number_crashes_a_rule(value):
    text = demo.cart(footprint=demo.footprint()).document
    for match in list(re.finditer(r'(?<=[" >])-?\d[\d.]*(?=[" <])', text))[::3]:
        assert not run(text[: match.start()] + value + text[match.end() :]).crashes


def test_a_trailers_wheels_are_no_part_of_the_wheelbase():
    trailer = demo.wheel("trailer") + demo.axle("trailer", "-1 0 0")
    example = carts.edited(ackermann(), ("</robot>", f"{trailer}</robot>"))
    assert not [f for f in run(example).findings if "wheelbase" in f.message]


def test_a_rotated_base_may_need_its_axes_reversed_too():
    assert "reverse" not in only(run(ALONG_Y), GAZEBO).help
    assert "reverse" in only(run(carts.edited(ALONG_Y, ('"-1 0 0"', '"1 0 0"'))), GAZEBO).help


def test_a_real_drive_is_not_given_the_models_value():
    example = diff_drive(wheel_separation=0.6, wheel_radius=0.05)
    example = carts.edited(example, ("gz_ros2_control/GazeboSimSystem", "acme/Base"))
    assert only(run(example), CONTROL).help.startswith("measure the real robot")


def test_two_wheels_and_an_imu_may_balance():
    imu = '<gazebo reference="base_link"><sensor name="imu" type="imu"/></gazebo>'
    (finding,) = found(run(demo.cart(caster="", mount="", friction=imu)), "stand-unsupported")
    assert finding.severity == "info" and "balance" in finding.help


def test_a_drive_plugin_is_named_only_for_two_wheels():
    two = missing.check.bad
    assert "diff-drive" in found(run(two), "drive-missing")[0].help
    four = replace(two, document=carts.four_wheeler().document)
    assert "diff-drive" not in found(run(four), "drive-missing")[0].help


def test_an_arm_under_fixed_rotors_flies():
    rotor = '<link name="blade"/>' + ex.joint_xml("rotor_1", "base", "blade") + "</robot>"
    loose = all_rules()["stand-unanchored"].bad.document
    assert not found(run(loose.replace("</robot>", rotor)), "stand-unanchored")


def test_a_reversed_wheel_that_nothing_commands():
    model = carts.four_wheeler(axes={"br": "0 -1 0"})
    motor = ex.tag('transmission name="t"', '<joint name="fr_axle"/>') + "</robot>"
    document = model.document.replace("</robot>", motor)
    assert only(run(document), "drive-wheel-reversed").severity == "info"
