"""Makes fixes until none is left, and keeps only those that add no error."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from urdf_tools import engine
from urdf_tools.errors import UsageError
from urdf_tools.finding import Finding
from urdf_tools.repair.atomic import Change
from urdf_tools.repair.batches import Batch, batches, plans_of
from urdf_tools.repair.draft import Draft
from urdf_tools.settings import Settings

# xacro shows one failure at a time, so each slip in a name takes a round of its own.
_MOST_ROUNDS = 100
_MOST_FOLLOW_UPS = 4


class Repair(NamedTuple):
    """What `repair` found to do. `remaining` are the findings of the result."""

    changes: Mapping[str, Change]
    fixed: Sequence[Finding]
    declined: Sequence[tuple[Finding, str]]  # with the reason
    remaining: Sequence[Finding]


def repair(model: str, variants: Sequence[Settings], unsafe: bool = False) -> Repair:
    """Nothing is written. `variants` are the model's settings, one for each set of arguments."""
    return _Repairer(model, variants, unsafe).run()


class _Repairer:
    def __init__(self, model: str, variants: Sequence[Settings], unsafe: bool) -> None:
        self._unsafe = unsafe
        self._selected = engine.enabled_rules(variants[0])
        # Selecting rules narrows what is fixed, but not what counts as a new error.
        self._draft = Draft.read(model, [replace(each, select=()) for each in variants])
        self._seen = {self._state(self._draft)}
        self._dropped: dict[int, str] = {}  # by the id of a finding in the current draft

    def run(self) -> Repair:
        for _ in range(_MOST_ROUNDS):
            self._dropped.clear()
            if not any(map(self._advance, range(len(self._draft.variants)))):
                return self._outcome()
        raise UsageError(f"the fixes do not settle in {_MOST_ROUNDS} rounds. Nothing was changed.")

    def _advance(self, variant: int) -> bool:
        """Make as many of one check's fixes as do no harm, halving the rest to find those."""
        base = self._draft
        kept: list[Batch] = []
        pending = [batches(base.results[variant], self._unsafe, self._is_selected)]
        while pending:
            if not (group := pending.pop()):
                continue
            trial, added = self._attempt(base, [*kept, *group])
            if not added and self._state(trial) not in self._seen:
                kept, self._draft = [*kept, *group], trial
            elif len(group) > 1:
                pending += _split(group, added)
            else:
                reason = "another fix would undo it"
                if added:
                    reason = f"it would bring an error: [{added[0].rule}] {added[0].message}"
                self._dropped |= {id(finding): reason for finding in group[0].findings}
        self._seen.add(self._state(self._draft))
        return bool(kept)

    def _attempt(self, base: Draft, group: list[Batch]) -> tuple[Draft, list[Finding]]:
        """A mended element may show faults of its own: these are forgiven if they can be fixed."""
        trial = base.after(group)
        for _ in range(_MOST_FOLLOW_UPS):
            if not (more := self._fixes_for(trial.errors_beyond(base), trial)):
                break
            trial = trial.after(more)
        return trial, trial.errors_beyond(base)

    def _fixes_for(self, errors: list[Finding], draft: Draft) -> list[Batch]:
        ids = set(map(id, errors))
        found = (batches(each, self._unsafe, lambda f: id(f) in ids) for each in draft.results)
        return next(filter(None, found), []) if errors else []

    def _is_selected(self, finding: Finding) -> bool:
        return finding.rule in self._selected

    @staticmethod
    def _state(draft: Draft) -> frozenset[Change]:
        return frozenset(change for change in draft.changes.values() if change.new != change.old)

    def _outcome(self) -> Repair:
        draft = self._draft
        declined: dict[object, tuple[Finding, str]] = {}
        remaining: dict[object, Finding] = {}
        for result in draft.results:
            for finding, plan in plans_of(result):
                reason = plan.declined or self._dropped.get(id(finding))
                if reason and self._is_selected(finding) and (plan.safe or self._unsafe):
                    declined.setdefault(_identity(finding), (finding, reason))
            remaining |= {_identity(f): f for f in result.findings if self._is_selected(f)}
        changes = {name: each for name, each in draft.changes.items() if each.new != each.old}
        return Repair(changes, draft.fixed, list(declined.values()), list(remaining.values()))


def _identity(finding: Finding) -> object:
    return finding.rule, finding.file, finding.line, finding.column, finding.via, finding.message


def _split(group: list[Batch], added: list[Finding]) -> list[list[Batch]]:
    """The fixes on the links and joints of the new errors apart from the others, or two halves."""
    blamed = {(error.link, error.joint) for error in added}
    suspects = [b for b in group if any((f.link, f.joint) in blamed for f in b.findings)]
    if 0 < len(suspects) < len(group):
        apart = set(suspects)
        return [suspects, [batch for batch in group if batch not in apart]]
    return [group[len(group) // 2 :], group[: len(group) // 2]]
