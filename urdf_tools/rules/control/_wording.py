"""How messages name the parts of a block."""

from __future__ import annotations

from urdf_tools.model.control import trimmed
from urdf_tools.model.element import Element


def label(element: Element) -> str:
    """`<param> 'min' of joint 'elbow'`: the element, and the component or block that holds it."""
    name = trimmed(element)
    own = f"<{element.tag}> '{name}'" if name else f"<{element.tag}>"
    holders = [e for e in element.lineage()[1:-1][:2] if trimmed(e)]
    return f"{own} of {holders[-1].tag} '{trimmed(holders[-1])}'" if holders else own
