"""The robot's <gazebo> blocks and their plugins."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from urdf_tools.analysis.extensions.gazebo_bodies import gazebo_body_of, unmerged_in_gazebo
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import JOINT_SETTINGS, LINK_SETTINGS, Plugin
from urdf_tools.model.robot import Link
from urdf_tools.source import XML_COMMENT
from urdf_tools.usage import SIMULATORS, Program

_CONVERTED = frozenset({*LINK_SETTINGS, *JOINT_SETTINGS, "static", "canonicalBody"})
_NEW_LIBRARY = r"(lib)?(gz|ign|ignition)[-_]"
_NEW_PLUGIN = re.compile(rb"""filename\s*=\s*["']""" + _NEW_LIBRARY.encode())
_CONDITION = re.compile(rb"(?s)<xacro:(?:if|unless)\b.*?</xacro:(?:if|unless)>")
_DEEPEST = 12  # SDF defines nothing below that


class Copied(NamedTuple):
    """An element that goes into the SDF unchanged, at a `path` such as `link/sensor/pose`.

    It is lost if `link` is. None stands for the model.
    """

    element: Element
    path: str
    link: str | None


@computed
def extensions(subject: Subject) -> list[tuple[Element, str]]:
    """Each block with its reference, which is empty for the whole model."""
    found = subject.robot.element.findall("gazebo")
    return [(block, block.get("reference") or "") for block in found]


@computed
def plugins(subject: Subject) -> list[Plugin]:
    """Those of the model and those of its sensors."""
    holders = [h for block, _ in extensions(subject) for h in (block, *block.findall("sensor"))]
    elements = [plugin for holder in holders for plugin in holder.findall("plugin")]
    return [Plugin(e, e.get("name") or "", e.get("filename") or "") for e in elements]


def is_classic_harmless(subject: Subject) -> bool:
    """Nothing shows that the new Gazebo will ever get these plugins."""
    settings = subject.settings
    is_meant_for_new = settings.usage.launches and Program.GAZEBO in settings.usage.programs
    if is_meant_for_new or "gazebo" in settings.targets:
        return False
    if settings.usage.is_complete and not settings.usage.programs & SIMULATORS:
        return True
    if any(re.match(_NEW_LIBRARY, plugin.filename) for plugin in plugins(subject)):
        return False
    is_in_package = subject.description.resources.packages.own is not None
    if (
        settings.is_distro_assumed
        and is_in_package
        and Program.GAZEBO not in settings.usage.programs
    ):
        return True
    if subject.description.expansion is None:
        return False
    sources = subject.description.sources
    return any(_NEW_PLUGIN.search(XML_COMMENT.sub(b"", source.data)) for source in sources)


def is_left_out(name: str, element: Element, subject: Subject) -> bool:
    """The element names a link or joint that is written, but that a xacro condition leaves out."""
    if subject.description.expansion is None:
        return False
    from urdf_tools.analysis.xacro.branches import parts_left_out

    if name in parts_left_out(subject):
        return True
    # A name that is all computed is known by its expression.
    data = element.source.data
    written = data[element.offset : element.end].partition(b">")[2].strip()
    conditions = _CONDITION.findall(XML_COMMENT.sub(b"", data)) if b"${" in written else ()
    return any(b'<link name="%b"' % written in condition for condition in conditions)


def parameter_files(subject: Subject) -> list[Element]:
    """The <parameters> of the plugin that runs the controller manager."""
    managers = [p for p in plugins(subject) if p.is_gz_control or p.is_classic_control]
    files = (file for p in managers for file in p.element.findall("parameters"))
    return [file for file in files if file.text and not is_left_to_launch(subject, file)]


def is_left_to_launch(subject: Subject, element: Element) -> bool:
    """Its text comes from an argument that Gazebo's launch passes unseen, or to another variant."""
    usage, written = subject.settings.usage, element.source.data[element.offset : element.end]
    is_elsewhere = usage.launches and not usage.programs & SIMULATORS and not element.text.strip()
    return bool(usage.unknown_args or is_elsewhere) and (b"${" in written or b"$(arg" in written)


@computed
def copied(subject: Subject) -> list[Copied]:
    """What sdformat checks against its schema: not a plugin's content, nor what has a prefix."""
    pending = [top for block, name in extensions(subject) for top in _tops(block, name, subject)]
    pending.reverse()
    found = []
    while pending:
        element, path, link = part = pending.pop()
        if ":" not in element.tag:
            found.append(part)
            if element.tag != "plugin" and path.count("/") < _DEEPEST:
                pending += [Copied(e, f"{path}/{e.tag}", link) for e in element.children[::-1]]
    return found


def _tops(block: Element, reference: str, subject: Subject) -> Iterator[Copied]:
    link, joint = subject.robot.link_named.get(reference), subject.robot.joint_named.get(reference)
    if joint and joint.type == "fixed" and reference not in unmerged_in_gazebo(subject):
        joint = None
    for child in block.children:
        if child.tag in ("visual", "collision"):
            if link and _reaches_a_shape(child.tag, link, subject):
                yield from (
                    Copied(e, f"link/{child.tag}/{e.tag}", link.name) for e in child.children
                )
        elif child.tag == "fdir1" and link and link.collisions:
            yield Copied(child, "link/fdir1", link.name)
        elif child.tag in _CONVERTED:
            continue
        elif not reference:
            yield Copied(child, f"model/{child.tag}", None)
        elif link:
            yield Copied(child, f"link/{child.tag}", link.name)
        elif joint:
            yield Copied(child, f"joint/{child.tag}", joint.child or "")


def _reaches_a_shape(tag: str, link: Link, subject: Subject) -> bool:
    """sdformat finds a link's shapes by their names, and so misses most that have their own."""
    body = gazebo_body_of(subject).get(link.name)
    if body is None:
        return False
    if body.name == link.name:
        shapes = ((part, s) for part in body.links for s in part.shapes if s.role == tag)
        return any((s.element.get("name") or part.name).startswith(link.name) for part, s in shapes)
    names = (s.element.get("name") or link.name for s in link.shapes if s.role == tag)
    return not link.name.startswith(body.name) and link.name in names
