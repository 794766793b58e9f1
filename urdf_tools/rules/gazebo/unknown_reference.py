from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from urdf_tools.analysis.extensions.gazebo import extensions, is_left_out
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.sdf import UnreadSetting
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import LINK_NUMBERS
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import series

_MOST_MATCHED = 0.8  # of the references; with fewer, the links were renamed
_FRICTION = "<mu1>0.8</mu1>"


@rule(
    "gazebo-unknown-reference",
    "warning",
    cause=UnreadSetting,
    bad=demo.gazebo("arm_link", _FRICTION),
    good=demo.gazebo("arm", _FRICTION),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<gazebo>` block refers to a link or joint that the robot lacks.

    sdformat matches the reference by name and says nothing when there is no match, so the block's
    sensors, friction and materials are silently lost. A colour for a link that is gone gets only
    advice, and so does a block for a link that a xacro condition leaves out. Where nearly
    all other references match, so does a block with no plugin or topic whose name is like no
    link's: its part was removed. So does a block whose sensors already work in another block.
    """
    robot = subject.robot
    references = {reference for _, reference in extensions(subject)} - {""}
    matched = references & {*robot.link_named, *robot.joint_named}
    is_kept_up = len(matched) >= _MOST_MATCHED * len(references)
    suggesters = cache(NameSuggester)
    for block, reference in extensions(subject):
        if reference in robot.link_named or reference in robot.joint_named or not reference:
            continue
        suggester = suggesters(tuple(_candidates(block, subject)))
        parts = list(dict.fromkeys(f"<{child.tag}>" for child in block.children))
        advice = suggester.advice(reference, "name a link or a joint, or remove the block")
        if (computed := re.sub(r"(?<!\$)(?=\{\w+\})", "$", reference)) != reference:
            advice = f"for xacro to fill it in, write {computed}"
        is_minor = parts == ["<material>"] or (is_kept_up and not _publishes(block))
        is_idle = not parts or (is_minor and not suggester.guess(reference))
        if computed == reference and (twin := _twin(block, suggester.guess(reference), subject)):
            advice = f"remove it: the block at {twin.place()} does the same"
            is_idle |= bool(block.find("sensor"))
            suggester = suggesters(())
        if is_left_out(reference, block, subject):
            advice, is_idle = "put the block under the same condition as that link", True
        yield Fault(
            f"<gazebo> refers to '{reference}', which is not a link or joint"
            + (
                f", so its {series(parts, 3)} {'is' if len(parts) == 1 else 'are'} lost"
                if parts
                else ""
            ),
            "for the whole model, leave the reference out" if reference == robot.name else advice,
            block,
            "reference",
            severity="info" if is_idle else None,
            cause=UnreadSetting(is_empty=is_idle),
            fix=suggester.fix(block, "reference"),
            caused_by=("joint" if "joint" in reference else "link", reference),
        )


def _candidates(block: Element, subject: Subject) -> list[str]:
    """Friction and most sensors need a link. One that has its sensor does not want a second."""
    robot = subject.robot
    types = {sensor.get("type") for sensor in block.findall("sensor")} - {"force_torque"}
    if not types and not any(child.tag in LINK_NUMBERS for child in block.children):
        return [*robot.link_named, *robot.joint_named]
    sensors = ((name, s) for other, name in extensions(subject) for s in other.findall("sensor"))
    taken = {name for name, sensor in sensors if sensor.get("type") in types}
    return [name for name in robot.link_named if name not in taken]


def _twin(block: Element, guess: str | None, subject: Subject) -> Element | None:
    """A block in use with the same sensors, or the same settings for the link that is meant."""
    sensors, tags = _sensors(block), {child.tag for child in block.children}
    for other, name in extensions(subject):
        if sensors and name in subject.robot.link_named and sensors <= _sensors(other):
            return other
        is_meant = name == guess and tags and not tags & {"sensor", "plugin"}
        if is_meant and tags <= {child.tag for child in other.children}:
            return other
    return None


def _sensors(block: Element) -> set[tuple[str | None, ...]]:
    """A macro gives each of its sensors the same name, but its own topic or plugin."""
    return {
        (
            sensor.get("name"),
            sensor.get("type"),
            *(
                e.get("name") or e.text.strip()
                for e in sensor.walk()
                if e.tag in ("plugin", "topic")
            ),
        )
        for sensor in block.findall("sensor")
    }


def _publishes(block: Element) -> bool:
    return any(element.tag in ("plugin", "topic") for element in block.walk())
