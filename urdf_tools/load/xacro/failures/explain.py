"""Sorts a failure by its kind."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from urdf_tools.load.xacro.documents import Stop
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.load.xacro.failures import files, names, operands, prefixes
from urdf_tools.load.xacro.failures.inquiry import Inquiry
from urdf_tools.load.xacro.stamps import step
from urdf_tools.load.xacro.tracer import TooDeep, Tracer
from urdf_tools.model.problem import Problem
from urdf_tools.source import Step

_CONDITIONS = ("xacro:if", "xacro:unless")
# xacro's own messages, by the form that the rule knows them under. The group is the name.
_MESSAGES = {
    "parameters": r"Undefined parameters \[(.*)\]",
    "blocks-lacking": r"Not enough blocks()",
    "block-unused": r'Unused block "(.*)"',
    "attribute": r"\S+: missing attribute '(.*)'",
    "property-name": r"Property names must be valid python identifiers: (.*)",
    "circular": r"circular variable definition: (.*) Consider",
    "condition": r'Xacro conditional ".*" evaluated to "(.*)", which is not',
    "environment": r"environment variable '(.*)' is not set",
    "substitution": r"Unknown substitution command \[(.*?)\]\. Valid",
    "unclosed": r"invalid expression: (\$.*)",
}


def explain(error: BaseException, tracer: Tracer) -> list[Problem]:
    if isinstance(error, Stop) and not error.args:
        return []  # the cause is already listed
    inquiry = Inquiry(error, tracer)
    if isinstance(error, Stop) or any(isinstance(link, MemoryError) for link in inquiry.chain):
        limit = error.args[0] if isinstance(error, Stop) else "memory"
        return [inquiry.scene.failure("too-large", limit)]
    if isinstance(error, TooDeep):
        return [_endless(inquiry)]
    if files.blame_unfound_package(inquiry):
        return []
    failure = (
        files.unreadable(inquiry)
        or names.undefined(inquiry)
        or _known_message(inquiry)
        or operands.bad_expression(inquiry)
        or inquiry.scene.failure("xacro-failed", "other", detail=inquiry.message)
    )
    return prefixes.with_unprefixed(failure, inquiry)


def _endless(inquiry: Inquiry) -> Failure:
    """At the call, include or insertion that was passed most often."""
    scene = inquiry.scene
    under_way = (
        getattr(node, "namespaceURI", None) for node in inquiry.all_locals("eval_all", "node")
    )
    passed = Counter(s.written for s in under_way if s and s.written.tag not in _CONDITIONS)
    directives = [(e, n) for e, n in passed.most_common() if e.tag.startswith("xacro:") and n > 2]
    if not directives:
        return scene.failure("xacro-endless", "nesting")
    element = directives[0][0]
    place = step("block", element.get("name") or "", element)
    here = next((each for each in scene.via if _is_same_place(each, place)), place)
    via = tuple(dict.fromkeys(each for each in scene.via if each != here))
    return Failure(
        "xacro-endless", here.kind, element.source, element.offset, name=here.name, via=via
    )


def _is_same_place(a: Step, b: Step) -> bool:
    return (a.file, a.line, a.column) == (b.file, b.line, b.column)


def _known_message(inquiry: Inquiry) -> Failure | None:
    matches = ((form, re.match(pattern, inquiry.message)) for form, pattern in _MESSAGES.items())
    form, name = next(((form, match[1]) for form, match in matches if match), (None, ""))
    if form is None:
        return None
    scene, related, detail = inquiry.scene, [], ""
    macro = scene.macro.attrib["name"] if scene.macro else ""
    if form in ("blocks-lacking", "block-unused") and scene.macro:
        blocks = [word for word in (scene.macro.get("params") or "").split() if word[0] == "*"]
        given = len(scene.element.children) if scene.element else 0
        name, detail = name or " ".join(blocks[given:] or blocks), " ".join(blocks)
    elif form == "condition" and scene.element:
        detail = scene.element.get("value") or ""
        related = list(inquiry.tracer.origins.steps(detail, scene.symbols))
    elif form == "attribute" and scene.element:
        detail = " ".join(filter(None, (scene.element.tag, scene.element.get("name"))))
    elif form == "parameters" and scene.macro and not name.replace(",", "").isidentifier():
        form, related = "params", [step("definition", macro, scene.macro, "params")]
    elif form == "unclosed" and scene.expression.startswith("${"):
        form = "nested"
    elif form == "unclosed":
        scene = replace(scene, expression=name)
    elif form == "substitution" and name in scene.symbols:
        detail = "property"
    return scene.failure("xacro-failed", form, *related, name=name, detail=detail, holder=macro)
