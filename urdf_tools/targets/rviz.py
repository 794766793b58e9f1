"""RViz, which parses with urdfdom."""

from __future__ import annotations

from urdf_tools.targets import urdfdom
from urdf_tools.targets.target import Target

TARGET = Target(
    "rviz",
    "RViz",
    "read from source",
    {
        **urdfdom.TARGET.reactions,
    },
)
