"""What the steps of one export share."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.export.assets import Assets
from urdf_tools.export.document import Document
from urdf_tools.export.notes import Notes
from urdf_tools.targets.registry import TARGETS


@dataclass
class Job:
    """`subject` is the source, which never changes. `document` is the copy that is adapted."""

    subject: Subject
    document: Document
    folder: Path  # where the export is built
    assets: Assets
    targets: tuple[str, ...]
    floating_base: bool = False
    notes: Notes = field(default_factory=Notes)

    def first_of(self, *targets: str) -> str | None:
        """The title of the first of these that the export is for."""
        return next((TARGETS[name].title for name in targets if name in self.targets), None)
