"""Tells when the files behind a description change."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path


class Watch:
    """Polls: a description has few files, and polling also works on mounted folders."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._states = {path: _state(path) for path in paths}

    def changed(self) -> bool:
        """Whether any was saved, made or removed since the last look."""
        before, self._states = self._states, {path: _state(path) for path in self._states}
        return before != self._states

    def follow(self, paths: Iterable[Path]) -> None:
        """Watch these instead. A save to a known file since the last look still counts."""
        self._states = {p: self._states[p] if p in self._states else _state(p) for p in paths}


def _state(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
