"""Is what arrives on `joint_states` consistent with the description?"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import gt
from typing import NamedTuple

from urdf_tools.live.joints import wording as joint_wording
from urdf_tools.live.joints.stale import StaleJoints
from urdf_tools.live.joints.track import JointTrack
from urdf_tools.live.skeleton import Leader, Skeleton
from urdf_tools.live.stamps import StampCheck
from urdf_tools.live.status import Level, Status, StatusProblem, summarise
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.live.violations import Violations
from urdf_tools.wording import count

# A follower and a leader in separate messages are read at different times.
_MIMIC_LAG_SECONDS = 0.5
_MOST_NAME_LISTS = 16  # one for each driver


class JointMessage(NamedTuple):
    names: Sequence[str]
    positions: Sequence[float]
    velocities: Sequence[float] = ()
    efforts: Sequence[float] = ()
    stamp: float = 0.0
    sequence: int | None = None  # The publisher's count of its messages, where it is known.


class _Named(NamedTuple):
    """What follows from a message's names. A driver sends the same ones every time."""

    tracks: list[JointTrack | None]
    first: JointTrack | None
    unknown: list[str]
    fastest: list[float]
    strongest: list[float]


class JointStateMonitor:
    def __init__(
        self,
        skeleton: Skeleton,
        tolerances: Tolerances,
        started: Instant,
        is_ignored: Callable[[str], bool] = lambda name: False,
    ) -> None:
        self._skeleton = skeleton
        self._tolerances = tolerances
        self._started = started
        self._is_ignored = is_ignored
        self._violations = Violations(tolerances.hold)
        self._stamps = StampCheck(tolerances.stamp_tolerance, self._violations)
        self._messages = 0
        self._tracks = {
            name: JointTrack(joint, tolerances)
            for name, joint in skeleton.joints.items()
            if joint.has_position and not is_ignored(name)
        }
        self._mimics = [
            (track, leader, self._tracks[leader.joint])
            for track in self._tracks.values()
            if (leader := track.joint.leader) and leader.joint in self._tracks
        ]
        self._stale_joints = StaleJoints(skeleton, self._tracks, tolerances, started)
        self._named = lru_cache(_MOST_NAME_LISTS)(self._look_up)

    @property
    def expects_messages(self) -> bool:
        return bool(self._tracks)

    def observe(self, message: JointMessage, now: Instant) -> None:
        self._messages += 1
        names, positions, velocities, efforts, stamp, _ = message
        tracks, first, unknown, fastest, strongest = self._named(tuple(names))
        for name in unknown:
            self._note_unknown(name, now)
        size = len(names)
        if not size == len(positions) == len(velocities) == len(efforts):
            self._check_lengths(message, now)
        if len(positions) == size:
            self._check_positions(tracks, message, now)
            if self._mimics:
                self._check_mimics(now)
            if first:
                self._stamps.observe(first.joint.name, stamp, now)
        else:
            for track in filter(None, tracks):
                track.named_without_position = True
        # NaN, which says that the hardware does not measure it, is beyond no limit.
        if len(velocities) == size and any(map(gt, map(abs, velocities), fastest)):
            self._note_excess("velocity", tracks, velocities, fastest, now)
        if len(efforts) == size and any(map(gt, map(abs, efforts), strongest)):
            self._note_excess("effort", tracks, efforts, strongest, now)

    def forget_violations(self) -> None:
        self._violations.clear()

    def status(self, now: Instant, publishers: Sequence[str]) -> Status:
        """`publishers` names the node of each publisher on the topic."""
        conflicts = (track.conflict(now, publishers) for track in self._tracks.values())
        problems = [
            *filter(None, conflicts),
            *self._violations.problems(now.steady),
            *self._stale_joints.problems(now, self._messages > 0, publishers),
        ]
        if now.ros == 0 and now.steady - self._started.steady > self._tolerances.stale_timeout:
            message = "use_sim_time is set, but no time has come on /clock"
            problems.append(StatusProblem(Level.WARN, "no-clock", "", message))
        reported = sum(track.seen is not None for track in self._tracks.values())
        facts = (
            ("joints reported", f"{reported} of {len(self._tracks)}"),
            ("messages", str(self._messages)),
            ("publishers", ", ".join(sorted(publishers)) or "none"),
        )
        return summarise(problems, f"{count(reported, 'joint')} reported, all as described", facts)

    def _look_up(self, names: tuple[str, ...]) -> _Named:
        tracks = list(map(self._tracks.get, names))
        return _Named(
            tracks,
            next(filter(None, tracks), None),
            [n for n in names if n not in self._skeleton.joints and not self._is_ignored(n)],
            [track.fastest if track else math.inf for track in tracks],
            [track.strongest if track else math.inf for track in tracks],
        )

    def _note_unknown(self, name: str, now: Instant) -> None:
        if name in self._skeleton.unplaced:
            describe = partial(joint_wording.unplaced, name)
            self._violations.note(Level.WARN, "unreadable-joint", name, now.steady, describe)
        else:
            describe = partial(joint_wording.unknown_name, name, self._skeleton.joints)
            self._violations.note(Level.WARN, "unknown-joint", name, now.steady, describe)

    def _check_lengths(self, message: JointMessage, now: Instant) -> None:
        for field, values in zip(("position", "velocity", "effort"), message[1:4], strict=True):
            if len(values) not in (0, len(message.names)):
                level = Level.ERROR if field == "position" else Level.WARN
                describe = partial(joint_wording.unequal_lengths, message.names, field, len(values))
                self._violations.note(level, "array-length", field, now.steady, describe)

    def _check_positions(
        self, tracks: list[JointTrack | None], message: JointMessage, now: Instant
    ) -> None:
        # This runs for every joint at up to 1 kHz, so a healthy joint costs no call.
        number, sequence = self._messages, message.sequence
        for track, position in zip(tracks, message.positions, strict=True):
            if track is None:
                continue
            if track.message == number:
                describe = partial(joint_wording.repeated, track.joint)
                self._note(Level.WARN, "repeated-joint", track, now, describe)
                continue
            if not track.lowest <= position <= track.highest:
                self._note_position(track, position, now)
            if sequence is None:
                if abs(position - track.position) > track.jump and track.is_back_at(position):
                    track.note_clash(position, now)
            else:
                if sequence <= track.sequence:
                    track.note_clash(position, now)
                track.sequence = sequence
            track.previous = track.position
            track.position = position
            track.message = number
            track.seen = now

    def _note_position(self, track: JointTrack, position: float, now: Instant) -> None:
        joint = track.joint
        if math.isfinite(position):
            describe = partial(joint_wording.beyond_limits, joint, position)
            excess = max(position - joint.upper, joint.lower - position)
            self._note(Level.ERROR, "position-limit", track, now, describe, excess)
        else:
            describe = partial(joint_wording.not_finite, joint, position)
            self._note(Level.ERROR, "position-not-finite", track, now, describe)

    def _note_excess(
        self,
        quantity: str,
        tracks: list[JointTrack | None],
        values: Sequence[float],
        limits: list[float],
        now: Instant,
    ) -> None:
        for track, value, limit in zip(tracks, values, limits, strict=True):
            if track and abs(value) > limit:
                describe = partial(joint_wording.over_limit, track.joint, quantity, value)
                self._note(Level.WARN, f"{quantity}-limit", track, now, describe, abs(value))

    def _check_mimics(self, now: Instant) -> None:
        for follower, rule, leader in self._mimics:
            if follower.message == self._messages:
                dictated = leader.position * rule.multiplier + rule.offset
                if abs(follower.position - dictated) > follower.mimic_tolerance:
                    self._judge_mimic(follower, rule, leader, now)
                else:
                    follower.astray_since = None

    def _judge_mimic(
        self, follower: JointTrack, rule: Leader, leader: JointTrack, now: Instant
    ) -> None:
        dictated = leader.position * rule.multiplier + rule.offset
        error = follower.joint.distance(follower.position, dictated)
        together = leader.message == follower.message
        lag = 0.0 if together else 2 * (follower.step + leader.step * abs(rule.multiplier))
        if not error > follower.mimic_tolerance + lag:
            follower.astray_since = None
            return
        if follower.astray_since is None:
            follower.astray_since = now.steady
        if together or now.steady - follower.astray_since >= _MIMIC_LAG_SECONDS:
            describe = partial(
                joint_wording.strays_from_leader,
                *(follower.joint, follower.position, rule.joint, dictated),
            )
            self._note(Level.WARN, "mimic", follower, now, describe, error)

    def _note(
        self,
        level: Level,
        kind: str,
        track: JointTrack,
        now: Instant,
        describe: Callable[[], str],
        size: float = 0.0,
    ) -> None:
        self._violations.note(level, kind, track.joint.name, now.steady, describe, size)
