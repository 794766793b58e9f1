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
from urdf_tools.rules.xml._ignored import has_own_materials, key_of, matters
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
    ignored. A `<material>` beside visuals that have colours of their own gets only advice, and
    so does a copy of something that is also in the right place.
    """
    for unknown_name, homes in spelling(subject).misplaced:
        holder, _, name, child = unknown_name
        what = f"<{name}>" if child else f"'{name}'"
        if child and child.get("name"):
            what = f"<{name}> '{child.get('name')}'"
        counts = matters(unknown_name, name)
        advice = _advice(unknown_name, homes)
        if child and _is_spare_copy(child, homes):
            counts, advice = False, f"delete it: the same <{name}> is also in the right place"
        elif name == "axis" and _needs_no_axis(holder.owner, subject):
            counts, advice = False, "delete it: the link's joint is fixed, or has its own"
        elif not counts:
            advice = f"delete it; or, if it is meant to have an effect, {advice}"
        elif child and any(_is_off_scale(colour) for colour in child.findall("color")):
            advice += ", and write its rgba from 0 to 1"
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


def _is_spare_copy(stray: Element, homes: tuple[str, ...]) -> bool:
    """Its like is read in its own link or joint. Outside one, the link before it must lack none."""
    owner = stray.parent.owner if stray.parent else stray
    if owner.parent is None:
        before = [e for e in owner.children[: owner.children.index(stray)] if e.tag in homes]
        if not (before and before[-1].find(stray.tag)):
            return False
    elif len(homes) > 1:  # it may be meant for the other one
        return False
    read = (e for home in owner.walk() if home.tag in homes for e in home.findall(stray.tag))
    return any(_content(other) == _content(stray) for other in read)


def _needs_no_axis(link: Element, subject: Subject) -> bool:
    joints = (joint for joint in subject.robot.joints if joint.child == link.get("name"))
    return link.tag == "link" and all(j.type == "fixed" or j.element.find("axis") for j in joints)


def _content(element: Element) -> list[object]:
    return [(part.tag, part.attrib) for part in element.walk()]


def _is_off_scale(colour: Element) -> bool:
    return any(word.isdecimal() and float(word) > 1 for word in (colour.get("rgba") or "").split())


def _has_colour(visual: Element) -> bool:
    return has_own_materials(visual) or any(part.tag == "material" for part in visual.walk())


def _advice(unknown_name: UnknownName, homes: tuple[str, ...]) -> str:
    holder, _, name, child = unknown_name
    if homes != ("",):
        return f"move it {'into' if child else 'to'} {series([f'<{h}>' for h in homes], last='or')}"
    if child:
        return f'write it as an attribute: <{holder.tag} {name}="{clipped(child.text.strip())}">'
    attribute = next(iter(unknown_name.spec.children[name].attributes), "...")
    return f'write it as a child: <{name} {attribute}="{clipped(holder.attrib[name])}"/>'
