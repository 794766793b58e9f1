"""Serialised joint states, at a fraction of the cost of decoding each one in full.

A driver's messages differ only in their stamp and numbers. So the library decodes one, and a later
message that is the same in every other byte has its numbers read from the same places.
"""

import struct
from collections import deque
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from urdf_tools.live.joints.states import JointMessage

JOINT_STATE = "sensor_msgs/msg/JointState"
_MOST_LAYOUTS = 16  # one for each driver
_AFTER_STAMP = 12  # bytes: CDR's own header or ROS 1's `seq`, and the stamp


class JointDecoder:
    def __init__(self, decode: Callable[[bytes, str], Any], is_ros1: bool) -> None:
        self._decode, self._is_ros1 = decode, is_ros1
        self._layouts: deque[_Layout] = deque(maxlen=_MOST_LAYOUTS)

    def decode(self, data: bytes) -> JointMessage:
        for layout in self._layouts:
            if message := layout.read(data):
                return message
        self._layouts.appendleft(_Layout(data, self._decode(data, JOINT_STATE), self._is_ros1))
        return self.decode(data)


class _Layout:
    def __init__(self, data: bytes, message: Any, is_ros1: bool) -> None:
        self._names = message.name
        form = "<4x0siI" if is_ros1 else "<4siI" if data[1] else ">4siI"
        end, field, fixed, arrays = _AFTER_STAMP, 3, [0], []
        for start, count in _arrays(message, is_ros1):
            form += f"{start - end}s{count}d"
            fixed.append(field)
            arrays.append(slice(field + 1, field + 1 + count))
            end, field = start + 8 * count, field + 1 + count
        self._struct = struct.Struct(f"{form}{len(data) - end}x")
        self._fixed_of, self._arrays_of = itemgetter(*fixed), itemgetter(*arrays)
        self._fixed = self._fixed_of(self._struct.unpack(data))

    def read(self, data: bytes) -> JointMessage | None:
        if len(data) != self._struct.size:
            return None
        fields = self._struct.unpack(data)
        if self._fixed_of(fields) != self._fixed:
            return None
        positions, velocities, efforts = self._arrays_of(fields)
        stamp = fields[1] + fields[2] / 1e9
        return JointMessage(self._names, positions, velocities, efforts, stamp)


def _arrays(message: Any, is_ros1: bool) -> list[tuple[int, int]]:
    """At which byte the positions, velocities and efforts start, and how many there are."""

    def aligned(at: int, size: int) -> int:
        return at if is_ros1 else at + (4 - at) % size  # CDR counts from after its header.

    def after_text(at: int, text: str) -> int:
        return aligned(at + 4 + len(text.encode()) + (not is_ros1), 4)  # CDR ends it with a zero.

    at, found = after_text(_AFTER_STAMP, message.header.frame_id) + 4, []
    for name in message.name:
        at = after_text(at, name)
    for count in map(len, (message.position, message.velocity, message.effort)):
        at = aligned(at + 4, 8 if count else 4)
        found.append((at, count))
        at += 8 * count
    return found
