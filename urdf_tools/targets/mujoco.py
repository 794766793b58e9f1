"""MuJoCo."""

from __future__ import annotations

from urdf_tools.targets.target import Target, rejects

_REJECTED = "robot-not-urdf joint-link-missing joint-type-invalid"

TARGET = Target(
    "mujoco", "MuJoCo", "measured on MuJoCo 4.2", dict.fromkeys(_REJECTED.split(), rejects())
)
