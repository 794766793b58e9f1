"""The targets, in the order that reports list them."""

from __future__ import annotations

from collections.abc import Iterable

from urdf_tools.errors import UsageError
from urdf_tools.targets import (
    drake,
    gazebo,
    mujoco,
    pinocchio,
    pybullet,
    ros2_control,
    rviz,
    urdf_parser_py,
    urdfdom,
)
from urdf_tools.targets.target import Target
from urdf_tools.wording import unknown_choice

_MODULES = (urdfdom, rviz, ros2_control, gazebo, mujoco, pybullet, pinocchio, drake, urdf_parser_py)
TARGETS: dict[str, Target] = {module.TARGET.name: module.TARGET for module in _MODULES}


def expand(names: Iterable[str]) -> tuple[str, ...]:
    """Check the names, and spell out `all`."""
    chosen = set(names)
    for name in sorted(chosen - {"all", *TARGETS}):
        if name.lower().startswith("isaac"):
            raise UsageError(f"Isaac Sim is not modelled yet. Choose from: {', '.join(TARGETS)}")
        raise UsageError(unknown_choice("target", name, [*TARGETS, "all"]))
    return tuple(name for name in TARGETS if name in chosen or "all" in chosen)
