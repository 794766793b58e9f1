"""Checks a robot before and after it is adapted, so that no export is known not to load."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from urdf_tools import engine
from urdf_tools.analysis.mesh_files import mesh_files
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.tree import tree
from urdf_tools.errors import UsageError
from urdf_tools.export.notes import Notes
from urdf_tools.finding import Finding, Harm
from urdf_tools.load.description import Description, load_text
from urdf_tools.rules.registry import all_rules
from urdf_tools.rules.rule import Stage
from urdf_tools.settings import Settings
from urdf_tools.targets.registry import TARGETS
from urdf_tools.wording import names

# With one of these there is no telling what robot was meant, or no file to copy.
_UNCLEAR = ("xacro-", "tree-", "number-", "xml-malformed", "xml-encoding", "mesh-unreadable")
_MENDED = ("number-whitespace",)
_NO_FILE = ("mesh-missing", "mesh-package-missing", "mesh-path-invalid")


class RefusedError(Exception):
    """The robot is at fault, and nothing was written."""

    def __init__(self, reason: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(reason)
        self.findings = findings


class Gate:
    def __init__(
        self, description: Description, settings: Settings, targets: tuple[str, ...]
    ) -> None:
        # What the user ignores or regrades, a simulator still minds.
        self._settings = Settings(
            targets=targets,
            distro=settings.distro,
            packages=settings.packages,
            package_paths=settings.package_paths,
            select=tuple(
                rule.name
                for rule in all_rules().values()
                if rule.stage is not Stage.SEARCH and rule.family not in ("ledger", "srdf")
            ),
        )
        self.source, self._source_findings = self._check(description)
        self._findings: Sequence[Finding] = ()

    def _check(self, description: Description) -> tuple[Subject, Sequence[Finding]]:
        result = engine.run(description, self._settings)
        if result.crashes or result.subject is None:
            raise UsageError("\n".join(result.crashes))
        return result.subject, result.findings

    def admit_source(self) -> None:
        findings = self._source_findings
        errors = [f for f in findings if f.severity == "error" and f.rule not in _MENDED]
        if unclear := [f for f in errors if f.rule.startswith(_UNCLEAR)]:
            raise RefusedError("the description must be mended first", unclear)
        if not tree(self.source).is_sound or not self.source.description.can_be_judged:
            raise RefusedError("its links and joints do not form one tree", errors)
        if absent := [uri for uri, f in mesh_files(self.source).items() if not f.resource.path]:
            causes = [finding for finding in findings if finding.rule in _NO_FILE]
            raise RefusedError(f"there is no file to copy for {names(absent, most=2)}", causes)

    def check_adapted(self, urdf: bytes, folder: Path) -> Subject:
        description = load_text(urdf, "robot.urdf", self._settings, expand=False, folder=folder)
        subject, self._findings = self._check(description)
        return subject

    def harmed(self, *harms: Harm) -> list[Finding]:
        """The adapted robot's findings with such an effect, placed in the source."""
        written = {(f.rule, f.link, f.joint): f for f in reversed(self._source_findings)}
        return [
            written.get((f.rule, f.link, f.joint)) or replace(f, line=None, column=None)
            for f in self._findings
            if any(f.effects[t].harm in harms for t in self._settings.targets if t in f.effects)
        ]

    def refuse_if_rejected(self) -> None:
        if rejected := self.harmed(Harm.REJECTS):
            effects = ((t, f.effects.get(t)) for f in rejected for t in self._settings.targets)
            who = next((t for t, e in effects if e and e.harm is Harm.REJECTS), None)
            raise RefusedError(f"{TARGETS[who].title if who else 'it'} would not load it", rejected)

    def note_what_remains(self, notes: Notes, handled: Iterable[str] = ()) -> None:
        for finding in self._findings:
            if finding.rule in handled:
                continue
            effects = [(t, finding.effects.get(t)) for t in self._settings.targets]
            said = [
                f"{TARGETS[t].title} {e.text}"
                for t, e in effects
                if e and e.harm is not Harm.TOLERATES
            ]
            if said or finding.severity == "error":
                what = said[0] if said else "an error, which `urdf-tools check` explains"
                owner = finding.link or finding.joint
                notes.add("remains", f"[{finding.rule}] {what}", *filter(None, [owner]))
