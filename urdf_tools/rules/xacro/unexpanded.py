from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule

_TEXT = ex.xacro('<link name="base"/>', "<xacro:wheel/>").document


@rule(
    "xacro-unexpanded",
    "error",
    bad=Example('<!-- on /robot_description -->\n<link name="base"/>\n<xacro:wheel/>', _TEXT, ""),
    good=ex.robot("<!-- on /robot_description -->", '<link name="base"/>', filename=""),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A published description still holds xacro.

    The launch file read the xacro as plain text. Text from a topic is never expanded here,
    because xacro runs Python.
    """
    description = subject.description
    if description.expansion or b"<xacro:" not in description.source.data:
        return
    if first := next((e for e in subject.robot.element.walk() if e.tag.startswith("xacro:")), None):
        yield Fault(
            f"<{first.tag}> is unexpanded xacro, not URDF",
            "run the file through xacro before publishing it",
            first,
            key=(subject.robot.element, "content"),
        )
