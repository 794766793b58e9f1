"""Finds the rules: `check` in each public module of each family's folder, named FAMILY-MODULE."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from urdf_tools.errors import UsageError
from urdf_tools.rules.rule import Rule
from urdf_tools.wording import unknown_choice

FAMILIES = (
    "xml", "xacro", "robot", "tree", "joint", "limit", "mimic", "number", "mass", "inertia",
    "geometry", "material", "mesh", "collision", "frame", "drive", "stand", "control", "gazebo",
    "usd", "bridge", "nav2", "srdf", "moveit", "ledger", "launch", "trial", "live",
)  # fmt: skip


@cache
def _modules() -> dict[str, str]:
    return {
        f"{family}-{module.replace('_', '-')}": f"{__package__}.{family}.{module}"
        for family in FAMILIES
        for file in sorted(os.listdir(Path(__file__).with_name(family)))  # noqa: PTH208
        if file[0].isalpha() and (module := file.removesuffix(".py")) != file
    }


def rule_names() -> Collection[str]:
    """In the order of the families. Imports no rule."""
    return _modules().keys()


def family_of(name: str) -> str:
    return name.partition("-")[0]


def rule_named(name: str) -> Rule:
    if name not in rule_names():
        raise UsageError(unknown_choice("rule", name, rule_names()))
    rule: Rule = import_module(_modules()[name]).check
    return rule


@cache
def all_rules() -> dict[str, Rule]:
    return {name: rule_named(name) for name in rule_names()}


def expand(selectors: Iterable[str]) -> set[str]:
    """The rule names that these rule names and families stand for."""
    chosen = dict.fromkeys(selectors)
    for selector in chosen:
        if selector not in FAMILIES and selector not in rule_names():
            raise UsageError(unknown_choice("rule or family", selector, [*FAMILIES, *rule_names()]))
    return {name for name in rule_names() if name in chosen or family_of(name) in chosen}
