"""Whether a fault in a macro is the macro's own, or that of the call which gave it the value."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from urdf_tools.analysis.subject import Subject
from urdf_tools.engine.grading import JudgedFault
from urdf_tools.engine.ownership import moved_to
from urdf_tools.finding import Fault, Finding
from urdf_tools.model.edits import SetAttribute
from urdf_tools.model.element import Element, scan_start_tag
from urdf_tools.model.xacro_syntax import COMPUTED
from urdf_tools.source import Step
from urdf_tools.wording import clipped

# These blame a value. Others blame that an attribute is there at all, which no call can change.
_OF_A_VALUE = (
    "mass-centre-", "mass-density", "mass-grams", "mass-negative", "mass-ratio", "mass-tiny",
    "mass-twins", "inertia-", "limit-zero", "limit-negative", "limit-effort-too-low",
    "limit-degrees", "limit-millimetres", "frame-footprint", "frame-sides-swapped", "joint-twins",
    "joint-friction-too-high", "collision-mismatch", "stand-unanchored", "drive-wheel-reversed",
    "gazebo-drive-mismatch", "control-drive-mismatch",
)  # fmt: skip
_PLAIN = re.compile(r"\$\{\s*\w+\s*\}")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_NUMBERS = re.compile(r'(?:="|\b[Ww]rite )(-?\d[-\d.e ]*)')
_PAIR = re.compile(r'(\w+)="([^"$]*)"')
# The verb of a help that dictates a value.
_WRITE = re.compile(r'\b[Ww]rite (?=-?\d|(?:<\w+ )?\w+=")')


class Calls:
    """Knows all the faults, since a number that suits every call may be written in the macro."""

    def __init__(self, subject: Subject, cases: Sequence[JudgedFault]) -> None:
        self._subject = subject
        self._served: dict[Hashable, set[Element]] = {}
        for fault in (case.fault for case in cases):
            if isinstance(fault.at, Element):
                served = self._served.setdefault(_advice(fault.at, fault), set())
                served.update(_given_the_same(fault.at, fault))

    def placed(self, finding: Finding, fault: Fault) -> Finding:
        """At the line to change, and with a help that can be followed there."""
        element = fault.at
        if finding.used_at or not isinstance(element, Element):
            return finding
        macro = next((step for step in element.via if step.kind == "macro"), None)
        if macro and finding.rule.startswith(_OF_A_VALUE):
            if step := _passed_in(element, fault.attribute):
                moved = self._moved(finding, step, fault.attribute or "")
                is_whole = _PLAIN.fullmatch(element.written(fault.attribute or "") or "")
                return moved if is_whole else _keeping_expression(moved, element, fault)
            if _is_sound_formula(element, macro):
                advice = f"{finding.help}; '{macro.name}' has the usual formula, so check this call"
                return replace(self._moved(finding, macro, element.tag), help=advice)
        if macro and _NUMBERS.search(fault.help) and not _expression(element, fault):
            calls = self._expansions[_line(element)]
            if len(self._served.get(_advice(element, fault), (element,))) < calls:
                shared = f"other calls of '{macro.name}' need other values, so use a parameter"
                advice = _WRITE.sub("this call needs ", finding.help)
                return replace(finding, help=f"{advice}; {shared}")
        return _keeping_expression(finding, element, fault)

    def _moved(self, finding: Finding, step: Step, what: str) -> Finding:
        call = _call_with(step, finding.via)
        via = finding.via[finding.via.index(call) + 1 :] if call else ()
        moved = moved_to(finding, step, what, self._subject.description.sources)
        return replace(moved, via=via, value_from=())

    @cached_property
    def _expansions(self) -> Counter[Hashable]:
        robot = self._subject.description.robot
        return Counter(map(_line, robot.element.walk() if robot else ()))


def _line(element: Element) -> Hashable:
    return element.source.name, element.offset


def _advice(element: Element, fault: Fault) -> Hashable:
    return _line(element), *_NUMBERS.findall(fault.help)


def _given_the_same(element: Element, fault: Fault) -> set[Element]:
    """The expansions of its line that one fault asks the same of, as of all four wheels."""
    edits = fault.fix.edits if fault.fix else ()
    values = {edit.element: edit.value for edit in edits if isinstance(edit, SetAttribute)}
    same = (other for other, value in values.items() if value == values.get(element))
    return {element, *(other for other in same if _line(other) == _line(element))}


def _expression(element: Element, fault: Fault) -> str | None:
    """The computed text that the value in the help would overwrite."""
    offered = [name for name, value in _PAIR.findall(fault.help) if value != element.get(name)]
    is_bare = not offered and _NUMBERS.search(fault.help)
    for name in [fault.attribute] if is_bare and fault.attribute else offered:
        written = element.written(name) or ""
        if COMPUTED.search(written) and written != element.get(name):
            return f'{name}="{clipped(written, 60)}"'
    tag = scan_start_tag(element.source.data, element.offset)
    if is_bare and tag and not (fault.attribute or element.children):
        written = element.source.data[tag.end : element.end].decode(errors="replace").strip()
        if COMPUTED.search(written) and written != element.text.strip():
            return clipped(written, 60)
    return None


def _keeping_expression(finding: Finding, element: Element, fault: Fault) -> Finding:
    """One literal in place of an expression is wrong for every other call and argument."""
    written = _expression(element, fault)
    if not written or not (_WRITE.search(fault.help) or _NUMBERS.search(fault.help)):
        return finding
    advice = _WRITE.sub("the result should be ", finding.help)
    kept = f"it comes from {written}, so correct that expression or its inputs, and keep it"
    return replace(finding, help=f"{advice}; {kept}")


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
