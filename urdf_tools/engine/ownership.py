"""Whose finding it is: the project's own, or that of a package that the project only uses."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, Finding
from urdf_tools.load.packages import absolute, enclosing_package, package_name, real_path
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import COMPUTED
from urdf_tools.source import Location, Source, Step

_QUOTED = re.compile(r"(?<!\w)'([^']+)'")
# A prefix from the caller is in every name, and is not what makes a number wrong.
_NAMING = frozenset({"name", "link", "joint", "reference"})


class Ownership:
    """A file is the project's own unless its package lies outside it, or in a copied repository."""

    def __init__(self, subject: Subject) -> None:
        self._description = description = subject.description
        self._homes: dict[str, Path | None] = {}
        project = subject.settings.project
        own = [m.folder for m in project.packages.values() if not project.copy_with(m.folder)]
        self._own = {None, self._home(description.name), *map(real_path, own)}

    def attributed(
        self, finding: Finding, fault: Fault, at_call: Callable[[Finding, Fault], Finding]
    ) -> Finding:
        """With its package; and at the project's own line, if that supplied the bad value."""
        is_vendor = self._is_foreign(finding.file)
        if is_vendor and isinstance(fault.at, Element):
            supplied = dict(self._supplied(fault.at, fault.attribute))
            is_vendor = not supplied and not self._names_own_part(finding.message)
            if attribute := _attribute_at_fault(fault.at, fault.attribute, supplied):
                finding = self._at_source(finding, fault.at, attribute, supplied[attribute])
        if not is_vendor:
            moved = at_call(finding, fault)
            finding = finding if self._is_foreign(moved.file) else moved
        home = self._home(finding.file)
        return replace(finding, package=package_name(home) if home else None, vendor=is_vendor)

    def _names_own_part(self, message: str) -> bool:
        """As when the vendor's arm is buried in the user's base."""
        robot = self._description.robot
        tables = (robot.link_named, robot.joint_named) if robot else ()
        parts = (table[n] for n in _QUOTED.findall(message) for table in tables if n in table)
        return any(not self._is_foreign(part.element.source.name) for part in parts)

    def _supplied(self, element: Element, at_fault: str | None) -> Iterator[tuple[str, Step]]:
        """The attributes that the project has a part in, each with the nearest of its lines."""
        for attribute, steps in (element.value_from or {}).items():
            own = [step for step in steps if not self._is_foreign(step.file)]
            if own and (attribute == at_fault or attribute not in _NAMING):
                yield attribute, own[0]

    def _at_source(self, finding: Finding, element: Element, attribute: str, step: Step) -> Finding:
        steps = (element.value_from or {})[attribute]
        callers = [index for index, call in enumerate(finding.via) if call.file == step.file]
        return replace(
            moved_to(finding, step, attribute, self._description.sources),
            via=finding.via[callers[-1] + 1 :] if callers else (),
            value_from=steps[steps.index(step) + 1 :],
        )

    def _is_foreign(self, file: str) -> bool:
        return self._home(file) not in self._own

    def _home(self, file: str) -> Path | None:
        """Past symlinks, since a workspace built with --symlink-install leads to the source."""
        if file not in self._homes:
            path = self._description.path if file == self._description.name else Path(file)
            self._homes[file] = path and enclosing_package(real_path(absolute(path)).parent)
        return self._homes[file]


def _attribute_at_fault(
    element: Element, named: str | None, supplied: dict[str, Step]
) -> str | None:
    """Only one that has no words of the macro's own: in `${prefix}_lnk` the typo is the macro's."""
    if named is None and len(set(supplied.values())) == 1:
        named = next(iter(supplied))
    if named is None or named not in supplied:
        return None
    rest = COMPUTED.sub("", element.written(named) or "")
    return None if any(map(str.isalpha, rest)) else named


def moved_to(finding: Finding, step: Step, what: str, sources: list[Source]) -> Finding:
    """To the line that supplied `what`. Its old place becomes `used_at`."""
    place = located(step, sources)
    return replace(
        finding,
        file=place.file,
        line=place.line,
        column=place.column,
        excerpt=place.excerpt,
        range=place.range,
        used_at=Step("use", what, finding.file, finding.line or 1, finding.column or 1),
    )


def located(step: Step, sources: list[Source]) -> Location:
    source = next((source for source in sources if source.name == step.file), None)
    if source is None:
        return Location(step.file, step.line, step.column)
    return source.locate_line(step.line, step.column)
