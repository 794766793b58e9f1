"""Gazebo, which parses with urdfdom."""

from __future__ import annotations

from urdf_tools.targets import urdfdom
from urdf_tools.targets.target import Target

TARGET = Target(
    "gazebo",
    "Gazebo",
    "measured on sdformat 14.8 and 16.0",
    {
        **urdfdom.TARGET.reactions,
    },
)
