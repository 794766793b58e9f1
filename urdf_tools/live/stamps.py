"""Stamps that robot_state_publisher silently drops, or that put TF in another time."""

from urdf_tools.live.status import Level, quoted
from urdf_tools.live.tolerances import Instant
from urdf_tools.live.violations import Violations

# Wall time has been above this since 2001, and no simulation runs so long.
_WALL_TIME = 1e9
THIS_NODE = "this node"  # whose clock it is. A recording has other words for it.


class StampCheck:
    def __init__(self, tolerance: float, violations: Violations) -> None:
        self._tolerance = tolerance
        self._violations = violations
        self._latest: dict[str, tuple[float, Instant]] = {}
        self._clock = 0.0
        self._quiet_until = float("-inf")

    def observe(self, joint: str, stamp: float, now: Instant) -> None:
        """Judge the stamp of a message. `joint`, one of its joints, tells publishers apart."""
        if self._clock_is_unsettled(now):
            return
        previous, first_seen = self._latest.get(joint, (None, now))
        if stamp != previous:
            self._latest[joint] = (stamp, now)
        if stamp == 0 and now.ros > self._tolerance:
            self._note("stamp-zero", joint, now, "is zero, so robot_state_publisher drops it")
        elif stamp == previous:
            if now.since(first_seen) > self._tolerance:
                self._violations.forget("stamp-clock")
                fault = f"is frozen at {stamp:.3f} s, so robot_state_publisher drops it"
                self._note("stamp-frozen", joint, now, fault)
        elif abs(stamp - now.ros) > self._tolerance:
            self._note("stamp-clock", joint, now, other_clock(stamp, now.ros))

    def _clock_is_unsettled(self, now: Instant) -> bool:
        """No /clock yet, or it just jumped back, as when a bag loops or a simulation is reset."""
        if now.ros < self._clock - self._tolerance:
            self._violations.forget("stamp-clock")
            self._quiet_until = now.steady + self._tolerance
        self._clock = now.ros
        return now.ros == 0 or now.steady < self._quiet_until

    def _note(self, kind: str, joint: str, now: Instant, fault: str) -> None:
        def describe() -> str:
            return f"the stamp of the message with joint {quoted(joint)} {fault}"

        self._violations.note(Level.ERROR, kind, "", now.steady, describe)


def other_clock(stamp: float, clock: float) -> str:
    if stamp < _WALL_TIME <= clock:
        return (
            f"is {stamp:.3f} s, from another clock, such as a simulation's, while {THIS_NODE} "
            "is on wall time: set the same use_sim_time on every node"
        )
    if clock < _WALL_TIME <= stamp:
        return (
            f"is wall time, while {THIS_NODE}'s simulation clock shows {clock:.3f} s: "
            "set the same use_sim_time on every node"
        )
    side = "ahead of" if stamp > clock else "behind"
    return f"is {abs(stamp - clock):.1f} s {side} {THIS_NODE}'s clock: are the clocks synchronised?"
