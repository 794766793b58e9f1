from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.shapes.spare_materials import is_in_spare_material
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.document import UnreadableNumber
from urdf_tools.finding import Fault
from urdf_tools.model.numbers import Flaw
from urdf_tools.rules import examples as ex
from urdf_tools.rules.number._flawed import fault, flawed
from urdf_tools.rules.rule import rule
from urdf_tools.wording import count

_MEANINGS = {"rpy": "roll pitch yaw", "rgba": "red green blue alpha", "quat_xyzw": "x y z w"}


@rule(
    "number-count",
    "warning",
    cause=UnreadableNumber,
    bad=ex.joint('<origin xyz="0 0.4"/>', kind="fixed"),
    good=ex.joint('<origin xyz="0 0 0.4"/>', kind="fixed"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An attribute holds too few or too many numbers.

    Positions, angles, sizes and a mesh's scale take three; a colour takes four. It is advice in a
    material that no link uses.
    """
    for bad in flawed(subject, Flaw.COUNT):
        words = bad.text.split()
        advice = f"write {_MEANINGS.get(bad.attribute, 'x y z') if bad.size > 1 else 'one number'}"
        if bad.attribute == "scale" and len(words) == 1:
            advice = f"write {' '.join(words * 3)}"
        elif bad.attribute == "rgba" and len(words) == 3:
            advice = f"add the alpha: {' '.join(words)} 1"
        found = fault(bad, f"has {count(len(words), 'number')}, not {bad.size}", advice)
        found.severity = "info" if is_in_spare_material(bad.element, subject) else None
        yield found
