from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import blocks, has_no_manager, is_switched_off
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.control import BadPlugin
from urdf_tools.finding import Fault, Severity
from urdf_tools.model.control import MOCK_HARDWARE, TRANSMISSIONS
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._wording import label
from urdf_tools.rules.rule import rule

_HARDWARE = f"<plugin>{MOCK_HARDWARE[0]}</plugin>, or your driver's"


@rule(
    "control-plugin-missing",
    "warning",
    cause=BadPlugin(),
    bad=demo.block("<hardware/>", demo.SHOULDER, plugin=""),
    good=demo.block(demo.SHOULDER),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<ros2_control>` block or one of its transmissions names no plugin.

    There is then nothing to load. In a xacro the usual cause is that none of its conditions
    is true. That is only advice if the launch files give this variant to no controller manager.
    """
    is_never_loaded = blocks(subject) and is_switched_off(subject) and has_no_manager(subject)
    severity: Severity | None = "info" if is_never_loaded else None
    for block in blocks(subject):
        element = block.element
        if element.find("hardware") is None:
            advice = f"add <hardware> with {_HARDWARE}"
            message = f"{label(element)} has no <hardware>, and so no plugin"
            yield Fault(message, advice, element, severity=severity, caused_by=(element, "plugin"))
        for holder in element.findall("hardware") + element.findall("transmission"):
            plugin = holder.find("plugin")
            if plugin is None or not plugin.text:
                sample = f"<plugin>{next(iter(TRANSMISSIONS))}</plugin>"
                yield Fault(
                    f"{label(holder)} has {'an empty' if plugin else 'no'} <plugin>",
                    f"write {_HARDWARE if holder.tag == 'hardware' else sample}",
                    plugin or holder,
                    severity=severity,
                    caused_by=(holder, "plugin"),
                )
