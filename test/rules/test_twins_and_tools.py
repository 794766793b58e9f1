import carts
import machines as m
import pytest
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.registry import rule_named


def biped(knee=(0, -0.03, -0.3), axis=(0, 1, 0), centre=(0, -0.05, -0.1)):
    """The arguments are the right side's."""
    parts = [m.link("pelvis", m.mass(5))]
    for side, y in (("left", 1), ("right", -1)):
        own = (knee, axis, centre) if y < 0 else ((0, 0.03, -0.3), (0, 1, 0), (0, 0.05, -0.1))
        thigh, shin, foot = (f"{side}_{part}" for part in ("thigh", "shin", "foot"))
        parts += [
            m.link(thigh, m.mass(1, own[2])),
            m.link(shin, m.mass(1)),
            m.link(foot, m.mass(1)),
        ]
        parts += [
            m.joint("pelvis", thigh, at=(0, 0.1 * y, 0)),
            m.joint(thigh, shin, at=own[0], axis=own[1]),
            m.joint(shin, foot, at=(0, 0.02 * y, -0.3)),
        ]
    return m.robot(*parts)


@pytest.mark.parametrize(
    ("change", "rule", "advice"),
    [
        ({"knee": (0, 0.03, -0.3)}, "joint-twins", 'xyz="0 -0.03 -0.3"'),
        ({"axis": (1, 0, 0)}, "joint-twins", "along 0 -1 0"),
        ({"centre": (0, 0.05, -0.1)}, "mass-centre-twins", 'xyz="0 -0.05 -0.1"'),
    ],
)
def test_the_mirror_image_is_offered(change, rule, advice):
    assert advice in only(run(biped(**change)), rule).help
    assert not found(run(biped()), rule)


def test_two_copies_of_one_arm_need_not_mirror():
    parts = [m.link("torso")]
    for side, y in (("left", 0.3), ("right", -0.3)):
        parts += [m.link(f"{side}_{i}", m.mass(1, (0, 0.05, 0))) for i in range(3)]
        parts.append(m.joint("torso", f"{side}_0", at=(0, y, 0)))
        parts += [m.joint(f"{side}_{i}", f"{side}_{i + 1}", at=(0, 0.1, 0.3)) for i in range(2)]
    result = run(m.robot(*parts))
    assert not found(result, "joint-twins") + found(result, "mass-centre-twins")


@pytest.mark.parametrize(("middle", "is_fault"), [(0.1, False), (0, True)])
def test_twins_are_measured_from_the_middle_of_their_parent(middle, is_fault):
    head = m.link("head", m.cube(0.3, (0, middle, 0)))
    eyes = (
        m.link(f"{s}_eye") + m.joint("head", f"{s}_eye", at=(0, y, 0))
        for s, y in (("left", 0.15), ("right", 0.05))
    )
    assert bool(found(run(m.robot(head, *eyes)), "joint-twins")) == is_fault


def test_a_flange_that_only_repeats_tool0_is_noted():
    example = carts.edited(rule_named("frame-tool-axes").bad, ("0 -1.570796 0", "0 0 0"))
    assert only(run(example), "frame-tool-axes").severity == "info"


def test_the_axis_offered_for_a_wheel_rolls_it_forward():
    upside_down = demo.axle("left", '0 0.2 0" rpy="3.141593 0 0', "0 0 1")
    assert '"0 -1 0"' in only(run(demo.cart(left=upside_down)), "joint-wheel-axis").help


def test_a_mesh_wheel_has_an_axis_too():
    faceted = rule_named("drive-wheel-faceted").bad
    assert not found(run(faceted), "joint-wheel-axis")
    example = carts.edited(faceted, ('<axis xyz="0 1 0"/>', ex.AXIS))
    assert len(found(run(example), "joint-wheel-axis")) == 2


def test_an_origin_that_no_typo_explains_gets_no_value():
    finding = only(run(biped(knee=(0.04, -0.05, -0.3))), "joint-twins")
    assert finding.severity == "info" and "xyz=" not in finding.help


def test_fingers_whose_frames_are_turned_half_round_share_a_range():
    def finger(side, x, yaw):
        origin = f'<origin xyz="{x} 0 0" rpy="0 0 {yaw}"/><axis xyz="1 0 0"/>'
        limit = '<limit lower="0" upper="0.03" effort="5" velocity="1"/>'
        return ex.joint_xml(f"{side}_slide", "palm", side, origin, limit, kind="prismatic")

    fingers = finger("left", -0.02, -1.5708), finger("right", 0.02, 1.5708)
    assert not found(run(ex.robot(ex.links_xml("palm", "left", "right"), *fingers)), "limit-twins")
