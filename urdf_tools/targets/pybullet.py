"""PyBullet."""

from __future__ import annotations

from urdf_tools.targets.target import Target, rejects

_REJECTED = "robot-not-urdf joint-link-missing joint-type-invalid"

TARGET = Target(
    "pybullet",
    "PyBullet",
    "measured on PyBullet 3.2.7",
    dict.fromkeys(_REJECTED.split(), rejects()),
)
