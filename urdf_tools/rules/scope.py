"""Leaves out the families with nothing to look at: a rule takes longer to import than to run.

A family's `__init__.py` may have `applies_to(subject)`, and name in `FOR_EVERY_ROBOT` those of its
rules that run all the same. A condition that is too narrow would lose findings unseen, so for each
robot that any test checks, test/conftest.py also runs what was left out, which must find nothing.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from urdf_tools.analysis.subject import Subject
from urdf_tools.rules.registry import FAMILIES, family_of


def in_scope(names: Iterable[str], subject: Subject) -> list[str]:
    """Those of these rules that have something to look at. `simulate` asks for its own."""
    families = {name: import_module(f"{__package__}.{name}") for name in FAMILIES}
    idle = {
        name for name, family in families.items() if name == "trial" or _is_idle(family, subject)
    }
    kept = {name for each in idle for name in getattr(families[each], "FOR_EVERY_ROBOT", ())}
    return [name for name in names if family_of(name) not in idle or name in kept]


def _is_idle(family: ModuleType, subject: Subject) -> bool:
    if subject.description.robot is None or not hasattr(family, "applies_to"):
        return False
    try:
        return not family.applies_to(subject)
    except Exception:
        return False  # the rules meet the same error, and it is reported under their names
