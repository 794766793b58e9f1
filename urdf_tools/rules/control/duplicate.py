from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.control import DeclaredTwice
from urdf_tools.finding import Fault
from urdf_tools.model.control import Block, Component, trimmed
from urdf_tools.model.element import Element
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._wording import label
from urdf_tools.rules.rule import rule
from urdf_tools.wording import count


@rule(
    "control-duplicate",
    "warning",
    cause=DeclaredTwice(),
    bad=demo.block(demo.SHOULDER, demo.SHOULDER),
    good=demo.block(demo.SHOULDER),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A block's name, its plugin or a joint's interface is declared twice.

    Two blocks of one name stop the controller manager. Of two hardware components that offer the
    same interface, only one is ever used; from Jazzy on, if it is a command interface, the second
    loses all its commands. Two blocks may share a joint if their interfaces differ.
    """
    named: dict[str, Block] = {}
    offered: dict[tuple[str, str, str], Element] = {}
    for block in blocks(subject):
        first = named.setdefault(block.name, block)
        if first is not block and block.name:
            yield Fault(
                f"a second ros2_control block is named '{block.name}'",
                f"rename or remove one; the first is at {first.element.place()}",
                block.element,
                "name",
                cause=DeclaredTwice("block"),
                key=(block.element, "twin"),
            )
        yield from _plugins(block)
        repeats = [
            fault for part in block.components for fault in _interfaces(block, part, offered)
        ]
        repeats.sort(key=lambda fault: fault.cause != DeclaredTwice("command"))
        # A block that repeats another does so for every joint.
        if len(repeats) > 1:
            repeats[0].message += f", as are those of {count(len(repeats) - 1, 'other')}"
        yield from repeats[:1]


def _plugins(block: Block) -> Iterator[Fault]:
    plugins = [p for h in block.element.findall("hardware") for p in h.findall("plugin")]
    unused = [plugin for plugin in plugins if plugin is not block.plugin]
    if unused and block.plugin:
        yield Fault(
            f"ros2_control '{block.name}' names a second plugin, '{unused[0].text.strip()}'",
            f"only '{block.plugin_name}' is loaded: keep one, or if xacro arguments choose between"
            " them, pass those so that one condition holds",
            unused[0],
        )


def _interfaces(
    block: Block, part: Component, offered: dict[tuple[str, str, str], Element]
) -> Iterator[Fault]:
    for interface in part.of_kind("command") + part.of_kind("state"):
        first = offered.setdefault((part.name, interface.kind, interface.name), interface.element)
        if first is not interface.element and part.name and interface.name:
            is_here = first.owner is block.element
            # Some drivers take a device's settings from a <gpio> that is named as its <sensor>.
            if is_here and first.parent and first.parent.tag != part.element.tag:
                return
            where = "twice" if is_here else f"by both '{trimmed(first.owner)}' and '{block.name}'"
            yield Fault(
                f"{label(interface.element)} is declared {where}",
                f"keep one; the first is at {first.place()}",
                interface.element if first.parent is part.element else part.element,
                cause=DeclaredTwice(
                    "command" if interface.kind == "command" and not is_here else "other"
                ),
                key=None if is_here else (first.owner, "doubled"),
                caused_by=(block.element, "twin"),
            )
            return
