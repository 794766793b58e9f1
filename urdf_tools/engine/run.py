"""Runs the rules, asks the targets, and grades what they found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING

from urdf_tools.analysis.ledger.verdict import Verdict, verdict
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.suppressions import suppressions
from urdf_tools.engine import suppression
from urdf_tools.engine.calls import Calls
from urdf_tools.engine.grading import JudgedFault, as_finding, merge_by_cause, with_fixes
from urdf_tools.engine.ownership import Ownership
from urdf_tools.engine.repeated_includes import merge_repeated_includes
from urdf_tools.engine.selection import selection
from urdf_tools.errors import UsageError
from urdf_tools.finding import Cause, Effect, Finding, Harm, NotChecked, Outcome, Severity
from urdf_tools.frozen import frozen
from urdf_tools.load.collector import paused_collector
from urdf_tools.load.description import Description
from urdf_tools.rules import registry as rules
from urdf_tools.rules.rule import Rule, Stage
from urdf_tools.rules.scope import in_scope
from urdf_tools.settings import Settings
from urdf_tools.targets import registry as targets
from urdf_tools.targets.target import Found

if TYPE_CHECKING:
    from urdf_tools.analysis.simulation.trials import TrialRun
    from urdf_tools.recording import RecordedRun
    from urdf_tools.targets.confirmation import Confirmation


@frozen()
class Result:
    """All that one check found. `cases` is parallel to `findings`, with the rules' faults.

    `confirmed` has what the real consumers did, by target, if they were asked. `simulate` gives
    its `trials`, or the `refusal` that says why there are none.
    """

    path: str
    args: Mapping[str, str]
    robot: str | None
    links: int | None
    joints: int | None
    distro: str
    findings: tuple[Finding, ...]
    not_checked: tuple[NotChecked, ...]
    targets: Mapping[str, Outcome]
    verdict: Verdict
    strict: bool = False
    require: str | None = None
    suppressed: int = 0
    baselined: int = 0
    crashes: tuple[str, ...] = ()
    confirmed: Mapping[str, Confirmation] = field(default_factory=dict)
    distro_evidence: str | None = None  # if the distro was inferred
    refusal: str | None = None
    recording: RecordedRun | None = field(default=None, repr=False, compare=False)
    trials: TrialRun | None = field(default=None, repr=False, compare=False)
    subject: Subject | None = field(default=None, repr=False, compare=False)
    cases: tuple[JudgedFault, ...] = field(default=(), repr=False, compare=False)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def failures(self) -> list[Finding]:
        """The findings that fail the check."""
        failing = ("error", "warning") if self.strict else ("error",)
        return [finding for finding in self.findings if finding.severity in failing]

    @property
    def shortfalls(self) -> list[str]:
        """What was required and does not hold."""
        failing = ("rejects", "alters") if self.strict else ("rejects",)
        unmet = [
            f"{name} is selected, and really {real.outcome} the robot"
            for name, real in self.confirmed.items()
            if self.targets[name].selected and real.is_worse_than(self.targets[name].outcome)
            if real.outcome in failing
        ]
        if self.require is not None and not self.verdict.meets(self.require):
            unmet.append(f"the verdict is {self.verdict.level}, but {self.require} is required")
        return [*unmet, self.refusal] if self.refusal else unmet

    def exit_status(self) -> int:
        fails = self.failures or self.shortfalls or self.links is None
        return 2 if self.crashes else 1 if fails else 0

    def detached(self) -> Result:
        """Without the model: small enough to keep many, and to send to another process."""
        return replace(self, subject=None, cases=())


@paused_collector()
def run(description: Description, settings: Settings) -> Result:
    """Raises UsageError for a rule or target name that does not exist."""
    subject, robot = Subject(description, settings), description.robot
    rule_run = _RuleRun(subject, in_scope(rules.rule_names(), subject))
    cases = rule_run.cases(Stage.SOURCE, *((Stage.ROBOT, Stage.SEARCH) if robot else ()))
    merged = merge_by_cause(cases)
    outcomes = {name: rule_run.outcome(name, merged) for name in targets.TARGETS}
    graded = rule_run.graded(cases)
    if robot:
        graded += rule_run.graded(rule_run.cases(Stage.LAST))
    else:
        rule_run.not_checked.append(NotChecked("the links and joints", "no URDF could be read"))
    graded = sorted(with_fixes(graded, description), key=_place)
    return Result(
        path=description.name,
        args=dict(settings.args) if description.expansion else {},
        robot=robot.name if robot else None,
        links=len(robot.links) if robot else None,
        joints=len(robot.joints) if robot else None,
        distro=settings.distro,
        distro_evidence=settings.evidence.get("distro"),
        findings=tuple(finding for finding, _ in graded),
        not_checked=tuple(dict.fromkeys(rule_run.not_checked)),
        targets=outcomes,
        verdict=verdict(subject, [finding for finding, _ in graded]),
        strict=settings.strict,
        require=settings.require,
        suppressed=rule_run.suppressed,
        crashes=tuple(rule_run.crashes),
        subject=subject,
        cases=tuple(case for _, case in graded),
    )


def judge_trials(checked: Result, subject: Subject) -> Result:
    """With the findings about the subject's trials, in place of those of the check."""
    from urdf_tools.analysis.simulation.trials import trial_run

    rule_run = _RuleRun(subject, sorted(rules.expand(["trial"])))
    graded = sorted(rule_run.graded(rule_run.cases(Stage.TRIAL)), key=_place)
    return replace(
        checked,
        findings=tuple(finding for finding, _ in graded),
        not_checked=tuple(rule_run.not_checked),
        verdict=verdict(subject, [finding for finding, _ in graded]),
        suppressed=rule_run.suppressed,
        crashes=tuple(rule_run.crashes),
        trials=trial_run(subject),
        cases=tuple(case for _, case in graded),
    )


def enabled_rules(settings: Settings) -> set[str]:
    chosen = rules.expand(settings.select) if settings.select else set(rules.rule_names())
    return chosen - rules.expand(settings.ignore)


class _RuleRun:
    """One run of the rules. Those that are switched off still run, since the targets need them."""

    def __init__(self, subject: Subject, names: Iterable[str]) -> None:
        self.subject = subject
        self.rules = [rules.rule_named(name) for name in names]
        self.enabled = enabled_rules(subject.settings)
        self.selection = selection(subject)
        self.not_checked: list[NotChecked] = []
        self.crashes: list[str] = []
        self.suppressed = 0
        # The targets whose answer can be trusted.
        self.answering = dict(targets.TARGETS) if subject.description.can_be_judged else {}

    def cases(self, *stages: Stage) -> list[JudgedFault]:
        cases: list[JudgedFault] = []
        for rule in self.rules:
            if rule.stage in stages and (
                rule.stage is not Stage.SEARCH or rule.name in self.enabled
            ):
                try:
                    cases += self._apply(rule)
                except (UsageError, MemoryError):
                    raise
                except Exception as error:
                    cause = f"{type(error).__name__}: {error}"
                    self.crashes.append(f"rule '{rule.name}' crashed: {cause}")
                    self.not_checked.append(NotChecked(f"rule '{rule.name}'", "it crashed"))
        return cases

    def _apply(self, rule: Rule) -> list[JudgedFault]:
        subject, cases = self.subject, []
        for item in rule.check(subject, **subject.settings.thresholds.get(rule.name, {})):
            if not isinstance(item, NotChecked):
                cause = rule.cause_of(item)
                effects = self._ask(Found(cause, subject, item.at, item.attribute)) if cause else {}
                cases.append(
                    JudgedFault(rule, item, cause, item.severity or rule.severity, effects)
                )
            elif rule.name in self.enabled:
                self.not_checked.append(item)
        return cases

    def _ask(self, found: Found[Cause]) -> dict[str, Effect]:
        """A target that crashes becomes unknown. That fails the check only if it is selected."""
        effects = {}
        for name, target in list(self.answering.items()):
            try:
                if effect := target.effect(found):
                    effects[name] = effect
            except (UsageError, MemoryError):
                raise
            except Exception as error:
                del self.answering[name]
                crash = f"crashed: {type(error).__name__}: {error}"
                self.not_checked.append(NotChecked(f"target '{name}'", f"it {crash}"))
                if name in self.selection.selected:
                    self.crashes.append(f"target '{name}' {crash}")
        return effects

    def outcome(self, target: str, cases: list[JudgedFault]) -> Outcome:
        role = target in self.selection.selected, self.selection.used.get(target)
        if target not in self.answering:
            return Outcome("unknown", (), *role)
        harms = [(c.rule.name, c.effects[target].harm) for c in cases if target in c.effects]
        rejecting = [rule for rule, harm in harms if harm is Harm.REJECTS]
        because = rejecting or [rule for rule, harm in harms if harm is not Harm.TOLERATES]
        return Outcome(
            "rejects" if rejecting else "alters" if because else "loads",
            tuple(dict.fromkeys(because)),
            *role,
        )

    def graded(self, cases: list[JudgedFault]) -> list[tuple[Finding, JudgedFault]]:
        comments, graded = suppressions(self.subject), []
        merged = merge_by_cause([case for case in cases if case.rule.name in self.enabled])
        ownership, calls = Ownership(self.subject), Calls(self.subject, merged)
        for case in merge_repeated_includes(merged, self.subject.description):
            finding = as_finding(case, self.selection, self.subject)
            if comments and suppression.is_suppressed(finding, comments):
                self.suppressed += 1
                continue
            finding = ownership.attributed(finding, case.fault, calls.placed)
            if kept := suppression.overridden(finding, self.subject.settings.overrides):
                graded.append((kept, case))
        if comments:
            suppression.mark_used(self._partly_blind(), comments)
        return graded

    def _partly_blind(self) -> set[str]:
        """The rules that may have found more on another machine, or with other flags."""
        needing_files = ("mesh", "mass", "inertia", "collision", "geometry")
        blind = rules.expand(needing_files) if self.not_checked else set()
        not_run = ["trial"] if self.subject.settings.recording else ["trial", "live"]
        return blind | rules.expand(not_run) | (set(rules.rule_names()) - self.enabled)


def _place(graded: tuple[Finding, JudgedFault]) -> tuple[str, int, int]:
    finding = graded[0]
    return finding.file, finding.line or 0, finding.column or 0
