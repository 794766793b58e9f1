"""Lists what a robot has that a format cannot hold."""

from __future__ import annotations

from collections.abc import Mapping

from urdf_tools.export.job import Job


def note_losses(job: Job, format: str, lost: Mapping[str, str]) -> None:
    """`lost` gives the words for each path below <robot>."""
    found = [words for path, words in lost.items() if job.document.root.find(path) is not None]
    job.notes.add_each("lost", f"what does not carry over to {format}", found)
