from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, Stage, rule


def _example(parent: str) -> Example:
    return ex.xacro(
        '<xacro:arg name="prefix" default=""/>',
        ex.links_xml("$(arg prefix)base", "$(arg prefix)mast"),
        ex.joint_xml("$(arg prefix)mount", parent, "$(arg prefix)mast"),
    )


@rule(
    "xacro-name-unprefixed",
    "warning",
    cause=None,
    bad=_example("base"),
    good=_example("$(arg prefix)base"),
    stage=Stage.SEARCH,
)
def check(subject: Subject) -> Iterator[Fault]:
    """The name of a link or joint lacks the prefix that the names around it have.

    A name that is written both with and without it works while the prefix is empty, and breaks
    with the first user who passes one. A part that never has the prefix gets only advice: it
    clashes when the robot is used twice. So does a name in a ROS 1 `<transmission>`. Where
    only the frames of sensors and plugins have a prefix, it is taken for `frame_prefix`.
    """
    if subject.description.expansion is None:
        return
    from urdf_tools.analysis.xacro.prefixes import unprefixed_names

    for name, other in unprefixed_names(subject):
        is_same = name.bare == other.bare
        above = [element.tag for element in name.element.lineage()]
        is_of_ros_1 = "transmission" in above and "ros2_control" not in above
        yield Fault(
            f"'{name.bare}' lacks the {other.prefix} that it has at {other.element.place()}, so"
            " the two differ as soon as that is not empty"
            if is_same
            else f"'{name.bare}' lacks the {other.prefix} of the names around it, so two copies of"
            " this part would share the name",
            f"write {other.prefix}{name.bare}, wherever it is named",
            name.element.locate(name.attribute),
            severity=None if is_same and not is_of_ros_1 else "info",
        )
