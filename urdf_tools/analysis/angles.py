"""Tells an angle that was written in degrees."""

from __future__ import annotations

import math


def is_degrees(angle: float) -> bool:
    if not 6.5 < abs(angle) <= 720:
        return False
    is_round = math.isclose(angle * 2, round(angle * 2))
    is_quarter_turns = abs(math.remainder(angle, math.pi / 2)) < 0.01
    return (is_round and abs(angle) != 11) or (abs(angle) > 2 * math.tau and not is_quarter_turns)
