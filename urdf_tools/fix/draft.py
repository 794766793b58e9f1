"""A description with some fixes made, in memory only, and what a check then finds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path

from urdf_tools.editing.atomic import FileChange, change_of
from urdf_tools.editing.patch import patched
from urdf_tools.engine import run as engine
from urdf_tools.engine.trial import added_errors, run_every_rule
from urdf_tools.finding import Finding
from urdf_tools.fix.batches import Batch
from urdf_tools.frozen import frozen
from urdf_tools.load.description import load_path
from urdf_tools.load.inputs import overlaid
from urdf_tools.settings import Settings


@frozen()
class EditedModel:
    """`results` holds one check for each of the model's `variants`, its sets of arguments."""

    model: str
    variants: Sequence[Settings]
    results: Sequence[engine.Result]
    changes: Mapping[str, FileChange] = field(default_factory=dict)  # by the file's shown name
    fixed: tuple[Finding, ...] = ()

    @classmethod
    def read(cls, model: str, variants: Sequence[Settings]) -> EditedModel:
        return cls(model, variants, _check(model, variants, {}))

    def after(self, batches: Sequence[Batch]) -> EditedModel:
        changes = dict(self.changes)
        for source, data in patched(p for batch in batches for p in batch.patches).items():
            change, earlier = change_of(source, data), changes.get(source.name)
            changes[source.name] = change._replace(old=earlier.old) if earlier else change
        results = _check(self.model, self.variants, changes)
        fixed = (*self.fixed, *(finding for batch in batches for finding in batch.findings))
        return EditedModel(self.model, self.variants, results, changes, fixed)

    @property
    def edited(self) -> dict[Path, bytes]:
        return {change.path: change.new for change in self.changes.values()}

    def errors_beyond(self, earlier: EditedModel) -> list[Finding]:
        return [
            error
            for before, after in zip(earlier.results, self.results, strict=True)
            if before.subject
            for error in added_errors(
                before.subject.description.robot, before.findings, after.findings
            )
        ]


def _check(
    model: str, variants: Sequence[Settings], changes: Mapping[str, FileChange]
) -> list[engine.Result]:
    edited = {change.path: change.new for change in changes.values()}
    with overlaid(edited):  # the rules read the files around the model
        return [run_every_rule(load_path(model, each, edited), each) for each in variants]
