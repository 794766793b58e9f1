from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.shapes.link_geometry import link_geometries
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.lengths import giant_length, offset_of
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import stacked
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_BOX = ex.tag("visual", '<geometry><box size="100 200 300"/></geometry>')
_GIANT = ex.robot(
    ex.tag('link name="base"', _BOX),
    ex.tag('link name="mast"', _BOX),
    ex.joint_xml("mount", "base", "mast", '<origin xyz="0 0 300"/>'),
)
_SURELY_MILLIMETRES = 25


@rule("robot-units", "warning", cause=None, bad=_GIANT, good=stacked("0 0 0.3"))
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """The whole robot is written in millimetres, or another unit than metres.

    Its joints and shapes agree on a typical length of 5 m or more, and its masses, if it has any,
    are far too small for that. It is one finding, and replaces every check of sizes.
    """
    if length := giant_length(subject):
        first = next(
            (form for form in link_geometries(subject).values() if form.bounds.longest > 1), None
        )
        joint = max(subject.robot.joints, key=offset_of, default=None)
        unit = (
            "millimetres" if length >= _SURELY_MILLIMETRES else "millimetres, centimetres or inches"
        )
        yield Fault(
            f"the robot's parts are typically {number(length, 3)} m long, so all of it looks to be"
            f" in {unit}",
            "write every origin, size and prismatic limit in metres (millimetres / 1000), and give"
            " each mesh a scale; a driver that uses the same unit must then convert its values",
            first.solids[0].geometry.element if first else joint and joint.origin.element,
        )
        yield NotChecked("masses against shapes", "the robot's lengths are not in metres")
