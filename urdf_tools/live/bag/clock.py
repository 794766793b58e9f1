"""The robot's clock, as a recording shows it."""

import math

from urdf_tools.live.tolerances import Instant


class RecordedClock:
    """It is /clock if that was recorded, and else follows the stamps of one source.

    The recorder's own clock may be another computer's, or wall time beside a simulation.
    """

    def __init__(self, has_clock_topic: bool, tolerance: float) -> None:
        self._has_clock_topic, self._tolerance = has_clock_topic, tolerance
        self._start: float | None = None
        self._steady = self._skipped = 0.0
        self._source: object = None
        self._stamp = 0.0
        self._time = -math.inf
        self.offset = 0.0  # of the stamps, from the recorder's clock

    @property
    def is_known(self) -> bool:
        """Until a stamp has come, it is only the recorder's."""
        return bool(self._stamp)

    def advance(self, time: float) -> float:
        """Gives the seconds since the first message, without what was skipped."""
        if time > self._time:
            self._time = time
        if self._start is None:
            self._start = time
        self._steady = self._time - self._start - self._skipped
        return self._steady

    def now(self) -> Instant:
        ros = self._stamp if self._has_clock_topic else self._time + self.offset
        return Instant(self._steady, ros)

    def then(self, time: float) -> Instant:
        """A moment that may have passed. Its `ros` is 0 while the clock is not known."""
        steady, ros = self.now()
        return Instant(steady, ros - (self._time - time) if self.is_known else 0.0)

    @property
    def elapsed(self) -> float:
        return 0.0 if self._start is None else self._time - self._start

    def silence_before(self, time: float) -> float:
        return 0.0 if self._start is None else time - self._time

    def skip(self, seconds: float) -> None:
        """So that nothing goes stale in them."""
        self._skipped += seconds

    def set(self, seconds: float) -> None:
        self._stamp = seconds

    def follow(self, source: object, stamp: float, time: float) -> None:
        """The first source is followed, but not where its stamps are zero or stand still."""
        if self._has_clock_topic or not stamp or self._source not in (None, source):
            return
        if stamp != self._stamp and abs(stamp - time - self.offset) > self._tolerance / 2:
            self.offset = stamp - time
        self._source, self._stamp = source, stamp
