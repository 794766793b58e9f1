"""The ranges that the URDF gives a joint's interfaces."""

from __future__ import annotations

from urdf_tools.model.robot import Joint
from urdf_tools.wording import number


def allowed(joint: Joint, interface: str) -> tuple[float, float] | None:
    """None where there is no limit, or one that other rules report."""
    if interface == "position":
        return joint.bounds if joint.bounds and joint.bounds[0] < joint.bounds[1] else None
    most = getattr(joint.limit, interface, None) if interface in ("velocity", "effort") else None
    return (-most, most) if most and most > 0 else None


def is_outside(value: float, bounds: tuple[float, float], slack: float) -> bool:
    """`slack` is a share of the range, so that 3.1416 passes for a limit of 3.14."""
    margin = slack * (bounds[1] - bounds[0])
    return not bounds[0] - margin <= value <= bounds[1] + margin


def in_words(bounds: tuple[float, float]) -> str:
    return f"{number(bounds[0])} to {number(bounds[1])}"
