"""Shared by the rules on why xacro stopped."""

from __future__ import annotations

import re
from collections.abc import Iterable

from urdf_tools.analysis.subject import Subject
from urdf_tools.load import xml
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.model.edits import Fix, ReplaceBytes, safe
from urdf_tools.model.element import Element
from urdf_tools.wording import sole_slip

# Why a definition that is written had no effect: the end of the message, and the help.
UNREACHED = {
    "later": ("until further down", "move its definition, or its include, above this line"),
    "local": ("here, only inside another macro", "move its definition out of that macro"),
    "conditional": (
        "here, only under a condition that is false or comes later",
        "define it in the other case too, or put this line under the same condition",
    ),
}
_SHORTEST_SURE = 4


def failures(subject: Subject, kind: str) -> list[Failure]:
    return [problem for problem in subject.problems(kind) if isinstance(problem, Failure)]


def is_sure(written: str, meant: str, choices: Iterable[str]) -> bool:
    """A slip of the fingers, not a sibling's name: `hieght`, but not `weight` or `arm_y`."""
    if sole_slip(written, choices) != meant:
        return False
    old, new = (re.split(r"[_./-]", name.casefold()) for name in (written, meant))
    if "".join(old) == "".join(new):
        return True
    pairs = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
    if len(old) != len(new) or len(pairs) != 1:
        return False
    [(a, b)] = pairs
    is_replacement = len(a) == len(b) and sorted(a) != sorted(b)
    same_digits = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    return (
        len(b) >= _SHORTEST_SURE and abs(len(a) - len(b)) < 2 and same_digits and not is_replacement
    )


def respelling(failure: Failure) -> Fix | None:
    """Writes the guess for the name in the failure's span, where it is certain."""
    if failure.reason or not is_sure(failure.name, failure.guess, failure.choices):
        return None
    source, name = failure.source, re.escape(failure.name.encode())
    word = re.compile(rb"(?<![\w.'])" + name + rb"(?![\w'])")
    matches = word.finditer(source.data, failure.offset, failure.end)
    edits = [ReplaceBytes(source, *match.span(), failure.guess.encode()) for match in matches]
    return safe(*edits) if edits else None


def written_element(failure: Failure) -> Element | None:
    """The element at the failure's place, as it stands in the file."""
    root = xml.parse(failure.source).root
    return next((e for e in root.walk() if e.offset == failure.offset), None) if root else None
