"""Messages that were published in time but reached the recorder late, as they do over Wi-Fi."""

_MOST_SOURCES = 1000


class Delays:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._latest: dict[object, tuple[float, float]] = {}
        self._longest = 0.0

    def observe(self, source: object, stamp: float, time: float) -> None:
        """`time` is on the recorder's clock."""
        if before := self._latest.get(source):
            silence = time - before[1]
            if silence > self._timeout and 0 < stamp - before[0] <= self._timeout:
                self._longest = max(self._longest, silence)
        elif len(self._latest) >= _MOST_SOURCES:
            return
        self._latest[source] = stamp, time

    def take(self) -> float:
        """The longest delay that has ended since the last call, or 0."""
        longest, self._longest = self._longest, 0.0
        return longest
