"""A description with some fixes made, in memory only, and what a check then finds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from urdf_tools import engine
from urdf_tools.analysis.patching.patch import patched
from urdf_tools.errors import UsageError
from urdf_tools.finding import Finding
from urdf_tools.load.description import load_path
from urdf_tools.repair.atomic import Change, change_of
from urdf_tools.repair.batches import Batch
from urdf_tools.settings import Settings


@dataclass(frozen=True)
class Draft:
    """`results` holds one check for each of the model's `variants`, its sets of arguments."""

    model: str
    variants: Sequence[Settings]
    results: Sequence[engine.Result]
    changes: Mapping[str, Change] = field(default_factory=dict)  # by the file's shown name
    fixed: tuple[Finding, ...] = ()

    @classmethod
    def read(cls, model: str, variants: Sequence[Settings]) -> Draft:
        return cls(model, variants, _check(model, variants, {}))

    def after(self, batches: Sequence[Batch]) -> Draft:
        changes = dict(self.changes)
        for source, data in patched(p for batch in batches for p in batch.patches).items():
            change, earlier = change_of(source, data), changes.get(source.name)
            changes[source.name] = change._replace(old=earlier.old) if earlier else change
        results = _check(self.model, self.variants, changes)
        fixed = (*self.fixed, *(finding for batch in batches for finding in batch.findings))
        return Draft(self.model, self.variants, results, changes, fixed)

    def errors_beyond(self, earlier: Draft) -> list[Finding]:
        pairs = zip(earlier.results, self.results, strict=True)
        return [error for before, after in pairs for error in _added(before, after)]


def _check(
    model: str, variants: Sequence[Settings], changes: Mapping[str, Change]
) -> list[engine.Result]:
    edited = {change.path: change.new for change in changes.values()}
    results = [engine.run(load_path(model, each, edited), each) for each in variants]
    if crashes := [crash for result in results for crash in result.crashes]:
        raise UsageError("\n".join([*crashes, "Nothing was changed."]))
    return results


def _added(before: engine.Result, after: engine.Result) -> list[Finding]:
    robot = before.subject.description.robot if before.subject else None
    if robot is None:
        return []  # nothing could be checked before: what shows now was hidden, not added

    def identity(finding: Finding) -> tuple[str, str | None, str | None]:
        """Not by line or message, which fixes change; nor by a name that a fix brought to light."""
        link = finding.link if finding.link in robot.link_named else None
        return finding.rule, link, finding.joint if finding.joint in robot.joint_named else None

    known = Counter(identity(f) for f in before.findings if f.severity == "error")
    added = []
    for finding in (f for f in after.findings if f.severity == "error"):
        known[identity(finding)] -= 1
        if known[identity(finding)] < 0:
            added.append(finding)
    return added
