"""Finds which parts of a xacro's names come from its arguments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from urdf_tools.analysis.ledger.names import selector
from urdf_tools.analysis.subject import Subject
from urdf_tools.load.description import load_path
from urdf_tools.model.robot import Robot


def general_names(subject: Subject) -> dict[tuple[str, str], str]:
    """For a tag and a name, the spelling that serves every variant: `${prefix}joint_0`.

    A name may pass through any macros and properties, so each argument that could be part of one
    is set to a marker, and the model expanded again.
    """
    expansion, path = subject.description.expansion, subject.description.path
    if expansion is None or path is None:
        return {}
    actual = _names(subject.robot)
    markers: dict[str, str] = {}
    general: dict[tuple[str, str], str] = {}
    for index, (argument, value) in enumerate(expansion.args.items()):
        if not any(value in name for _, name in actual):
            continue
        trial = {**markers, argument: f"zq{index}qz"}
        settings = replace(subject.settings, args={**subject.settings.args, **trial})
        marked = _names(load_path(path, settings).robot)
        if len(marked) != len(actual):
            continue
        spelt = [_unmarked(name, trial) for _, name in marked]
        if [selector(name, expansion.args, ()).name for name in spelt] == [n for _, n in actual]:
            markers, general = trial, dict(zip(actual, spelt, strict=True))
    return general


def _names(robot: Robot | None) -> list[tuple[str, str]]:
    if robot is None:
        return []
    return [*(("link", x.name) for x in robot.links), *(("joint", x.name) for x in robot.joints)]


def _unmarked(name: str, markers: Mapping[str, str]) -> str:
    for argument, marker in markers.items():
        name = name.replace(marker, f"${{{argument}}}")
    return name
