from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.schema_check import UnknownName
from urdf_tools.analysis.syntax.spelling import spelling
from urdf_tools.causes.document import Ignored
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.rules.xml._ignored import key_of, matters
from urdf_tools.wording import clipped, series


@rule(
    "xml-misplaced",
    "warning",
    cause=Ignored,
    bad=ex.link(ex.tag("visual", ex.BOX, ex.tag("collision", ex.BOX))),
    good=ex.link(ex.tag("visual", ex.BOX), ex.tag("collision", ex.BOX)),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An element or attribute is in a place where URDF does not read it.

    An `<origin>` directly in a `<link>`, or a `<collision>` inside a `<visual>`, is silently
    ignored. A `<material>` beside visuals that have colours of their own gets only advice.
    """
    for unknown_name, homes in spelling(subject).misplaced:
        holder, _, name, child = unknown_name
        what = f"<{name}>" if child else f"'{name}'"
        if child and child.get("name"):
            what = f"<{name}> '{child.get('name')}'"
        counts = matters(unknown_name, name)
        advice = _advice(unknown_name, homes)
        if child and (holder.tag, name) == ("link", "material"):
            counts = counts and not all(map(_has_colour, holder.findall("visual")))
            if any(m.get("name") == child.get("name") for m in subject.robot.element.findall(name)):
                advice = f'delete it, and write <material name="{child.get("name")}"/> in <visual>'
        yield Fault(
            f"{what} is not read {'inside' if child else 'on'} <{holder.tag}>",
            advice,
            child or holder,
            None if child else name,
            severity=None if counts else "info",
            cause=Ignored(name, matters=counts),
            key=key_of(unknown_name, name),
        )


def _has_colour(visual: Element) -> bool:
    return any(
        part.tag == "material" or (part.get("filename") or "").lower().endswith(".dae")
        for part in visual.walk()
    )


def _advice(unknown_name: UnknownName, homes: tuple[str, ...]) -> str:
    holder, _, name, child = unknown_name
    if homes != ("",):
        return f"move it {'into' if child else 'to'} {series([f'<{h}>' for h in homes], last='or')}"
    if child:
        return f'write it as an attribute: <{holder.tag} {name}="{clipped(child.text.strip())}">'
    attribute = next(iter(unknown_name.spec.children[name].attributes), "...")
    return f'write it as a child: <{name} {attribute}="{clipped(holder.attrib[name])}"/>'
