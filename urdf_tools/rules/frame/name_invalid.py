from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Joint, Link
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule


@rule(
    "frame-name-invalid",
    "warning",
    cause=None,
    bad=ex.robot('<link name="/base_link"/>'),
    good=ex.robot('<link name="base_link"/>'),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A name starts with a slash, or has white space at an end.

    tf2 refuses to look up a frame with a leading slash. A stray space makes a name that looks
    right and matches nothing. On a fixed joint, whose name nothing looks up, it is advice.
    """
    parts: tuple[Link | Joint, ...] = (*subject.robot.links, *subject.robot.joints)
    for part in parts:
        name, element = part.name, part.element
        if name != name.strip():
            advice = f'write name="{name.strip()}"'
            key = element.tag, name.strip()
            is_idle = isinstance(part, Joint) and part.type == "fixed"
            yield Fault(
                "its name has white space at an end",
                advice,
                element,
                "name",
                key=key,
                severity="info" if is_idle else None,
            )
        elif name.startswith("/") and element.tag == "link":
            advice = f'write name="{name.lstrip("/")}"'
            yield Fault("its name starts with a slash, which tf2 refuses", advice, element, "name")
