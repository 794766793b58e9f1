"""Faults seen in single messages, held long enough for a 1 Hz status to show them."""

from collections.abc import Callable
from dataclasses import dataclass

from urdf_tools.live.status import Level, StatusProblem

# A stream of ever new names must not fill the memory, nor crowd out another kind of fault.
_MAX_PER_KIND = 200


@dataclass
class _Held:
    level: Level
    message: str
    size: float
    last_seen: float
    count: int = 1
    was_shown: bool = False


class Violations:
    def __init__(self, hold: float) -> None:
        self._hold = hold
        self._held: dict[str, dict[str, _Held]] = {}

    def note(
        self,
        level: Level,
        kind: str,
        subject: str,
        now: float,
        describe: Callable[[], str],
        size: float = 0.0,
    ) -> None:
        """Count one sighting. The one of greatest `size` is shown, and only it is described."""
        of_kind = self._held.setdefault(kind, {})
        held = of_kind.get(subject)
        if held is None:
            if len(of_kind) < _MAX_PER_KIND:
                of_kind[subject] = _Held(level, describe(), size, now)
            return
        held.count += 1
        held.last_seen, held.was_shown = now, False
        if (level, size) > (held.level, held.size):
            held.level, held.message, held.size = level, describe(), size

    def forget(self, kind: str) -> None:
        self._held.pop(kind, None)

    def clear(self) -> None:
        self._held.clear()

    def problems(self, now: float) -> list[StatusProblem]:
        """What is held. Each is given at least once, however seldom this is called."""
        problems = []
        for kind, of_kind in self._held.items():
            for subject, held in list(of_kind.items()):
                if held.was_shown and now - held.last_seen > self._hold:
                    del of_kind[subject]
                    continue
                held.was_shown = True
                problems.append(
                    StatusProblem(
                        held.level, kind, subject, held.message, size=held.size, times=held.count
                    )
                )
        return problems
