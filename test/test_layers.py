"""Imports point only down the table in docs/architecture.md."""

import ast
import re
from collections import Counter

import pytest
from support import ROOT

PACKAGE = ROOT / "urdf_tools"
LAYERS = [
    "__init__ __main__ cli",
    "ros lsp testing api kinematics",
    "simulate",
    "reports fix export importers derive diff live view confirm",
    "engine",
    "workspace",
    "rules targets",
    "causes",
    "editing",
    "analysis",
    "load",
    "model geometry finding source settings usage recording errors wording frozen",
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
JOBS = {name for name, level in LEVEL.items() if level == LEVEL["export"]}
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def source_of(module):
    return (PACKAGE / module).read_text(encoding="utf-8")


def imports(module):
    for node in ast.walk(ast.parse(source_of(module))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(module):
    return module.parts[0].removesuffix(".py")


def test_every_part_has_a_layer():
    assert {part_of(module) for module in MODULES} <= set(LEVEL)


@pytest.mark.parametrize("part", LEVEL)
def test_imports_point_down(part):
    upward = [
        (str(module), name)
        for module in MODULES
        if part_of(module) == part
        for name in imports(module)
        if name.startswith("urdf_tools.") and name != "urdf_tools.__version__"
        if LEVEL[name.split(".")[1]] < LEVEL[part]
    ]
    assert upward == []


@pytest.mark.parametrize("part", sorted(JOBS))
def test_a_job_imports_no_other_job_but_reports(part):
    others = {f"urdf_tools.{job}" for job in JOBS - {part, "reports"}}
    sideways = [
        (str(module), name)
        for module in MODULES
        if part_of(module) == part
        for name in imports(module)
        if ".".join(name.split(".")[:2]) in others
    ]
    assert sideways == []


def test_only_the_ros_layer_imports_rclpy():
    users = {part_of(m) for m in MODULES if any(name.startswith("rclpy") for name in imports(m))}
    assert users == {"ros"}


def test_no_class_name_is_used_twice():
    names = Counter(
        name
        for module in MODULES
        for name in re.findall(r"^class (\w+)", source_of(module), re.MULTILINE)
    )
    assert [name for name, uses in names.items() if uses > 1] == []
