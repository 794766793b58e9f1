"""One joint's recent history, and the signs in it of a second publisher.

rclpy does not say who sent a message. But one publisher numbers its messages in
rising order, so numbers that keep falling back reveal a second. Where there are no numbers
(Humble, Cyclone DDS), a position that keeps jumping away and straight back does.
"""

import math
import sys
from collections import deque
from collections.abc import Sequence

from urdf_tools.live.skeleton import JointSpec
from urdf_tools.live.status import Level, StatusProblem, listing, quoted
from urdf_tools.live.tolerances import Instant, Tolerances

# A restart makes one clash; a second publisher at 1 Hz makes two in this time.
_CLASHES_FOR_A_FIGHT = 2
_CONFLICT_SECONDS = 2.5


class JointTrack:
    def __init__(self, joint: JointSpec, tolerances: Tolerances) -> None:
        self.joint = joint
        self.tolerance, self.mimic_tolerance = (
            (tolerances.distance_tolerance, tolerances.mimic_distance_tolerance)
            if joint.slides
            else (tolerances.angle_tolerance, tolerances.mimic_angle_tolerance)
        )
        # Finite bounds, so that one comparison also catches NaN and infinity.
        self.lowest = max(joint.lower - self.tolerance, -sys.float_info.max)
        self.highest = min(joint.upper + self.tolerance, sys.float_info.max)
        self.fastest = joint.velocity * (1 + tolerances.velocity_tolerance)
        self.strongest = joint.effort * (1 + tolerances.effort_tolerance)
        self.jump = 2 * self.tolerance
        self.seen: Instant | None = None
        self.message = -1
        self.sequence = -1
        self.position = math.nan
        self.previous = math.nan
        self.named_without_position = False
        self.astray_since: float | None = None
        self._clashes: deque[tuple[float, float, float]] = deque(maxlen=_CLASHES_FOR_A_FIGHT)

    @property
    def step(self) -> float:
        return abs(self.position - self.previous)

    def is_back_at(self, position: float) -> bool:
        """Is it, after a jump, where it was two messages ago?"""
        return abs(position - self.previous) < abs(position - self.position) / 4

    def note_clash(self, position: float, now: Instant) -> None:
        self._clashes.append((now.steady, self.position, position))

    def conflict(self, now: Instant, publishers: Sequence[str]) -> StatusProblem | None:
        recent = [clash for clash in self._clashes if now.steady - clash[0] < _CONFLICT_SECONDS]
        if len(publishers) < 2 or len(recent) < _CLASHES_FOR_A_FIGHT:
            return None
        _, one, other = recent[-1]
        nodes = sorted(publishers)
        who = (
            f"both {quoted(nodes[0])} and {quoted(nodes[1])}"
            if len(nodes) == 2
            else f"more than one of {listing(nodes)}"
        )
        message = f"joint {quoted(self.joint.name)} is published by {who}"
        if abs(one - other) <= self.tolerance:
            return StatusProblem(Level.WARN, "two-publishers", self.joint.name, message)
        message += f", and jumps between {one:.4g} and {other:.4g} {self.joint.unit}"
        return StatusProblem(Level.ERROR, "two-publishers", self.joint.name, message)
