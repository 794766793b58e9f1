"""Which joints ros2_control treats as followers."""

from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.control import driven_joints
from urdf_tools.analysis.subject import Subject
from urdf_tools.model.control import Block, Component, trimmed


def followers(subject: Subject) -> Iterator[tuple[Block, Component, str]]:
    """With each one's leader. Humble's parser knows nothing of <mimic>."""
    if subject.settings.since("jazzy"):
        for block, part, joint in driven_joints(subject):
            is_active = trimmed(part.element, "mimic").lower() in ("", "true")
            if joint.mimic and joint.mimic.leader and is_active:
                yield block, part, joint.mimic.leader
