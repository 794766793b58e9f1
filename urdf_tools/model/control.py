"""The <ros2_control> blocks, as hardware_interface's parser reads them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from urdf_tools.model.element import Element
from urdf_tools.model.numbers import read

BLOCK_TYPES = ("system", "actuator", "sensor")
MOCK_HARDWARE = ("mock_components/GenericSystem", "fake_components/GenericSystem")
GZ_HARDWARE = ("gz_ros2_control/GazeboSimSystem", "ign_ros2_control/IgnitionSystem")
CLASSIC_HARDWARE = "gazebo_ros2_control/GazeboSystem"
GENERIC_HARDWARE = (*MOCK_HARDWARE, *GZ_HARDWARE, CLASSIC_HARDWARE)
DATA_TYPES = ("double", "float32", "bool", "int8", "int16", "int32", "uint8", "uint16", "uint32")
# class -> how many joints, and as many actuators, it joins
TRANSMISSIONS = {
    "transmission_interface/SimpleTransmission": 1,
    "transmission_interface/DifferentialTransmission": 2,
    "transmission_interface/FourBarLinkageTransmission": 2,
}


class ElementSchema(NamedTuple):
    """What the parser reads of one element."""

    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    children: Mapping[str, ElementSchema] = {}


def _block_form(is_humble: bool) -> ElementSchema:
    def later(*attributes: str) -> tuple[str, ...]:
        return () if is_humble else attributes

    text, param = ElementSchema(), {"param": ElementSchema(("name",))}
    limits = {} if is_humble else {"limits": ElementSchema(("enable",))}

    def component(
        optional: tuple[str, ...], sized: tuple[str, ...], **more: ElementSchema
    ) -> ElementSchema:
        interface = ElementSchema(("name",), sized, {**param, **limits})
        interfaces = dict.fromkeys(("command_interface", "state_interface"), interface)
        return ElementSchema(("name",), optional, {**interfaces, **param, **more})

    end = ElementSchema(
        ("name", "role"), later("read_only"), {"mechanical_reduction": text, "offset": text}
    )
    children = {
        "hardware": ElementSchema(children={"plugin": text, "group": text, **param}),
        "joint": component(later("mimic"), later("size", "data_type"), **limits),
        "sensor": component((), later("size", "data_type"), **limits),
        "gpio": component((), ("size", "data_type")),
        "transmission": ElementSchema(
            ("name",), (), {"plugin": text, "joint": end, "actuator": end, **param}
        ),
    }
    if not is_humble:
        tuning = ElementSchema(
            (), ("affinity", "scheduling_policy", "thread_priority", "print_warnings")
        )
        children["properties"] = ElementSchema(children={"async": tuning})
    return ElementSchema(
        ("name", "type"), later("rw_rate", "is_async", "thread_priority"), children
    )


HUMBLE_FORM, LATER_FORM = _block_form(is_humble=True), _block_form(is_humble=False)


class Interface(NamedTuple):
    element: Element
    name: str

    @property
    def kind(self) -> str:
        """command or state"""
        return self.element.tag.removesuffix("_interface")


class Component(NamedTuple):
    """A <joint>, <sensor> or <gpio> of a block."""

    element: Element
    name: str
    interfaces: tuple[Interface, ...]

    def of_kind(self, kind: str) -> list[Interface]:
        return [interface for interface in self.interfaces if interface.kind == kind]


class Block(NamedTuple):
    element: Element
    name: str
    type: str
    plugin: Element | None  # the first, of the last <hardware>
    components: tuple[Component, ...]

    @property
    def plugin_name(self) -> str:
        return self.plugin.text.strip() if self.plugin else ""

    @property
    def is_simulated(self) -> bool:
        """Whether Gazebo is its hardware."""
        return self.plugin_name in (*GZ_HARDWARE, CLASSIC_HARDWARE)

    @property
    def has_driver(self) -> bool:
        """Whether its hardware is neither mock nor simulated."""
        return self.plugin_name not in ("", *GENERIC_HARDWARE)

    @property
    def may_load_transmissions(self) -> bool:
        """Only a driver loads them. Mock and simulated hardware never do."""
        return self.plugin_name not in GENERIC_HARDWARE

    @property
    def joints(self) -> list[Component]:
        return [part for part in self.components if part.element.tag == "joint"]


def trimmed(element: Element, attribute: str = "name") -> str:
    return (element.get(attribute) or "").strip()


def parameter(holder: Element, name: str) -> Element | None:
    """The <param> that counts: the last of that name."""
    return next((p for p in reversed(holder.findall("param")) if trimmed(p) == name), None)


def number_in(element: Element | None) -> float | None:
    """An element's text as a number, if it is one."""
    values = read(element.text.strip(), 1).values if element else None
    return values[0] if values else None


def read_block(element: Element) -> Block:
    hardware = element.findall("hardware")
    components = (
        Component(child, trimmed(child), tuple(_interfaces(child)))
        for child in element.children
        if child.tag in ("joint", "sensor", "gpio")
    )
    plugin = hardware[-1].find("plugin") if hardware else None
    return Block(element, trimmed(element), trimmed(element, "type"), plugin, tuple(components))


def _interfaces(component: Element) -> Iterator[Interface]:
    for child in component.children:
        if child.tag in ("command_interface", "state_interface"):
            yield Interface(child, trimmed(child))
