"""Masses, centres and inertias, held against shapes and against each other."""

import mesh_samples
import pytest
from rig import ALONG_X, CENTRE, MOMENTS, PLINTH_SHAPES, ROD, both, inertial, mesh, rig, shape, sole
from support import found, only, run, serious

from urdf_tools.analysis.mechanics.twins import right_name
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import hinge, weighing
from urdf_tools.usage import Standing

SHAPES = pytest.mark.parametrize(
    "shapes", [both('<box size="0.3 0.04 0.04"/>'), both(mesh("m"))], ids=["box", "mesh"]
)


def times(factor):
    return [f"{moment * factor:.6g}" for moment in MOMENTS]


@SHAPES
@pytest.mark.parametrize(
    ("xyz", "advice"),
    [
        ("150 0 20", 'in millimetres: write xyz="0.15 0 0.02"'),
        ("0.15 0 0.125", "in the frame of 'plinth': write xyz=\"0.15 0 0.02\""),
        ("-0.15 0 0.02", 'its shape is at xyz="0.15 0 0.02"'),
    ],
)
def test_a_centre_outside_says_where_it_belongs(shapes, xyz, advice):
    finding = sole(rig(shapes, inertial(origin=f'xyz="{xyz}"')), "mass-centre-outside")
    assert advice in finding.help and xyz in finding.excerpt


def test_a_centre_on_the_edge_or_in_a_welded_cover_passes():
    assert serious(run(rig(mass=inertial(origin='xyz="0 0 0.02"')))) == []
    cover = ex.tag('link name="cover"', both('<box size="0.3 0.04 0.04"/>'))
    weld = ex.joint_xml("weld", "boom", "cover", '<origin xyz="0.3 0 0"/>')
    assert serious(run(rig(mass=inertial(origin='xyz="0.4 0 0.02"'), more=cover + weld))) == []


def test_contact_spheres_and_markers_say_nothing_about_mass():
    for shapes in (
        shape("collision", '<sphere radius="0.02"/>', ""),
        both('<box size="0.01 0.01 0.01"/>', ""),
    ):
        assert serious(run(rig(shapes))) == []


@SHAPES
@pytest.mark.parametrize(
    ("factor", "unit"), [(1e9, "g mm^2"), (1e6, "kg mm^2"), (1e4, "kg cm^2"), (10, "exponents")]
)
def test_an_inertia_in_another_unit(shapes, factor, unit):
    assert unit in sole(rig(shapes, inertial(moments=times(factor))), "inertia-too-large").help


def test_an_inertia_about_the_joint_and_not_the_centre():
    sole(rig(mass=inertial(moments=(0.0004, 0.01832, 0.01808))), "inertia-too-large")


def test_a_dumbbell_and_a_heavy_hub_pass():
    for factor in 2.8, 0.15:
        assert serious(run(rig(mass=inertial(moments=times(factor))))) == []


@SHAPES
@pytest.mark.parametrize(
    "moments", [times(1e-6), times(1e-3), times(0.1), (1.6e-5, 0.00458, 0.00458)]
)
def test_an_inertia_that_is_too_small(shapes, moments):
    finding = sole(rig(shapes, inertial(moments=moments)), "inertia-too-small")
    assert 'ixx="0.00016" iyy="0.00458"' in finding.help


def test_an_open_mesh_says_that_its_hull_stood_in():
    tube = mesh_samples.binary_stl(mesh_samples.TRIANGLES[4:] * (3, 0.2, 0.04 / 0.3))
    example = rig(both(mesh("tube")), inertial(moments=times(1e-3)), files={"tube.stl": tube})
    assert "convex hull" in sole(example, "inertia-too-small").help


def test_an_inertia_that_was_not_turned_with_its_shape():
    upright = (0.00456, 0.00456, 0.00012)
    finding = sole(rig(both(ROD, ALONG_X), inertial(moments=upright)), "inertia-axes-swapped")
    assert finding.help == 'write ixx="0.00012" iyy="0.00456" izz="0.00456"'
    assert serious(run(rig(both(ROD, ALONG_X), inertial(moments=upright, origin=ALONG_X)))) == []
    sole(rig(both(mesh("m")), inertial(moments=upright)), "inertia-axes-swapped")


def test_a_wheel_whose_inertia_was_not_turned():
    wheel = both(
        '<cylinder radius="0.05" length="0.02"/>', 'xyz="0 0 0.045" rpy="1.5707963268 0 0"'
    )
    mass = inertial(0.3, (0.0001975, 0.0001975, 0.000375), 'xyz="0 0 0.045"')
    assert "y and z" in sole(rig(wheel, mass), "inertia-axes-swapped").message


def test_a_placeholder_is_one_finding():
    sole(rig(mass=inertial(moments=(1, 1, 1))), "inertia-placeholder")


@SHAPES
@pytest.mark.parametrize("mass", [inertial(600), inertial(600, times(1000)), inertial(0.0006)])
def test_an_impossible_density_is_one_finding(shapes, mass):
    assert "<mass" in sole(rig(shapes, mass), "mass-density").excerpt


def test_a_robot_in_grams_is_one_finding():
    plinth = inertial(4000, (16.67, 16.67, 26.67), 'xyz="0 0 0.05"') + PLINTH_SHAPES
    assert "'boom'" in sole(rig(mass=inertial(600), plinth=plinth), "mass-grams", "plinth").message


def test_without_shapes_only_gross_mistakes_are_found():
    assert serious(run(rig("", inertial(moments=times(10))))) == []
    sole(rig("", inertial(moments=times(1e6))), "inertia-too-large")
    sole(rig("", inertial(origin='xyz="150 0 20"')), "mass-centre-outside")


def test_a_light_link_between_two_heavy_ones_is_one_finding():
    joints = (
        ex.joint_xml(f"to_{b}", a, b, ex.AXIS, ex.LIMIT, kind="revolute") for a, b in ("ab", "bc")
    )
    example = ex.robot(weighing("a", 5), weighing("b", 0.001), weighing("c", 3), *joints)
    assert "5,000 times lighter" in sole(example, "mass-ratio", "b").message
    assert serious(run(example, thresholds={"mass-ratio": {"most_ratio": 1e4}})) == []


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("left_arm", "right_arm"),
        ("armLeft", "armRight"),
        ("l_hip", "r_hip"),
        ("cleft", None),
        ("LShoulder", "RShoulder"),
        ("FL_calf", "FR_calf"),
        ("LH_HAA", "RH_HAA"),
        ("Link", None),
        ("Link1_L", "Link1_R"),
        ("r_hand_l_finger", "r_hand_r_finger"),
        ("l_hand_r_finger", None),
    ],
)
def test_twins_are_paired_by_name(left, right):
    assert right_name(left) == right


def legs(masses=(0.6, 0.6), limits=((-1, 1), (-1, 1)), axes=("1 0 0", "1 0 0"), efforts=(20, 20)):
    parts = [weighing("hip", 2)]
    for side, y, mass, (lower, upper), axis, effort in zip(
        ("left", "right"), (0.1, -0.1), masses, limits, axes, efforts, strict=True
    ):
        limit = f'<limit lower="{lower}" upper="{upper}" effort="{effort}" velocity="3"/>'
        place = f'<origin xyz="0 {y} 0"/><axis xyz="{axis}"/>'
        parts += [
            ex.tag(f'link name="{side}_leg"', inertial(mass), shape("visual", mesh("m"), CENTRE)),
            ex.joint_xml(f"{side}_roll", "hip", f"{side}_leg", place, limit, kind="revolute"),
        ]
    return ex.robot(*parts, files=rig().files)


def test_the_twin_whose_inertia_disagrees_with_its_mass_is_blamed():
    assert serious(run(legs())) == []
    assert "'left_leg'" in sole(legs((0.6, 1.6)), "mass-twins", "right_leg").message
    sole(legs((6, 0.6)), "mass-twins", "left_leg")
    sole(legs((0.06, 0.6)), "mass-twins", "left_leg")
    assert only(run(legs((0.6, 0.66))), "mass-twins").severity == "info"


@pytest.mark.parametrize(
    ("axes", "right"),
    [
        (("1 0 0", "1 0 0"), (-2, 0.5)),
        (("1 0 0", "-1 0 0"), (-0.5, 2)),
        (("0 1 0", "0 1 0"), (-0.5, 2)),
    ],
)
def test_twin_ranges_mirror_as_their_axes_say(axes, right):
    assert serious(run(legs(limits=((-0.5, 2), right), axes=axes))) == []
    finding = sole(legs(limits=((-0.5, 2), (-right[1], -right[0])), axes=axes), "limit-twins", None)
    assert f'lower="{right[0]}" upper="{right[1]}"' in finding.help


def test_the_weaker_twin_is_blamed():
    assert sole(legs(efforts=(12, 20)), "limit-twins", None).joint == "left_roll"


def test_two_copies_of_one_arm_are_not_mirror_images():
    limit, parts = (
        '<limit lower="-0.5" upper="2" effort="9" velocity="3"/>',
        [ex.links_xml("torso")],
    )
    for side, y in ("left", 0.3), ("right", -0.3):
        chain = ["torso", *(f"{side}_{n}" for n in range(3))]
        for n in range(3):
            origin = f'<origin xyz="0 {0 if n else y} 0.2"/>'
            joint = ex.joint_xml(
                f"{side}_axis_{n}", *chain[n : n + 2], origin, ex.AXIS, limit, kind="revolute"
            )
            parts += [ex.links_xml(chain[n + 1]), joint]
    assert serious(run(ex.robot(*parts))) == []


def test_a_shapes_own_inertia_left_at_the_joint():
    finding = sole(rig(mass=inertial(origin='xyz="0 0 0"')), "mass-centre-unset")
    assert CENTRE in finding.help


def test_a_centre_that_was_chosen_is_not_called_unset():
    assert serious(run(rig(mass=inertial(origin='xyz="0.01 0 0.02"')))) == []
    assert serious(run(rig(mass=inertial(moments=times(0.8), origin='xyz="0 0 0"')))) == []


@pytest.mark.parametrize(("kind", "severity"), [("prismatic", "info"), ("revolute", "warning")])
def test_a_placeholder_that_only_slides_on_a_larger_link_is_advice(kind, severity):
    finger = ex.tag(
        'link name="finger"',
        inertial(0.05, ["1e-4"] * 3, ""),
        both('<box size="0.06 0.02 0.01"/>', ""),
    )
    joint = ex.joint_xml("grip", "boom", "finger", ex.AXIS, ex.LIMIT, kind=kind)
    assert only(run(rig(more=finger + joint)), "inertia-placeholder").severity == severity


def test_twins_that_are_welded_to_a_heavy_body_get_advice():
    parts = weighing("base", 100), weighing("left_pod", 2), weighing("right_pod", 1)
    welds = (ex.joint_xml(f"{s}_weld", "base", f"{s}_pod") for s in ("left", "right"))
    assert only(run(ex.robot(*parts, *welds)), "mass-twins").severity == "info"


def test_twin_ranges_that_mirror_a_whole_turn_apart():
    behind = (1.57, 4.71)
    assert not found(run(legs(limits=(behind, behind), axes=("1 0 0",) * 2)), "limit-twins")


def test_a_dummy_link_that_carries_nothing_is_advice():
    arm = weighing("base", 2) + weighing("tip", 0.0001) + hinge("grip", "base", "tip", "0 0 0.1")
    assert only(run(ex.robot(arm)), "mass-ratio").severity == "info"


def test_a_jointless_prop_may_have_any_weight():
    parts = both('<box size="0.02 0.02 0.02"/>'), inertial(50, (1, 1, 1), "")
    prop = ex.robot(ex.tag('link name="cube"', *parts))
    weights = {"mass-density", "inertia-placeholder"}
    assert weights & set(serious(run(prop)))
    assert not weights & set(serious(run(prop, standing=frozenset({Standing.UNLAUNCHED}))))
