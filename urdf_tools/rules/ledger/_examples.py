"""Small robots with a ledger beside them."""

from __future__ import annotations

from collections.abc import Mapping

from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example

JOINT = ex.joint(ex.AXIS, ex.LIMIT)


def beside(model: Example, ledger: str, files: Mapping[str, str] | None = None) -> Example:
    """The ledger is shown as an XML comment, so that the example stays one piece of XML."""
    shown = f"{model.shown}\n<!-- robot.ledger.yaml:\n{ledger}\n-->"
    saved = {"robot.ledger.yaml": f"version: 1\n{ledger}\n", **(files or {})}
    return Example(shown, model.document, model.filename, saved)


def shoulder(*lines: str) -> Example:
    return beside(JOINT, "\n    ".join(["joints:\n  shoulder:", *lines]))
