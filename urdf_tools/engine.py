"""Runs the rules, asks the targets, and grades what they found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from urdf_tools.analysis.subject import Subject
from urdf_tools.errors import UsageError
from urdf_tools.finding import Finding, Harm, NotChecked, Outcome, Severity
from urdf_tools.grading import Case, as_finding, fold_echoes
from urdf_tools.load.description import Description
from urdf_tools.rules import registry as rules
from urdf_tools.rules.rule import Rule, Stage
from urdf_tools.settings import Settings
from urdf_tools.targets import registry as targets


@dataclass(frozen=True)
class Result:
    """All that one check found. `cases` lies parallel to `findings`, with the rules' faults."""

    path: str
    robot: str | None
    links: int | None
    joints: int | None
    distro: str
    findings: tuple[Finding, ...]
    not_checked: tuple[NotChecked, ...]
    targets: Mapping[str, Outcome]
    crashes: tuple[str, ...] = ()
    subject: Subject | None = field(default=None, repr=False, compare=False)
    cases: tuple[Case, ...] = field(default=(), repr=False, compare=False)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def exit_status(self, strict: bool = False) -> int:
        if self.crashes:
            return 2
        return 1 if self.count("error") or (strict and self.count("warning")) else 0

    def detached(self) -> Result:
        """Without the model: small enough to keep many, and to send to another process."""
        return replace(self, subject=None, cases=())


def run(description: Description, settings: Settings) -> Result:
    """Raises UsageError for a rule or target name that does not exist."""
    subject, robot = Subject(description, settings), description.robot
    enabled = enabled_rules(settings)
    selected = _selected_targets(subject)
    cases: list[Case] = []
    not_checked: list[NotChecked] = []
    crashes: list[str] = []
    for rule in rules.all_rules().values():
        if robot is None and rule.stage is not Stage.SOURCE:
            continue
        if rule.stage is Stage.SEARCH and rule.name not in enabled:
            continue
        try:
            found, skipped = _apply(rule, subject)
        except UsageError:
            raise
        except Exception as error:
            crashes.append(f"rule '{rule.name}' crashed: {type(error).__name__}: {error}")
            not_checked.append(NotChecked(f"rule '{rule.name}'", "it crashed, which is a bug"))
            continue
        cases += found
        not_checked += skipped if rule.name in enabled else []
    if robot is None:
        not_checked.append(NotChecked("the robot's links and joints", "no URDF could be read"))

    outcomes = _outcomes(fold_echoes(cases), selected, description.can_be_judged)
    kept = fold_echoes([case for case in cases if case.rule.name in enabled])
    graded = sorted(((as_finding(case, selected, subject), case) for case in kept), key=_place)
    return Result(
        description.name,
        robot.name if robot else None,
        len(robot.links) if robot else None,
        len(robot.joints) if robot else None,
        settings.distro,
        tuple(finding for finding, _ in graded),
        tuple(dict.fromkeys(not_checked)),
        outcomes,
        tuple(crashes),
        subject,
        tuple(case for _, case in graded),
    )


def enabled_rules(settings: Settings) -> set[str]:
    chosen = rules.expand(settings.select) if settings.select else set(rules.all_rules())
    return chosen - rules.expand(settings.ignore)


def _selected_targets(subject: Subject) -> tuple[str, ...]:
    names = list(subject.settings.targets or ["urdfdom"])
    robot = subject.description.robot
    if robot and robot.element.find("ros2_control") and "ros2_control" in targets.TARGETS:
        names.append("ros2_control")
    return targets.expand(names)


def _apply(rule: Rule, subject: Subject) -> tuple[list[Case], list[NotChecked]]:
    cases, skipped = [], []
    minders = targets.TARGETS.values() if subject.description.can_be_judged else ()
    for item in rule.check(subject, **subject.settings.thresholds.get(rule.name, {})):
        if isinstance(item, NotChecked):
            skipped.append(item)
        else:
            effects = {t.name: e for t in minders if (e := t.effect(rule.name, item, subject))}
            cases.append(Case(rule, item, item.severity or rule.severity, effects))
    return cases, skipped


def _outcomes(cases: list[Case], selected: Iterable[str], judged: bool) -> dict[str, Outcome]:
    outcomes = {}
    for name in targets.TARGETS:
        harms = [(c.rule.name, c.effects[name].harm) for c in cases if name in c.effects]
        fatal = [rule for rule, harm in harms if harm is Harm.REJECTS]
        because = fatal or [rule for rule, harm in harms if harm is not Harm.TOLERATES]
        outcome: Literal["loads", "alters", "rejects", "unknown"]
        outcome = "rejects" if fatal else "alters" if because else "loads" if judged else "unknown"
        outcomes[name] = Outcome(outcome, tuple(dict.fromkeys(because)), name in selected)
    return outcomes


def _place(graded: tuple[Finding, Case]) -> tuple[str, int, int]:
    finding = graded[0]
    return finding.file, finding.line or 0, finding.column or 0
