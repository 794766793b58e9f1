"""An arm with an SRDF."""

from __future__ import annotations

from pathlib import Path

from urdf_tools.rules import examples as ex
from urdf_tools.rules.control._examples import ARM
from urdf_tools.rules.rule import Example

GROUP = ex.tag('group name="manipulator"', '<chain base_link="base" tip_link="arm"/>')


def srdf(*parts: str, name: str = "demo") -> Example:
    """Shows the SRDF."""
    text = ex.tag(f'robot name="{name}"', *parts)
    files, settings = {"robot.srdf": text}, {"srdf": Path("robot.srdf")}
    return Example(text, ex.robot(ARM).document, files=files, settings=settings)


def pose(value: object) -> Example:
    joint = f'<joint name="shoulder" value="{value}"/>'
    return srdf(GROUP, ex.tag('group_state name="raised" group="manipulator"', joint))
