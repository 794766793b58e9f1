from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.shapes.gaps import gaps
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.lengths import is_scenery, offset_of
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import VISUAL_BOX, hinge, placed
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number


def _example(xyz: str) -> Example:
    return ex.robot(
        ex.tag('link name="mast"', placed("visual", xyz, ex.BOX)),
        hinge("pan", "base", "mast", "0 0 0.15"),
        hidden=ex.tag('link name="base"', VISUAL_BOX),
    )


@rule(
    "geometry-floating", "warning", cause=None, bad=_example("0 0 0.6"), good=_example("0 0 0.15")
)
def check(
    subject: Subject, *, least_metres: float = 0.025, least_share: float = 0.15
) -> Iterator[Fault | NotChecked]:
    """A link does not touch the link that carries it.

    Nothing that is drawn or that collides spans the gap. Up to a centimetre passes. Masts, brackets
    and motors are often left out, so this is advice. It is a warning at a moving joint between two
    meshes, or where a moving link's shapes have left their own joint, if the gap is over
    `least_metres` and over `least_share` of the carrier's length.
    """
    for name, gap in gaps(subject).items():
        joint, carrier = max(gap.joints, key=offset_of), gap.carrier.link.name
        if is_scenery(gap.carrier.link):
            why = f"'{carrier}' is named like scenery, which need not touch the robot"
            yield NotChecked(f"the gaps between '{carrier}' and the links on it", why)
            continue
        at, advice = (
            joint.origin.element or joint.element,
            f"compare the origin of joint '{joint.name}' with the real robot; if it is right, a"
            " part is not drawn or a shape is misplaced",
        )
        if gap.is_shapes_fault:
            solid = gap.shapes.solids[0]
            at = solid.shape.origin.element or solid.geometry.element
            advice = "its shapes lie away from its own joint: check their origins"
            if solid.mesh:
                advice += ", and that the mesh was exported in this link's frame"
        is_wide = gap.width > max(least_metres, least_share * gap.carrier.bounds.longest)
        is_from_cad = all(any(s.mesh for s in end.solids) for end in (gap.shapes, gap.carrier))
        moves = any(j.type != "fixed" for j in gap.joints)
        is_sure = is_wide and moves and (is_from_cad or gap.is_shapes_fault)
        yield Fault(
            f"link '{name}' floats {number(gap.width, 2)} m away from '{carrier}', which carries it"
            f" by joint '{joint.name}'",
            advice,
            at,
            "xyz",
            link=name,
            joint=joint.name,
            severity=None if is_sure else "info",
            key=(gap.shapes.link.element, "place") if gap.is_shapes_fault and is_wide else None,
            caused_by=(name, "buried"),
            size=gap.width,
        )
