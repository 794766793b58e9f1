"""What a real consumer did, to set beside what its target predicts."""

from __future__ import annotations

from typing import Literal

from urdf_tools.frozen import frozen

_WORSE = (("rejects", "alters"), ("rejects", "loads"), ("alters", "loads"))


@frozen()
class Confirmation:
    """What the real consumer did. `details` say what it changed, or why it refused or is absent."""

    outcome: Literal["loads", "alters", "rejects", "unknown", "absent"]
    version: str
    details: tuple[str, ...] = ()

    def contradicts(self, predicted: str) -> bool:
        """Not every predicted change can be seen from outside, so an unseen one proves nothing."""
        if self.outcome in ("absent", "unknown") or predicted == "unknown":
            return False
        return self.outcome != predicted and (self.outcome, predicted) != ("loads", "alters")

    def is_worse_than(self, predicted: str) -> bool:
        """Then no finding reports it."""
        return (self.outcome, predicted) in _WORSE
