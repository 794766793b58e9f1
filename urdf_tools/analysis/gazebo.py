"""The robot's <gazebo> blocks and their plugins."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import Plugin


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


def parameter_files(subject: Subject) -> list[Element]:
    """The <parameters> of the plugin that runs the controller manager."""
    managers = [p for p in plugins(subject) if p.is_gz_control or p.is_classic_control]
    return [file for p in managers for file in p.element.findall("parameters") if file.text]
