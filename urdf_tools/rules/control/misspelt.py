from __future__ import annotations

from collections.abc import Collection, Iterator

from urdf_tools.analysis.extensions.control import blocks, parsed_elements
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.typos import is_keyword_typo
from urdf_tools.causes.control import UnknownSetting
from urdf_tools.finding import Fault
from urdf_tools.load.robot import scalar
from urdf_tools.model.control import (
    GENERIC_HARDWARE,
    LATER_FORM,
    Block,
    Component,
    ElementSchema,
    number_in,
    parameter,
    trimmed,
)
from urdf_tools.model.edits import RenameAttribute, RenameElement, SetAttribute, safe, unsafe
from urdf_tools.model.element import Element
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._wording import label
from urdf_tools.rules.rule import rule
from urdf_tools.wording import intended_name, names, series

_PARAMETERS = ("min", "max", "initial_value")
# What people write, from ROS 1, URDF or plain English, and what ros2_control calls it.
_OTHER_WORDS = {
    "command_interface": "command hardwareinterface interface cmd_interface",
    "state_interface": "state",
    "plugin": "type classtype class",
    "param": "parameter",
    "mechanical_reduction": "reduction",
    "min": "lower minimum lower_limit min_position",
    "max": "upper maximum upper_limit max_position",
    "initial_value": "initial init_value initial_position",
}
_MISPLACED = {
    "plugin": "move it into <hardware>",
    "param": "move it into <hardware>, a <joint> or an interface",
    **dict.fromkeys(("command_interface", "state_interface"), "move it into a <joint>"),
    **dict.fromkeys(("joint", "sensor", "gpio", "hardware"), "make it a child of <ros2_control>"),
    **{name: f'write <param name="{name}"> in the interface' for name in _PARAMETERS},
}


@rule(
    "control-misspelt",
    "warning",
    cause=UnknownSetting(),
    bad=demo.shoulder('<comand_interface name="position"/>', demo.STATE),
    good=demo.shoulder(demo.COMMAND, demo.STATE),
)
def check(subject: Subject) -> Iterator[Fault]:
    """Something in a `<ros2_control>` block is misspelt, or is in a place where it is not read.

    The parser throws on an unknown child of the block itself. Anywhere deeper it ignores
    what it does not know, and the joint comes up without that interface or limit. An initial value
    of 0 is only advice, and so is a multiplier of 1. Gazebo does not read the `initial_position`
    of a joint. On Humble, a `mimic` parameter that names its own joint is reported too.
    """
    for element, form in parsed_elements(subject):
        for child in element.children:
            if child.tag not in form.children:
                yield from _child(element, form, child)
        for attribute in element.attrib:
            if attribute not in form.required + form.optional:
                yield from _attribute(element, form, attribute)
        if element.children and element.tag.endswith("_interface"):
            yield from _parameters(element)
    for block in blocks(subject):
        if block.is_simulated:
            yield from _initial_positions(block)
        if block.plugin_name in GENERIC_HARDWARE and not subject.settings.since("jazzy"):
            yield from (fault for joint in block.joints for fault in _mimic(joint))


def _initial_positions(block: Block) -> Iterator[Fault]:
    unread = {}
    for joint in block.joints:
        param = parameter(joint.element, "initial_position")
        states = (state.element for state in joint.of_kind("state") if state.name == "position")
        if param and number_in(param) and not any(parameter(s, "initial_value") for s in states):
            unread[joint.name] = param
    if unread:
        yield Fault(
            f"Gazebo does not read the initial_position of {names(unread)}, and starts at 0",
            'move each into <state_interface name="position">, as <param name="initial_value">',
            next(iter(unread.values())),
        )


def _mimic(joint: Component) -> Iterator[Fault]:
    leader = parameter(joint.element, "mimic")
    if leader and leader.text.strip() == joint.name:
        yield Fault(
            f"joint '{joint.name}' mimics itself",
            "name the joint that it follows, or remove the parameter",
            leader,
            cause=UnknownSetting(is_default=True),  # the parser neither refuses nor drops it
        )
    if not leader or parameter(joint.element, "multiplier"):
        return
    for param in joint.element.findall("param"):
        if intended_name(trimmed(param), ["multiplier"]):
            is_default = number_in(param) == 1
            yield Fault(
                f"{label(param)} is not read, so the joint follows with a multiplier of 1",
                'write name="multiplier"',
                param,
                severity="info" if is_default else None,
                cause=UnknownSetting(is_default),
                fix=unsafe(SetAttribute(param, "name", "multiplier")),
            )


def _meant(word: str, choices: Collection[str]) -> str | None:
    others = (c for c in choices if word.lower() in _OTHER_WORDS.get(c, "").split())
    return intended_name(word, choices) or next(others, None)


def _child(holder: Element, form: ElementSchema, child: Element) -> Iterator[Fault]:
    is_in_block, tag = holder.tag == "ros2_control", child.tag
    meant = None if tag in _MISPLACED else _meant(tag, form.children)
    advice = f"write <{meant}>" if meant else _MISPLACED.get(tag)
    is_unnamed = bool(meant and meant.endswith("_interface") and not trimmed(child))
    if is_unnamed:
        advice = f'write one <{meant} name="..."/> for each interface'
    if is_in_block and not advice:
        allowed = series([f"<{name}>" for name in form.children])
        is_later = tag in LATER_FORM.children
        advice = "it needs Jazzy or later" if is_later else f"a block holds only {allowed}"
    if advice:
        is_sure = meant and not is_unnamed and is_keyword_typo(tag, meant)
        named = f" '{trimmed(child)}'" if trimmed(child) else ""
        yield Fault(
            f"<{tag}>{named} is not {'allowed' if is_in_block else 'read'} in {label(holder)}",
            advice,
            child,
            fix=safe(RenameElement(child, meant)) if meant and is_sure else None,
            key=_key(holder, meant or tag),
        )


def _key(holder: Element, meant: str) -> tuple[Element, str]:
    if holder.tag == "ros2_control" and meant in ("hardware", "plugin"):
        return holder.find("hardware") or holder, "plugin"
    return holder, "interface" if meant.endswith("_interface") else meant


def _attribute(element: Element, form: ElementSchema, attribute: str) -> Iterator[Fault]:
    absent = [name for name in form.required + form.optional if name not in element.attrib]
    fix = None
    if meant := intended_name(attribute, absent):
        advice = f"write {meant}"
        if is_keyword_typo(attribute, meant):
            fix = safe(RenameAttribute(element, attribute, meant))
    elif element.tag.endswith("_interface") and attribute in _PARAMETERS:
        advice = f'write <param name="{attribute}">{element.attrib[attribute]}</param> inside it'
    elif element.tag == "param" and attribute == "value" and not element.text:
        advice = f"write the value as its text: <param ...>{element.attrib[attribute]}</param>"
    else:
        return
    message = f"the attribute '{attribute}' is not read on {label(element)}"
    is_default = attribute == "initial_value" and scalar(element, attribute) == 0
    yield Fault(
        message,
        advice,
        element,
        attribute,
        severity="info" if is_default else None,
        cause=UnknownSetting(is_default),
        fix=fix,
        key=(element, meant or attribute),
    )


def _parameters(interface: Element) -> Iterator[Fault]:
    written = {trimmed(param): param for param in interface.findall("param")}
    absent = [name for name in _PARAMETERS if name not in written]
    for name, param in written.items():
        if name not in _PARAMETERS and (meant := _meant(name, absent)):
            is_likely = is_keyword_typo(name, meant) or name.lower() in _OTHER_WORDS[meant].split()
            is_default = meant == "initial_value" and number_in(param) == 0
            yield Fault(
                f"{label(param)} is not read as the interface's {meant}",
                f'write name="{meant}"',
                param,
                severity="info" if is_default else None,
                cause=UnknownSetting(is_default),
                fix=unsafe(SetAttribute(param, "name", meant)) if is_likely else None,
            )
