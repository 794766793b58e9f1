"""Whether a fault in a macro is the macro's own, or that of the call which gave it the value."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from urdf_tools.analysis.subject import Subject
from urdf_tools.engine.grading import JudgedFault
from urdf_tools.engine.ownership import located
from urdf_tools.finding import Fault, Finding
from urdf_tools.model.element import Element
from urdf_tools.source import Step

# These blame a value. Others blame that an attribute is there at all, which no call can change.
_OF_A_VALUE = (
    "mass-centre-", "mass-density", "mass-grams", "mass-negative", "mass-ratio", "mass-tiny",
    "mass-twins", "inertia-", "limit-zero", "limit-negative", "limit-effort-too-low",
    "limit-degrees", "limit-millimetres", "frame-footprint", "frame-sides-swapped", "joint-twins",
    "joint-friction-too-high", "collision-mismatch", "stand-unanchored",
)  # fmt: skip
_OF_ONE_PART = ("mass-", "inertia-", "limit-", "frame-", "joint-", "collision-", "geometry-")
_PLAIN = re.compile(r"\$\{\s*\w+\s*\}")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_LITERAL = re.compile(r'(="|\bwrite )-?\d')


class Calls:
    """Knows all the faults, since a number that suits every call may be written in the macro."""

    def __init__(self, subject: Subject, cases: Sequence[JudgedFault]) -> None:
        self._subject = subject
        self._advised = Counter(_advice(case.fault) for case in cases)

    def placed(self, finding: Finding, fault: Fault) -> Finding:
        element = fault.at
        if finding.used_at or not isinstance(element, Element):
            return finding
        macro = next((step for step in element.via if step.kind == "macro"), None)
        if macro is None:
            return finding
        if finding.rule.startswith(_OF_A_VALUE):
            if step := _passed_in(element, fault.attribute):
                return self._moved(finding, step, fault.attribute or "")
            if _is_sound_formula(element, macro):
                advice = f"{finding.help}; '{macro.name}' has the usual formula, so check this call"
                return replace(self._moved(finding, macro, element.tag), help=advice)
        has_number = finding.rule.startswith(_OF_ONE_PART) and _LITERAL.search(finding.help)
        if has_number and self._advised[_advice(fault)] < self._expansions[_line(element)]:
            shared = f"other calls of '{macro.name}' need other values, so use a parameter"
            return replace(finding, help=f"{finding.help}; {shared}")
        return finding

    def _moved(self, finding: Finding, step: Step, what: str) -> Finding:
        place = located(step, self._subject.description.sources)
        call = _call_with(step, finding.via)
        return replace(
            finding,
            file=place.file,
            line=place.line,
            column=place.column,
            excerpt=place.excerpt,
            range=place.range,
            via=finding.via[finding.via.index(call) + 1 :] if call else (),
            value_from=(),
            used_at=Step("use", what, finding.file, finding.line or 1, finding.column or 1),
        )

    @cached_property
    def _expansions(self) -> Counter[Hashable]:
        robot = self._subject.description.robot
        return Counter(map(_line, robot.element.walk() if robot else ()))


def _line(element: Element) -> Hashable:
    return element.source.name, element.offset


def _advice(fault: Fault) -> Hashable:
    return (_line(fault.at), fault.help) if isinstance(fault.at, Element) else None


def _call_with(step: Step, via: Sequence[Step]) -> Step | None:
    """The call whose tag holds the step."""
    before = (
        call
        for call in via
        if call.kind == "macro" and call.file == step.file
        if (call.line, call.column) <= (step.line, step.column)
    )
    return max(before, key=lambda call: (call.line, call.column), default=None)


def _passed_in(element: Element, attribute: str | None) -> Step | None:
    """Where one call wrote the value, if the macro adds nothing to it but zeros."""
    steps = (element.value_from or {}).get(attribute or "")
    if not attribute or not steps:
        return None
    rest, count = _PLAIN.subn("", element.written(attribute) or "?")
    ends = steps[-1:] if count == 1 else steps
    if rest.strip("0. \t\r\n") or any(step.kind != "parameter" for step in ends):
        return None
    call, *others = {_call_with(step, element.via) for step in ends}
    return None if others else ends[0] if len(ends) == 1 else call


def _is_sound_formula(element: Element, macro: Step) -> bool:
    """It is in a macro that makes no link, and is right for whatever the call describes."""
    if element.tag != "inertia" or macro in element.owner.via:
        return False
    from urdf_tools.analysis.inertia.formulas import MOMENTS, is_textbook

    texts = " ".join(element.written(name) or "" for name in MOMENTS)
    products = (element.written(name) or "" for name in ("ixy", "ixz", "iyz"))
    if any(text.strip("0.") for text in products):
        return False
    return is_textbook(element, sorted(set(_NAME.findall(texts)) - {"pow"}))
