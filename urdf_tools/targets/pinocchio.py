"""Pinocchio, which parses with urdfdom."""

from __future__ import annotations

from urdf_tools.targets import urdfdom
from urdf_tools.targets.target import Target

TARGET = Target(
    "pinocchio",
    "Pinocchio",
    "measured on Pinocchio 4.1",
    {
        **urdfdom.TARGET.reactions,
    },
)
