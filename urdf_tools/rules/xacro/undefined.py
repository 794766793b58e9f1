from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.model.edits import Fix, RenameElement, SetAttribute, safe
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.rules.xacro._failures import (
    UNREACHED,
    failures,
    is_sure,
    respelling,
    written_element,
)
from urdf_tools.wording import names

_HEIGHT = '<xacro:property name="height" value="0.3"/>'
_WAYS = {
    "property": "define it with <xacro:property> or as a macro parameter before this line",
    "macro": "define it, or include the file that does, before this line",
    "parameter": "remove it, or add it to the macro's params",
    "block": "add it to the macro's params with a star: *{name}",
    "key": "add it there, or fix the look-up",
}
# By the failure's reason: the end of the message, and the help.
_REASONS = {
    **{reason: (f" {where}", advice) for reason, (where, advice) in UNREACHED.items()},
    "argument": ("; '{name}' is a xacro argument", "write $(arg {name})"),
    "block": ("; '{name}' is a block", 'pass an element, and <xacro:insert_block name="{name}"/>'),
    "no-value": (", since its definition has no value", 'add value="..." to the property'),
    "pasted": ("; it is the text of the argument '{guess}'", "quote it: '$(arg {guess})'"),
    "redefined": (", though another macro of that name has", "give the two different names"),
    "value": ("; '{name}' is a plain value", _WAYS["block"]),
    "namespace": (" under this name", "write {guess}, by the namespace of its include"),
    "function": ("", "write {guess}(...)"),
    "text": ("", "text needs quotes: '{name}'"),
    "not-included": (
        "; {detail} defines it, but is not included",
        "define it before this line; include that file only if all of it belongs in this robot",
    ),
    "commas": (", as its params are joined by commas", "put only spaces between the params"),
    "undeclared": (", though its body uses it", "add it to the macro's params"),
    "unused": ("; '{guess}' is, and is never used", "did you mean '{guess}'? Spell both the same"),
}


@rule(
    "xacro-undefined",
    "error",
    cause=None,
    bad=ex.xacro(_HEIGHT, '<link name="deck_${heigth}"/>'),
    good=ex.xacro(_HEIGHT, '<link name="deck_${height}"/>'),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault]:
    """A xacro property, macro, parameter, block or YAML key is not defined.

    xacro reads from top to bottom, and a property that is defined in a macro ends with it.
    """
    for failure in failures(subject, "xacro-undefined"):
        plain = ("", "did you mean '{guess}'?" if failure.guess else _WAYS[failure.form])
        facts = {"name": failure.name, "guess": failure.guess, "detail": failure.detail}
        ending, advice = (text.format(**facts) for text in _REASONS.get(failure.reason, plain))
        if not failure.reason and not failure.guess and failure.form in ("parameter", "key"):
            advice += f"; it has {names(failure.choices, 12)}" if failure.choices else ""
        if failure.form == "macro" and failure.name in ("else", "elif", "elseif"):
            advice = "xacro has no else: write <xacro:unless> with the same condition"
        yield Fault(_complaint(failure) + ending, advice, failure.location, fix=_fix(failure))


def _complaint(failure: Failure) -> str:
    name, holder = failure.name, failure.holder
    if failure.form == "parameter":
        return f"the macro '{holder}' has no parameter '{name}'"
    if failure.form == "key":
        under = f" under '{holder}'" if holder else ""
        return f"{failure.detail or 'the dictionary'} has no key '{name}'{under}"
    return f"the xacro {failure.form} '{name}' is not defined"


def _fix(failure: Failure) -> Fix | None:
    if failure.form in ("property", "parameter"):
        return respelling(failure)
    element = written_element(failure) if is_sure(failure) else None
    if element is None:
        return None
    if element.tag == f"xacro:{failure.name}":
        return safe(RenameElement(element, f"xacro:{failure.guess}"))
    if element.tag == "xacro:insert_block":
        return safe(SetAttribute(element, "name", failure.guess))
    return None
