"""A ROS 1 bag, read from front to back.

The library's reader needs the index, which a cut bag lacks, and keeps an entry for every message.
"""

import io
import struct
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rosbags.rosbag1 import ReaderError
from rosbags.rosbag1.reader import Header, RecordType, decompressors, read_bytes, read_uint32
from rosbags.typesys.msg import normalize_msgtype

from urdf_tools.live.bag.storage import Record, Topic

_MAGIC = b"#ROSBAG V2.0\n"
_TIME_FIELD = b"\x0d\0\0\0time="
_MESSAGE, _CHUNK = RecordType.MSGDATA, RecordType.CHUNK
_TIME = struct.Struct("<II")


class _Head(NamedTuple):
    """A record's header without its time. That of a connection's messages is always the same."""

    kind: int
    connection: int | None
    fields: Header


_Found = tuple[_Head, bytes, BinaryIO, int]  # then its time, the stream at its data, and the size


class Ros1File:
    def __init__(self, path: Path) -> None:
        self._path, self._size = path, path.stat().st_size
        self.topics: dict[str, Topic] = {}
        self._names: dict[int | None, str] = {}
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) != _MAGIC:
                raise ReaderError("it is not a ROS 1 bag of version 2.0")
            header = Header.read(file, RecordType.BAGHEADER)
        index = header.get_uint64("index_pos")
        self.is_cut = not 0 < index <= self._size
        times = [] if self.is_cut else self._read_connections(index)
        if self.is_cut:
            times = self._read_connections(len(_MAGIC))
        self.span = max(times) - min(times) if times else 0

    def records(self, topics: Collection[str]) -> Iterator[Record]:
        for (kind, connection, _), time, source, size in self._walk(len(_MAGIC)):
            if kind == _MESSAGE and (topic := self._names.get(connection, "")) in topics:
                seconds, nanoseconds = _TIME.unpack(time)
                yield topic, seconds * 10**9 + nanoseconds, read_bytes(source, size)

    def close(self) -> None:
        """Each reading opens the file for itself."""

    def _read_connections(self, start: int) -> list[int]:
        """Also gives the times at which chunks start and end."""
        times = []
        for (kind, _, header), _, source, _ in self._walk(start):
            if kind == RecordType.CHUNK_INFO and header.get_uint32("count"):
                times += [header.get_time("start_time"), header.get_time("end_time")]
            elif kind == RecordType.CONNECTION and header.get_uint32("conn") not in self._names:
                source.seek(-4, io.SEEK_CUR)  # Its data is a header, which starts with its size.
                details, name = Header.read(source), "/" + header.get_string("topic").lstrip("/")
                self._names[header.get_uint32("conn")] = name
                node = details.get("callerid", b"a node").decode(errors="replace")
                others = self.topics[name].publishers if name in self.topics else ()
                message_type = normalize_msgtype(details.get_string("type"))
                self.topics[name] = Topic(message_type, (*others, node))
        return times

    def _walk(self, start: int) -> Iterator[_Found]:
        with self._path.open("rb") as file:
            file.seek(start)
            try:
                yield from _records(file, self._size)
            except (ReaderError, OSError, EOFError, ValueError, RuntimeError):
                self.is_cut = True


@lru_cache(maxsize=1024)
def _head(data: bytes) -> _Head:
    fields = Header.read(io.BytesIO(len(data).to_bytes(4, "little") + data))
    connection = fields.get_uint32("conn") if "conn" in fields else None
    return _Head(fields.get_uint8("op"), connection, fields)


def _records(source: BinaryIO, end: int) -> Iterator[_Found]:
    """Chunks are entered."""
    at = source.tell()
    while at < end:
        data, size = read_bytes(source, read_uint32(source)), read_uint32(source)
        at += 8 + len(data)
        before, _, after = data.partition(_TIME_FIELD)
        head = _head(before + after[8:])
        if head.kind != _CHUNK:
            at += size
            if at > end:
                raise EOFError
            yield head, after[:8], source, size
            source.seek(at)
        elif (compression := head.fields.get_string("compression")) != "none":
            if compression not in decompressors:
                raise ReaderError(compression)
            data = decompressors[compression](read_bytes(source, size))
            at += size
            yield from _records(io.BytesIO(data), len(data))
