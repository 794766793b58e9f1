"""Lengths in the wrong unit: meshes, primitives, origins and whole robots."""

import mesh_samples
import pytest
from rig import BOX, PLINTH_MASS, both, inertial, mesh, rig, shape, sole
from support import found, run, serious

from urdf_tools.rules import examples as ex

WITNESSES = {
    "everything": lambda geometry: rig(shape("visual", geometry) + shape("collision", BOX)),
    "inertia": lambda geometry: rig(both(geometry)),
    "visual": lambda geometry: rig(shape("visual", BOX) + shape("collision", geometry), ""),
    "placeholder": lambda geometry: rig(both(geometry), inertial(0.01, (1e-4, 1e-4, 1e-4))),
    "parent": lambda geometry: rig(both(geometry), ""),
}
SCALES = {"mm": 0.001, "cm": 0.01, "inch": 0.0254, "m": 1}


@pytest.mark.parametrize("witness", WITNESSES)
@pytest.mark.parametrize("unit", ["mm", "cm", "inch"])
def test_a_lost_scale_is_found_with_the_scale_to_write(unit, witness):
    scale = SCALES[unit]
    finding = sole(WITNESSES[witness](mesh(unit)), "mesh-units")
    assert f"{unit}.stl" in finding.excerpt
    # A part of 12 m may be real, unless its own link says otherwise.
    is_vouched = witness not in ("parent", "placeholder")
    assert finding.fix == ("unsafe" if is_vouched or unit != "inch" else None)
    if unit == "mm" or witness not in ("parent", "placeholder"):
        assert f'scale="{scale} {scale} {scale}"' in finding.help
    assert serious(run(WITNESSES[witness](mesh(unit, scale)))) == []


@pytest.mark.parametrize(
    ("unit", "written"),
    [("m", 0.001), ("m", 0.01), ("m", 0.0254), ("m", 1000), ("mm", 0.01), ("mm", 0.0254),
     ("mm", 1e-6), ("mm", 0.0001), ("cm", 0.001), ("inch", 0.001)],
)  # fmt: skip
def test_a_wrong_scale(unit, written):
    assert f'scale="{SCALES[unit]} ' in sole(rig(both(mesh(unit, written))), "mesh-units").help


def test_a_scale_on_the_visual_alone_is_blamed_on_the_collision():
    shapes = shape("visual", mesh("mm", 0.001)) + shape("collision", mesh("mm"))
    for example in rig(shapes), rig(shapes, ""):
        finding = sole(example, "mesh-units")
        assert "scale" not in finding.excerpt and "<collision>" in finding.help


def test_one_axis_of_a_scale_and_a_mirror():
    finding = sole(rig(both('<mesh filename="mm.stl" scale="1 -0.001 0.001"/>')), "mesh-units")
    assert 'scale="0.001 -0.001 0.001"' in finding.help


def test_a_collada_file_that_states_its_unit_needs_no_scale():
    vertices = mesh_samples.VERTICES / mesh_samples.SIDES * (300, 40, 40)
    files = {"a.dae": mesh_samples.dae(asset='<unit meter="0.001"/>', vertices=vertices)}
    assert serious(run(rig(both('<mesh filename="a.dae"/>'), files=files))) == []
    twice = rig(both('<mesh filename="a.dae" scale="0.001 0.001 0.001"/>'), files=files)
    assert 'scale="1 1 1"' in sole(twice, "mesh-units").help


def test_meshes_in_millimetres_do_not_vouch_for_each_other():
    result = run(rig(both(mesh("mm")), "", plinth=both(mesh("mm"))))
    assert [f.link for f in found(result, "mesh-units")] == ["plinth", "boom"]
    assert set(serious(result)) == {"mesh-units"}


@pytest.mark.parametrize(
    ("geometry", "mended"),
    [
        ('<box size="300 40 40"/>', 'size="0.3 0.04 0.04"'),
        ('<box size="30 4 4"/>', 'size="0.3 0.04 0.04"'),
        ('<cylinder radius="20" length="0.3"/>', 'write radius="0.02"'),
    ],
)
def test_a_primitive_in_another_unit(geometry, mended):
    assert sole(rig(both(geometry)), "geometry-units").help.endswith(mended)


def test_large_and_small_parts_that_are_meant_pass():
    screw = shape("visual", mesh("m", 0.02))
    assert serious(run(rig(both(BOX) + screw))) == []
    crane = inertial(300, (4.5, 902, 902), 'xyz="3 0 0.15"')
    example = rig(both('<box size="6 0.3 0.3"/>', 'xyz="3 0 0.15"'), crane)
    assert serious(run(example)) == []
    floor = ex.tag('link name="floor"', both('<box size="40 40 0.1"/>', 'xyz="0 0 -0.05"'))
    stand = ex.joint_xml("stand", "floor", "plinth", '<origin xyz="15 12 0"/>')
    assert serious(run(rig(more=floor + stand))) == []


@pytest.mark.parametrize(
    ("xyz", "mended"),
    [("0 0 105", "0 0 0.105"), ("0.02 0 105", "0.02 0 0.105"), ("0 0 10.5", "0 0 0.105")],
)
def test_one_joint_origin_in_another_unit(xyz, mended):
    finding = sole(rig(xyz=xyz), "frame-units")
    assert (finding.joint, finding.help) == ("slew", f'write xyz="{mended}"')


def test_an_origin_in_millimetres_with_no_shapes_at_all():
    offsets = {"b": "0 0 0.3", "c": "0 0 250", "d": "0.2 0 0"}
    joints = (
        ex.joint_xml(f"to_{b}", a, b, f'<origin xyz="{offsets[b]}"/>')
        for a, b in ("ab", "bc", "cd")
    )
    assert sole(ex.robot(ex.links_xml(*"abcd"), *joints), "frame-units", "c").joint == "to_c"


def test_the_origins_of_a_links_shapes_in_millimetres_are_one_finding():
    assert sole(rig(both(BOX, 'xyz="150 0 20"')), "frame-units").help == 'write xyz="0.15 0 0.02"'


@pytest.mark.parametrize("boom", ['<box size="300 40 40"/>', mesh("mm")])
def test_a_whole_robot_in_millimetres_is_one_finding(boom):
    plinth = PLINTH_MASS + both('<box size="200 200 100"/>', 'xyz="0 0 50"')
    example = rig(
        both(boom, 'xyz="150 0 20"'),
        inertial(origin='xyz="150 0 20"'),
        xyz="0 0 105",
        plinth=plinth,
    )
    assert "millimetres" in sole(example, "robot-units", "plinth").message


def test_a_wrong_inertia_is_not_blamed_on_the_shape():
    files = {"small.stl": mesh_samples.binary_stl(mesh_samples.TRIANGLES * 100)}
    small = both(mesh("small", 0.001), 'xyz="0 0 0.01"')
    sole(
        rig(small, inertial(0.03, (3.25, 2.5, 1.25), 'xyz="0 0 0.01"'), files=files),
        "inertia-too-large",
    )
    table = both('<box size="1.5 1 0.1"/>', 'xyz="0 0 0.05"')
    table += inertial(40, (0.00337, 0.00753, 0.0108), 'xyz="0 0 0.05"')
    sole(rig(plinth=table), "inertia-too-small", "plinth")


def test_a_small_mesh_with_the_usual_scale_is_not_blamed_for_its_collision():
    def drawn(name):
        geometry = f'<geometry><mesh filename="{name}.obj" scale="0.001 0.001 0.001"/></geometry>'
        return ex.tag("visual", geometry)

    files = {f"{name}.obj": ex.TETRAHEDRON_OBJ.replace("0.1", "200") for name in "abc"}
    files["eye.obj"] = ex.TETRAHEDRON_OBJ.replace("0.1", "30")
    box = shape("collision", '<box size="0.3 0.3 0.3"/>') + inertial(1, (0.015, 0.015, 0.015))
    parts = [ex.tag(f'link name="{name}"', drawn(name)) for name in "abc"]
    parts += [ex.tag('link name="eye"', drawn("eye"), box)]
    parts += [ex.joint_xml(f"to_{name}", "a", name) for name in ("b", "c", "eye")]
    result = run(ex.robot(*parts, files=files))
    assert not found(result, "mesh-units")
    assert [f.help for f in found(result, "collision-mismatch")] == [
        "check the size of the collision"
    ]
