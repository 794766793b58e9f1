import os
from pathlib import Path
from typing import NamedTuple

import pytest
from support import ROOT

from urdf_tools.cli.main import main
from urdf_tools.reports import command_name
from urdf_tools.rules.registry import rule_named
from urdf_tools.rules.rule import Stage
from urdf_tools.rules.scope import in_scope

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _plain_output(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr(command_name, "has_only_ros2", lambda: False)


@pytest.fixture(autouse=True)
def _no_finding_is_out_of_scope(monkeypatch):
    """Whatever robot a test checks, the rules that were left out for it must find nothing."""
    lost = []

    def audited(names, subject):
        chosen = in_scope(names, subject)
        for rule in map(rule_named, sorted({*names} - {*chosen})):
            if rule.stage is not Stage.TRIAL:
                lost.extend((rule.name, item) for item in rule.check(subject))
        return chosen

    monkeypatch.setattr("urdf_tools.engine.run.in_scope", audited)
    yield
    assert not lost, "widen applies_to in the __init__.py of the rule's family"


@pytest.fixture(scope="session")
def shared():
    """The vendors' robots and the acceptance sets, which are not part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "robots").is_dir():
        pytest.skip("../shared is not here")
    return folder


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write files into a fresh working directory: write("a.urdf", text) gives the path."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def cli(capsys):
    """Run the command in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def mujoco():
    return pytest.importorskip("mujoco")
