from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.extensions.moveit import moveit_setup, planning_bounds
from urdf_tools.analysis.extensions.ranges import advice_for, in_words, is_outside
from urdf_tools.analysis.extensions.srdf import (
    planned_joints,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.moveit import _examples as demo
from urdf_tools.rules.moveit._start import start_positions
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

_HUMBLE_MARGIN = 0.1  # with its stock config, Humble moves a start that is so near into the limits


def _example(least: float) -> Example:
    example = demo.limits(f"min_position: {least}", *demo.ACCELERATION)
    return replace(example, document=demo.controller().document)


@rule("moveit-start-bounds", "warning", cause=None, bad=_example(0.1), good=_example(-0.1))
def check(subject: Subject, *, slack: float = 0.0001) -> Iterator[Fault]:
    """A planned joint starts outside the limits that MoveIt has for it.

    MoveIt refuses to plan from there. Its limits are the URDF's, narrowed by the soft limits of
    `<safety_controller>`, and replaced by those of joint_limits.yaml. `slack` is the fraction of
    the range that is allowed for rounding.
    """
    planned = planned_joints(subject) if moveit_setup(subject).is_used else {}
    margin = 0 if subject.settings.since("jazzy") else _HUMBLE_MARGIN
    for name, start in start_positions(subject).items() if planned else ():
        bounds = planning_bounds(subject, planned[name]) if name in planned else None
        if bounds and is_outside(start.value, (bounds[0] - margin, bounds[1] + margin), slack):
            joint = planned[name]
            yield Fault(
                f"joint '{name}' starts at {number(start.value, 6)}, outside MoveIt's limits of"
                f" {in_words(bounds, joint)}, so MoveIt refuses to plan",
                advice_for(start.value, bounds, joint)
                if start.is_written
                else 'add <param name="initial_value">, with a value within them',
                start.at,
                joint=name,
                key=(joint.element, "start"),
                caused_by=(joint.element, "range"),
            )
