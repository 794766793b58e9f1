"""A sound bench rig, a boom on a plinth, in which a test changes one thing."""

import mesh_samples
from support import run

from urdf_tools.rules import examples as ex

BOOM = (0.3, 0.04, 0.04)
BOX = '<box size="0.3 0.04 0.04"/>'
CENTRE = 'xyz="0.15 0 0.02"'
ALONG_X = f'{CENTRE} rpy="0 1.5707963268 0"'
ROD = '<cylinder radius="0.02" length="0.3"/>'
MOMENTS = (0.00016, 0.00458, 0.00458)
FILES = {
    f"{unit}.stl": mesh_samples.binary_stl(
        mesh_samples.TRIANGLES / mesh_samples.SIDES * BOOM / metres
    )
    for unit, metres in {"m": 1, "mm": 0.001, "cm": 0.01, "inch": 0.0254}.items()
}


def mesh(unit, scale=None):
    scaled = "" if scale is None else f' scale="{scale} {scale} {scale}"'
    return f'<mesh filename="{unit}.stl"{scaled}/>'


def shape(tag, geometry, origin=CENTRE):
    return ex.tag(tag, f"<origin {origin}/>", f"<geometry>{geometry}</geometry>")


def both(geometry, origin=CENTRE):
    return shape("visual", geometry, origin) + "\n" + shape("collision", geometry, origin)


def inertial(mass=0.6, moments=MOMENTS, origin=CENTRE):
    return ex.tag(
        "inertial", f"<origin {origin}/>", f'<mass value="{mass}"/>', ex.inertia(*moments)
    )


PLINTH_SHAPES = both('<box size="0.2 0.2 0.1"/>', 'xyz="0 0 0.05"')
PLINTH_MASS = inertial(4, (0.0166667, 0.0166667, 0.0266667), 'xyz="0 0 0.05"')
BOOM_SHAPES, BOOM_MASS = both(BOX), inertial()


def rig(shapes=BOOM_SHAPES, mass=BOOM_MASS, *, xyz="0 0 0.105", plinth=None, more="", files=None):
    """An empty `mass` makes all of it a kinematic model."""
    plinth = plinth or (PLINTH_MASS if mass else "") + PLINTH_SHAPES
    origin = f'<origin xyz="{xyz}"/>'
    return ex.robot(
        ex.tag('link name="plinth"', plinth),
        ex.tag('link name="boom"', mass, shapes),
        ex.joint_xml("slew", "plinth", "boom", origin, ex.AXIS, ex.LIMIT, kind="revolute"),
        more,
        files={**FILES, **(files or {})},
    )


def sole(example, rule, link="boom"):
    """The one error or warning."""
    findings = [f for f in run(example).findings if f.severity != "info"]
    assert [(f.rule, f.link) for f in findings] == [(rule, link)], [f.message for f in findings]
    return findings[0]
