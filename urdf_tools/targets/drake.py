"""Drake."""

from __future__ import annotations

from urdf_tools.targets.target import Target, rejects

_REJECTED = "robot-not-urdf joint-link-missing joint-type-invalid"

TARGET = Target(
    "drake", "Drake", "measured on Drake 1.51", dict.fromkeys(_REJECTED.split(), rejects())
)
