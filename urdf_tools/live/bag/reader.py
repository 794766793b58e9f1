"""One recording of any kind, as a stream of messages."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from urdf_tools.errors import UsageError

try:
    from rosbags.typesys import Stores, get_types_from_msg, get_typestore
except ImportError as error:
    raise UsageError(
        f"reading a recording needs rosbags ({error}): pip install 'urdf_tools[bag]'"
    ) from error

from urdf_tools.live.bag.cut_sqlite import CutSqlite
from urdf_tools.live.bag.joint_decoder import JOINT_STATE, JointDecoder
from urdf_tools.live.bag.ros1 import Ros1File
from urdf_tools.live.bag.ros2 import CutMcap, Rosbag2
from urdf_tools.live.bag.storage import Storage, Topic

TF_TYPES = ("tf2_msgs/msg/TFMessage", "tf/msg/tfMessage")
_SUFFIXES = (".mcap", ".db3", ".bag")
# Damaged bytes raise all kinds of errors in the library, and each decompressor has its own.
_DAMAGE = Exception


class Bag(ExitStack):
    """`unreadable` counts, by topic, the messages that could not be decoded."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        try:
            self._storages = self._open(path)
        except _DAMAGE as error:
            self.close()
            raise UsageError(f"cannot read the recording {path}: {error}") from error
        self.topics: dict[str, Topic] = {n: t for s in self._storages for n, t in s.topics.items()}
        self.seconds = sum(storage.span for storage in self._storages) / 1e9
        self.unreadable: Counter[str] = Counter()
        is_ros1 = isinstance(self._storages[0], Ros1File)
        store = get_typestore(Stores.ROS1_NOETIC if is_ros1 else Stores.ROS2_JAZZY)
        for name in (name for name in TF_TYPES if name not in store.types):
            store.register(get_types_from_msg("geometry_msgs/TransformStamped[] transforms", name))
        decode = store.deserialize_ros1 if is_ros1 else store.deserialize_cdr
        self._decoders: dict[str, Callable[[bytes], Any]] = {
            name: JointDecoder(decode, is_ros1).decode
            if topic.type == JOINT_STATE
            else partial(decode, typename=topic.type)
            for name, topic in self.topics.items()
        }

    @property
    def is_cut(self) -> bool:
        return any(storage.is_cut for storage in self._storages)

    def messages(self, topics: Collection[str]) -> Iterator[tuple[str, float, Any]]:
        """Topic, seconds on the recorder's clock, and message. No other topic is decoded.

        A joint state comes as a `JointMessage`.
        """
        for storage in self._storages:
            try:
                for topic, time, data in storage.records(topics):
                    try:
                        yield topic, time / 1e9, self._decoders[topic](data)
                    except _DAMAGE:
                        self.unreadable[topic] += 1
            except _DAMAGE:
                storage.is_cut = True

    def first(self, topic: str) -> tuple[str, float, Any] | None:
        return next(self.messages({topic}), None)

    def _open(self, path: Path) -> list[Storage]:
        if not path.exists():
            raise FileNotFoundError("there is no such file or folder")
        if path.name == "metadata.yaml":
            path = path.parent
        if not path.is_dir():
            return [self._open_file(path)]
        files = sorted((each for each in path.iterdir() if each.suffix in _SUFFIXES), key=_numbered)
        try:
            return [self._kept(Rosbag2(path))]
        except _DAMAGE:
            # A recorder that was killed leaves no metadata.yaml, and a last file with no end.
            if not files or len({file.suffix for file in files}) > 1:
                raise
        storages = [self._open_file(file) for file in files[:-1] or files]
        if len(files) > 1:
            try:
                storages.append(self._open_file(files[-1]))
            except _DAMAGE:
                storages[-1].is_cut = True
        if _files_listed(path) > len(files):
            storages[-1].is_cut = True
        return storages

    def _open_file(self, path: Path) -> Storage:
        if path.name.endswith((".bag", ".bag.active")):
            return self._kept(Ros1File(path))
        if path.suffix not in _SUFFIXES:
            raise ValueError("give a rosbag2 folder, or a .mcap, .db3 or .bag file")
        try:
            return self._kept(Rosbag2(path))
        except _DAMAGE:
            with suppress(_DAMAGE):
                return self._kept(CutMcap(path) if path.suffix == ".mcap" else CutSqlite(path))
            raise

    def _kept(self, storage: Storage) -> Storage:
        self.callback(storage.close)
        return storage


def _files_listed(folder: Path) -> int:
    """By metadata.yaml. It keeps the old names when the files are renamed."""
    try:
        metadata = yaml.safe_load((folder / "metadata.yaml").read_bytes())
        return len(metadata["rosbag2_bagfile_information"]["relative_file_paths"])
    except _DAMAGE:
        return 0


def _numbered(path: Path) -> list[object]:
    """So that run_10 comes after run_9."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name)]
