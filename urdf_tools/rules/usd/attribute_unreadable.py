from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.schema_check import conformance
from urdf_tools.causes.document import BadExtension
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import python_floats
from urdf_tools.model.schema import OPAQUE, ROBOT, Spec
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import and_more, clipped, count

_SIZES = {"size": 3, "xyz": 3, "rpy": 3, "radius": 1, "length": 1}
# By parent: the URDF elements whose other attributes and children are copied into the stage.
_COPIED = {"robot": ("material", "link", "joint"), "link": ("visual", "collision")}
_UNKNOWN = Spec()
_ADVICE = "leave it out for Isaac Sim, or use `urdf-tools export --to usd`, which does that"
_BASE = '<link name="base"/>'


@rule(
    "usd-attribute-unreadable",
    "info",
    cause=BadExtension("isaac"),
    bad=ex.robot('<mujoco><default><site size="0.01"/></default></mujoco>', hidden=_BASE),
    good=ex.robot('<mujoco><default><site size=".01 .01 .01"/></default></mujoco>', hidden=_BASE),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An attribute that is meant for another tool stops Isaac Sim's importer.

    It copies what it does not know into the stage, and fails on a name with a prefix or a hyphen,
    such as Gazebo's `gz:expressed_in`. It also reads `size`, `xyz` and `rpy` as three numbers, and
    `radius` and `length` as one, on every element. Only the first is reported.
    """
    if conformance(subject).is_plain:
        return
    if found := list(_unreadable(subject.robot.element)):
        element, name, why = found[0]
        more = and_more(len(found) - 1)
        said = f'<{element.tag} {name}="{clipped(element.attrib[name])}">'
        yield Fault(f"{said} {why}{more}", _ADVICE, element, name)


def _unreadable(root: Element) -> Iterator[tuple[Element, str, str]]:
    """URDF's own numbers have rules of their own."""
    pending = [(root, ROBOT, True)]
    for element, spec, is_copied in pending:
        for name, text in element.attrib.items():
            if name in spec.attributes or name.partition(":")[0] == "xmlns":
                continue
            if name in _SIZES and python_floats(text, _SIZES[name]) is None:
                size = count(_SIZES[name], "number")
                yield element, name, f"is not {size}, which the USD converter needs on any element"
            elif is_copied and not name.isidentifier():
                yield element, name, "has an attribute whose name USD does not allow"
        for part in element.children:
            inner = spec.children.get(part.tag, _UNKNOWN)
            is_urdf = inner is not _UNKNOWN and part.tag not in OPAQUE
            is_kept = part.tag in _COPIED.get(element.tag, ()) if is_urdf else is_copied
            pending.append((part, inner, is_kept))
