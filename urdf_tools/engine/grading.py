"""From a rule's fault to a user's finding: one for each cause, graded by the selected targets."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from urdf_tools.analysis.extensions.pairing import why_unpaired
from urdf_tools.analysis.extensions.parts import part_about
from urdf_tools.analysis.subject import Subject
from urdf_tools.engine.relevance import why_unfelt
from urdf_tools.engine.selection import Selection
from urdf_tools.finding import Cause, Effect, Fault, Finding, Harm, Severity, worst
from urdf_tools.load.description import Description
from urdf_tools.model.element import Element
from urdf_tools.rules.rule import Rule
from urdf_tools.source import Location

_HARMS = list(Harm)
_SEVERITY_OF: Mapping[Harm, Severity] = {
    Harm.REJECTS: "error",
    Harm.DROPS: "error",
    Harm.CHANGES: "warning",
    Harm.TOLERATES: "info",
}


class JudgedFault(NamedTuple):
    """A fault, with what each target does about it."""

    rule: Rule
    fault: Fault
    cause: Cause | None
    severity: Severity
    effects: Mapping[str, Effect]


def merge_by_cause(cases: list[JudgedFault]) -> list[JudgedFault]:
    """Merge each fault that another one caused into that cause."""
    causes: dict[Hashable, int] = {}
    for index, case in enumerate(cases):
        if case.fault.key is not None:
            causes.setdefault(case.fault.key, index)
    folded = dict(enumerate(cases))
    for index, echo in enumerate(cases):
        chain = [index]
        while (cause := causes.get(cases[chain[-1]].fault.caused_by, index)) not in chain:
            chain.append(cause)
        if len(chain) > 1 and chain[-1] in folded:
            folded[chain[-1]] = joined(folded[chain[-1]], echo)
            del folded[index]
    return list(folded.values())


def joined(cause: JudgedFault, echo: JudgedFault) -> JudgedFault:
    effects = dict(cause.effects)
    for target, effect in echo.effects.items():
        if target not in effects or _HARMS.index(effect.harm) < _HARMS.index(effects[target].harm):
            effects[target] = effect
    return cause._replace(severity=worst(cause.severity, echo.severity), effects=effects)


def as_finding(case: JudgedFault, selection: Selection, subject: Subject) -> Finding:
    fault, at = case.fault, case.fault.at
    message, link, joint = fault.message, fault.link, fault.joint
    value_from = None
    if isinstance(at, Element):
        location, owner = at.locate(fault.attribute), at.owner
        value_from = (at.value_from or {}).get(fault.attribute or "")
        name = owner.get("name")
        if link is None and joint is None and name and owner.tag in ("link", "joint"):
            message = f"{owner.tag} '{name}': {message}"
            link, joint = (name, None) if owner.tag == "link" else (None, name)
        elif link is None and joint is None and subject.description.robot:
            link, joint = part_about(at, subject.robot)
    else:
        location = at or Location(subject.description.name)
    severity, advice_because = _severity(case, selection, subject)
    return Finding(
        case.rule.name,
        severity,
        message,
        fault.help,
        link,
        joint,
        location.file,
        location.line,
        location.column,
        location.via,
        location.excerpt,
        case.effects,
        value_from=value_from or (),
        range=location.range,
        size=fault.size if fault.size and 0 < fault.size < math.inf else None,
        advice_because=advice_because,
    )


def _severity(
    case: JudgedFault, selection: Selection, subject: Subject
) -> tuple[Severity, str | None]:
    """A fault is advice where the project never feels it, unless a selected target does."""
    usual = worst(case.severity, *_raised(case, selection))
    why = why_unfelt(case.rule.name, usual, subject, selection)
    if not why and usual == "warning":
        why = why_unpaired(case.rule.name, case.fault, subject)
    is_felt = not why or set(_raised(case, selection._replace(used={}))) - {"info"}
    return (usual, None) if is_felt else ("info", why)


def _raised(case: JudgedFault, selection: Selection) -> Iterator[Severity]:
    for target, effect in case.effects.items():
        if target in selection.selected:
            yield _SEVERITY_OF[effect.harm]
        elif target in selection.used and effect.harm is not Harm.TOLERATES:
            yield "warning"


def with_fixes(
    graded: list[tuple[Finding, JudgedFault]], description: Description
) -> list[tuple[Finding, JudgedFault]]:
    """Mark the findings whose fix can really be written. A macro's calls must agree on it."""
    if not any(case.fault.fix for _, case in graded):
        return graded
    from urdf_tools.editing.plan import plan

    plans = plan([case.fault.fix for _, case in graded], description)
    return [
        (p.offered_on(finding) if p else finding, case)
        for (finding, case), p in zip(graded, plans, strict=True)
    ]
