"""urdf_parser_py."""

from __future__ import annotations

from urdf_tools.targets.target import Target, rejects

_REJECTED = "robot-not-urdf joint-link-missing joint-type-invalid"

TARGET = Target(
    "urdf_parser_py",
    "urdf_parser_py",
    "measured on urdf_parser_py 1.2.1",
    dict.fromkeys(_REJECTED.split(), rejects()),
)
