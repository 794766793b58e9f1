"""The two sides of a comparison, and one difference between them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from pathlib import Path
from typing import Any

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Finding, NotChecked
from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Robot


@frozen()
class Side:
    """A loaded robot. `actual` gives the file that stands for a path on this side.

    `folder` is where an earlier revision was unpacked, and `prefix` what users see in its place.
    """

    name: str
    subject: Subject
    actual: Callable[[Path], Path] = lambda path: path
    folder: Path | None = None
    prefix: str = ""
    not_checked: tuple[NotChecked, ...] = ()

    @property
    def robot(self) -> Robot:
        return self.subject.robot

    def shown(self, text: str) -> str:
        if self.folder is None:
            return text
        return text.replace(f"{self.folder}{os.sep}", self.prefix)

    def relabelled(self, finding: Finding) -> Finding:
        file, message, advice = map(self.shown, (finding.file, finding.message, finding.help))
        via = tuple(replace(step, file=self.shown(step.file)) for step in finding.via)
        return replace(finding, via=via, file=file, message=message, help=advice)

    def portable(self, word: str) -> str:
        """What `$(find package)` made absolute is the same wherever the package lies."""
        if "/" in word:
            for name, root in self.subject.description.resources.packages.found().items():
                word = word.replace(f"{root}/", f"$(find {name})/")
        return self.shown(word)


@frozen()
class Change:
    """`text` follows the part's name. `at` is in the new robot, unless the part was removed."""

    kind: str
    part: str  # robot, link, joint, or an extension's tag
    name: str
    text: str
    at: Element | None = None
    values: Mapping[str, Any] = field(default_factory=dict)


@frozen()
class ComparedPart:
    """A link or joint of the new robot, which changes are about."""

    element: Element

    def change(self, kind: str, text: str, at: Element | None = None, **values: Any) -> Change:
        name = self.element.get("name") or ""
        return Change(kind, self.element.tag, name, text, at or self.element, values)
