from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.tree import tree
from urdf_tools.finding import Fault
from urdf_tools.model.edits import SetAttribute, safe
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import names, nearest, sole_slip

_LINKS = ex.links_xml("base_link", "arm")
_MOST_SUGGESTIONS = 30


@rule(
    "tree-undefined-link",
    "warning",
    bad=ex.robot(_LINKS, ex.joint_xml("mount", "base_lnk", "arm")),
    good=ex.robot(_LINKS, ex.joint_xml("mount", "base_link", "arm")),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A joint names a link that is not defined.

    Every link needs a `<link>` element, `world` too. Names are case-sensitive.
    """
    links = subject.robot.link_named
    uses: dict[str, list[tuple[Joint, Element]]] = {}
    for joint in subject.robot.joints:
        for end, name in (("parent", joint.parent), ("child", joint.child)):
            if name and name not in links and (element := joint.element.find(end)):
                uses.setdefault(name, []).append((joint, element))
    for index, (name, places) in enumerate(uses.items()):
        joint, element = places[0]
        choices = _candidates(subject, joint, element.tag) if index < _MOST_SUGGESTIONS else []
        guess, sure = nearest(name, choices), sole_slip(name, choices)
        others = f" (also named by {names(j.name for j, _ in places[1:])})" if places[1:] else ""
        define = f'add <link name="{name}"/>'
        yield Fault(
            f"its {element.tag} link '{name}' is not defined{others}",
            f"did you mean '{sure or guess}'? Otherwise {define}" if sure or guess else define,
            element,
            "link",
            facts={"name": name},
            fix=safe(*(SetAttribute(e, "link", sure) for _, e in places))
            if sure and re.findall(r"\d+", sure) == re.findall(r"\d+", name)
            else None,
            key=(joint.element, "end"),
            caused_by=("link", name) if links else (subject.robot.element, "content"),
        )


def _candidates(subject: Subject, joint: Joint, end: str) -> list[str]:
    """A child must be a link that has no parent yet."""
    links = subject.robot.link_named if end == "parent" else tree(subject).roots
    taken = tree(subject).incoming if end == "child" else {}
    return [name for name in links if name not in (joint.parent, joint.child) and name not in taken]
