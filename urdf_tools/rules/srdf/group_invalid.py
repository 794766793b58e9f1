from __future__ import annotations

from collections.abc import Iterator, Mapping

from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.control import trimmed
from urdf_tools.model.element import Element
from urdf_tools.rules.rule import rule
from urdf_tools.rules.srdf import _examples as demo

_MEMBERS = ("link", "joint", "chain", "group")


@rule(
    "srdf-group-invalid",
    "warning",
    cause=None,
    bad=demo.srdf(demo.GROUP, '<group name="gripper"/>'),
    good=demo.srdf(demo.GROUP),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A planning group is empty, is defined twice, or holds itself.

    MoveIt leaves such a group out, and with it the group's poses and end effectors.
    """
    found = srdf(subject)
    if found is None:
        return
    groups = found.defined("group")
    for group in found.findall("group"):
        name = trimmed(group)
        if groups[name] is not group:
            flaw = "is defined twice", f"rename one; the first is at {groups[name].place()}"
        elif not any(child.tag in _MEMBERS for child in group.children):
            flaw = "is empty", "give it a chain, joints, links or other groups"
            if group.find("subgroup"):
                flaw = "is empty, because <subgroup> is not read", "write <group> for <subgroup>"
        elif name in _below(group, groups):
            flaw = "holds itself as a subgroup", "remove one of the subgroups that form the loop"
        else:
            continue
        yield Fault(f"the SRDF's group '{name}' {flaw[0]}", flaw[1], group)


def _below(group: Element, groups: Mapping[str, Element]) -> set[str]:
    reached: set[str] = set()
    pending = [group]
    while pending:
        fresh = {trimmed(sub) for sub in pending.pop().findall("group")} - reached
        reached |= fresh
        pending += [groups[name] for name in fresh if name in groups]
    return reached
