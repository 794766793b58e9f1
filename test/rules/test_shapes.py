"""Collisions against visuals, and links against the links that carry them."""

from dataclasses import replace

import mesh_samples
import numpy as np
import pytest
from rig import (
    ALONG_X,
    BOOM,
    BOOM_SHAPES,
    BOX,
    CENTRE,
    PLINTH_SHAPES,
    ROD,
    both,
    inertial,
    mesh,
    rig,
    shape,
    sole,
)
from support import found, only, run, serious

from urdf_tools.rules import examples as ex
from urdf_tools.rules.registry import all_rules
from urdf_tools.usage import Standing

ROD_MASS = inertial(moments=(0.00012, 0.00456, 0.00456))
FAT_ROD = '<cylinder radius="0.04" length="0.3"/>'
MISTAKES = {
    "no origin": ((BOX, CENTRE), (BOX, 'xyz="0 0 0"'), 'xyz="0.15 0 0.02"'),
    "sideways": ((BOX, CENTRE), (BOX, 'xyz="0.15 0.05 0.02"'), 'xyz="0.15 0 0.02"'),
    "unturned": ((ROD, ALONG_X), (ROD, CENTRE), "rpy"),
    "unturned beside a mesh": ((mesh("m"), CENTRE), (ROD, CENTRE), "rpy"),
    "diameter": ((ROD, ALONG_X), (FAT_ROD, ALONG_X), 'radius="0.02"'),
    "diameter beside a mesh": ((mesh("m"), CENTRE), (FAT_ROD, ALONG_X), 'radius="0.02"'),
    "half sizes": ((BOX, CENTRE), ('<box size="0.15 0.02 0.02"/>', CENTRE), "size"),
    "a lost zero": ((BOX, CENTRE), ('<box size="0.3 0.4 0.04"/>', CENTRE), "size"),
    "a zero more": ((BOX, CENTRE), ('<box size="0.03 0.04 0.04"/>', CENTRE), "size"),
    "another scale": ((mesh("m"), CENTRE), (mesh("m", 2), CENTRE), "scale"),
}


@pytest.mark.parametrize("tag", ["collision", "visual"])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_shape_that_the_inertial_disagrees_with_is_blamed(mistake, tag):
    right, wrong, advice = MISTAKES[mistake]
    other = "visual" if tag == "collision" else "collision"
    finding = sole(
        rig(shape(other, *right) + "\n" + shape(tag, *wrong), ROD_MASS), "collision-mismatch"
    )
    assert f"'boom': its {tag}" in finding.message and advice in finding.help
    assert wrong[0] in finding.excerpt or wrong[1] in finding.excerpt


@pytest.mark.parametrize(
    "collision",
    [
        shape("collision", '<box size="0.32 0.06 0.06"/>'),
        shape("collision", '<box size="0.2 0.03 0.03"/>', 'xyz="0.2 0 0.02"'),
        shape("collision", ROD, ALONG_X),
        shape("collision", '<cylinder radius="0.03" length="0.3"/>', ALONG_X),
        shape("collision", '<sphere radius="0.005"/>', 'xyz="0.3 0 0"'),
        shape("collision", '<sphere radius="0.02"/>', 'xyz="0.3 0 0.02"'),
    ],
    ids=["padded", "a part", "a cylinder", "a cylinder around it", "a contact point", "a foot"],
)
@pytest.mark.parametrize("visual", [BOX, mesh("m")], ids=["box", "mesh"])
def test_a_simplified_collision_passes(visual, collision):
    assert serious(run(rig(shape("visual", visual) + collision))) == []


def test_gltf_may_be_either_way_up():
    pytest.importorskip("trimesh")
    shapes = shape("visual", '<mesh filename="a.glb"/>', 'xyz="0 0 0.1"')
    shapes += shape("collision", '<box size="0.1 0.3 0.2"/>', 'xyz="0 0 0.1"')
    assert serious(run(rig(shapes, "", files={"a.glb": mesh_samples.glb()}))) == []


def test_a_link_without_collision_counts_those_welded_to_it():
    sole(rig(shape("visual", BOX)), "collision-missing")
    hull = ex.tag('link name="hull"', shape("collision", BOX)) + ex.joint_xml(
        "weld", "boom", "hull"
    )
    assert serious(run(rig(shape("visual", BOX), more=hull))) == []
    assert not found(
        run(rig(shape("visual", BOX), "", plinth=ex.tag("visual", ex.BOX))), "collision-missing"
    )


def test_a_gap_is_graded_by_its_width_its_joint_and_its_shapes():
    assert not found(run(rig(xyz="0 0 0.108")), "geometry-floating")
    assert only(run(rig(xyz="0 0 0.12")), "geometry-floating").severity == "info"
    assert only(run(rig(xyz="0 0 1.05")), "geometry-floating").severity == "info"
    meshes = rig(both(mesh("m")), "", xyz="0 0 1.05", plinth=both(mesh("m")))
    welded = meshes.document.replace("revolute", "fixed")
    assert only(run(replace(meshes, document=welded)), "geometry-floating").severity == "info"
    finding = sole(meshes, "geometry-floating")
    assert "1 m" in finding.message and finding.joint == "slew" and "1.05" in finding.excerpt


def test_shapes_that_left_their_joint_are_one_finding():
    tip = ex.tag('link name="tip"', inertial(), both(BOX))
    tip += ex.joint_xml("end", "boom", "tip", '<origin xyz="0.3 0 0"/>')
    finding = sole(rig(both(BOX, 'xyz="0.15 0 0.5"'), more=tip), "geometry-floating")
    assert "0.15 0 0.5" in finding.excerpt


def test_a_bracket_or_a_slide_spans_a_gap():
    post = ex.tag('link name="post"', both('<box size="0.02 0.02 0.3"/>', 'xyz="0 0 0.25"'))
    assert (
        serious(run(rig(xyz="0 0 0.4", more=post + ex.joint_xml("weld", "plinth", "post")))) == []
    )
    slide = rig(xyz="0 0 0.4").document.replace("revolute", "prismatic")
    assert not found(run(slide), "geometry-floating")


def lamps(*places):
    lamp = ex.tag("visual", '<geometry><box size="0.03 0.03 0.02"/></geometry>')
    return "".join(
        ex.tag(f'link name="lamp{index}"', lamp)
        + ex.joint_xml(f"mount{index}", "plinth", f"lamp{index}", f"<origin {place}/>")
        for index, place in enumerate(places)
    )


def test_a_copy_left_in_the_place_of_its_original():
    left, right = 'xyz="-0.08 0.08 0.11"', 'xyz="-0.08 -0.08 0.11"'
    assert "'lamp0'" in sole(rig(more=lamps(left, left)), "geometry-coincident", "lamp1").message
    assert serious(run(rig(more=lamps(left, right)))) == []
    assert serious(run(rig(more=lamps(left, f'{left} rpy="0 0 1"')))) == []


@pytest.mark.parametrize(("kind", "severity"), [("ray", "info"), ("camera", "warning")])
def test_a_collision_may_lie_below_its_lidar_s_rays(kind, severity):
    shapes = ex.tag("visual", ex.BOX), ex.tag("collision", '<origin xyz="0 0 -0.3"/>', ex.BOX)
    sensor = ex.tag('gazebo reference="a"', f'<sensor name="s" type="{kind}"/>')
    result = run(ex.robot(ex.tag('link name="a"', *shapes), sensor))
    assert only(result, "collision-mismatch").severity == severity


def test_a_collision_that_nothing_reads_is_advice():
    model = all_rules()["collision-mismatch"].bad
    result = run(model, standing=frozenset({Standing.UNSIMULATED}))
    assert only(result, "collision-mismatch").severity == "info"


def test_a_centre_of_mass_beside_a_base_that_never_moves():
    base = inertial(4, (0.0167, 0.0167, 0.0267), 'xyz="0 0 0.2"') + PLINTH_SHAPES
    bolt = '<link name="world"/>' + ex.joint_xml("bolt", "world", "plinth")
    finding = only(run(rig(plinth=base, more=bolt)), "mass-centre-outside")
    assert finding.severity == "info" and finding.help.startswith("check which is wrong")


def test_a_few_large_stray_triangles_do_not_decide_the_units():
    part = mesh_samples.TRIANGLES / mesh_samples.SIDES * BOOM
    triangles = np.concatenate([part] * 60 + [part * 2 + 11])
    shapes = shape("visual", mesh("stray")) + shape("collision", BOX)
    files = {"stray.stl": mesh_samples.binary_stl(triangles)}
    assert not found(run(rig(shapes, files=files)), "mesh-units")


def test_a_far_centre_of_mass_that_moves_nothing():
    base = inertial(4, (0.0167, 0.0167, 0.0267), 'xyz="0 0 0.9"') + PLINTH_SHAPES
    bolt = '<link name="world"/>' + ex.joint_xml("bolt", "world", "plinth")
    assert only(run(rig(plinth=base, more=bolt)), "mass-centre-outside").severity == "info"
    for kilograms, severity in ((0.005, "info"), (0.1, "warning")):
        pad = ex.tag('link name="pad"', inertial(kilograms, origin='xyz="0 0 0.9"'), BOOM_SHAPES)
        result = run(rig(more=pad + ex.joint_xml("weld", "plinth", "pad")))
        assert only(result, "mass-centre-outside").severity == severity


@pytest.mark.parametrize(("solid", "severity"), [(1, "warning"), (2, "info")])
def test_a_bar_of_a_linkage_without_collision(solid, severity):
    parts = ex.AXIS, ex.LIMIT, '<mimic joint="slew"/>'
    bars = (
        ex.tag(f'link name="bar{i}"', BOOM_SHAPES if i else shape("visual", BOX))
        + ex.joint_xml(f"pin{i}", "plinth", f"bar{i}", *parts, kind="revolute")
        for i in range(solid + 1)
    )
    assert only(run(rig(more="".join(bars))), "collision-missing").severity == severity


def test_an_inertial_without_an_origin_does_not_blame_the_visual():
    shapes = shape("visual", BOX, 'xyz="0 0 0.1"') + shape("collision", BOX, 'xyz="0 0 0"')
    weight = ex.tag("inertial", ex.MASS, ex.inertia())
    assert "its collision lies" in only(run(rig(shapes, weight)), "collision-mismatch").message
