from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.gazebo import extensions
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import clipped, nearest

_MOST_SUGGESTIONS = 30


def _example(child: str) -> Example:
    ends = "<parent>base</parent>", f"<child>{child}</child>"
    return demo.gazebo("", ex.tag('joint name="brace" type="ball"', *ends))


@rule("gazebo-joint-invalid", "warning", bad=_example("arms"), good=_example("arm"))
def check(subject: Subject) -> Iterator[Fault]:
    """A joint in a `<gazebo>` block names a link that the robot lacks, or has a name that is taken.

    Such joints close the loops that URDF cannot hold. sdformat refuses the robot for a bad one.
    """
    robot = subject.robot
    added = [part for block, name in extensions(subject) if not name for part in block.children]
    if any(part.tag in ("include", "model") for part in added):  # these bring names of their own
        return
    taken = {*robot.link_named, *robot.joint_named}
    known = {*taken, "world", "__model__", *(part.get("name") or "" for part in added)}
    for index, joint in enumerate(part for part in added if part.tag == "joint"):
        said = f"joint '{joint.get('name')}' in a <gazebo> block"
        if joint.get("name") in taken:
            yield Fault(f"{said} has the name of a link or another joint", "rename it", joint)
        for end in filter(None, map(joint.find, ("parent", "child"))):
            if (name := end.text.strip()) not in known:
                guess = nearest(name, robot.link_named) if index < _MOST_SUGGESTIONS else None
                yield Fault(
                    f"{said} has the {end.tag} '{clipped(name)}', which is no link",
                    f"did you mean '{guess}'?" if guess else "name one of the robot's links",
                    end,
                )
