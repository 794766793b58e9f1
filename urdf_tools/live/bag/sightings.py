"""When and how often each problem was seen in a recording."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from urdf_tools.live.stamps import THIS_NODE
from urdf_tools.live.status import Level, Status, StatusProblem
from urdf_tools.recording import Observation
from urdf_tools.wording import count

_MOST_PROBLEMS = 500
_LASTING_SECONDS = 30  # An estimate that more data takes back sooner was wrong.
# A recorder finds its topics one after another, and so misses the start of some.
_ONLY_AT_THE_END = {"never-reported", "no-frame", "no-clock", "sensor-frame"}
_SILENCES = {"stale", "stale-frame", "odometry-stopped"}
_ESTIMATES = {
    "effort-mass",
    "effort-sign",
    "wheel-size",
    "odometry-scale",
    "imu-mounting",
    "sensor-clock",
}


@dataclass
class _Seen:
    problem: StatusProblem
    first: float
    last: float
    periods: int = 1
    messages: int = 0  # in the periods before the latest
    latest_messages: int = 0


_Key = tuple[str, str, str]  # status, kind and subject


class Sightings:
    def __init__(self) -> None:
        self._seen: dict[_Key, _Seen] = {}
        self._before_silence: dict[_Key, _Seen | None] = {}
        self.longest_delay = 0.0  # of those that looked like a silence
        self._asked: dict[str, float] = {}

    def add(self, name: str, status: Status, time: float, delay: float) -> None:
        """`delay` is how late messages have just come. That explains a silence that ends."""
        self._follow_silences(name, status, delay)
        for problem in status.problems:
            key = name, problem.kind, problem.subject
            if key not in self._seen and len(self._seen) < _MOST_PROBLEMS:
                self._seen[key] = _Seen(problem, time, time, latest_messages=problem.times)
            elif seen := self._seen.get(key):
                if seen.last < self._asked.get(name, time):
                    seen.periods += 1
                    seen.messages += seen.latest_messages
                is_worst = (problem.level, problem.size) >= (seen.problem.level, seen.problem.size)
                if is_worst or problem.kind in _ESTIMATES:  # A later estimate has more data.
                    seen.problem = problem
                seen.last, seen.latest_messages = time, problem.times
        self._asked[name] = time

    def observations(self, frame_prefix: str) -> Iterator[Observation]:
        for (name, kind, subject), seen in self._seen.items():
            problem = seen.problem
            message = problem.message.replace(THIS_NODE, "the robot")
            was_retracted = kind in _ESTIMATES and seen.last - seen.first < _LASTING_SECONDS
            if not (kind in _ONLY_AT_THE_END or was_retracted) or seen.last == self._asked[name]:
                yield Observation(
                    name,
                    kind,
                    f"{message} ({_when(seen, self._asked[name])})",
                    problem.help,
                    (problem.part or subject).removeprefix(frame_prefix),
                    problem.level is Level.ERROR,
                    problem.size,
                )

    def _follow_silences(self, name: str, status: Status, delay: float) -> None:
        silent = {(name, p.kind, p.subject) for p in status.problems if p.kind in _SILENCES}
        for key in silent - self._before_silence.keys():
            self._before_silence[key] = replace(self._seen[key]) if key in self._seen else None
        for key in [key for key in self._before_silence if key[0] == name and key not in silent]:
            before = self._before_silence.pop(key)
            if delay:
                self.longest_delay = max(self.longest_delay, delay)
                if before:
                    self._seen[key] = before
                else:
                    self._seen.pop(key, None)


def _when(seen: _Seen, end: float) -> str:
    messages = seen.messages + seen.latest_messages
    often = f"in {count(messages, 'message')} " if messages else ""
    if seen.periods > 1:
        often = often or f"{seen.periods} times "
        return f"seen {often}between {seen.first:.0f} s and {seen.last:.0f} s"
    if round(seen.first) == round(seen.last):
        return f"seen {often}at {seen.first:.0f} s"
    until = "the end" if seen.last == end else f"{seen.last:.0f} s"
    return f"seen {often}from {seen.first:.0f} s to {until}"
