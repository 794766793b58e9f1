"""What really happened to a robot in each consumer that is installed."""

from __future__ import annotations

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.confirm.comparison import differences
from urdf_tools.confirm.consumer import Consumer, Reply, Request
from urdf_tools.confirm.meaning import as_meant
from urdf_tools.confirm.staging import STAGED_NAME, stage
from urdf_tools.targets.confirmation import Confirmation
from urdf_tools.targets.registry import TARGETS
from urdf_tools.wording import clipped

_EXTRA = "pip install 'urdf_tools[confirm]'"
_HOW_TO_GET = {
    "urdfdom": "install liburdfdom-tools, or source ROS",
    "gazebo": "install Gazebo, or sdformat's Python bindings",
    "mujoco": _EXTRA,
    "pybullet": _EXTRA,
    "pinocchio": _EXTRA,
    "drake": _EXTRA,
    "urdf_parser_py": "pip install urdfdom-py",
}
_AT_ONCE = 2


def confirm(subject: Subject) -> dict[str, Confirmation]:
    """By target. Empty if there is no URDF to hand to a consumer."""
    if not subject.description.can_be_judged:
        return {}
    with tempfile.TemporaryDirectory(prefix="urdf-tools-") as scratch:
        request = stage(subject, Path(scratch))
        meant = as_meant(subject) if subject.description.robot else None
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            found = pool.map(lambda name: _confirm_in(name, request, meant), TARGETS)
            return dict(zip(TARGETS, found, strict=True))


def _confirm_in(target: str, request: Request, meant: Subject | None) -> Confirmation:
    if target not in _HOW_TO_GET:
        return Confirmation("absent", "", ("it cannot be loaded by itself",))
    session = Consumer(target).load([request])
    if session.absent is None:
        return judge(session.replies[0], meant, session.version, request.path)
    is_lacking = session.absent.startswith("No module named") or "not on PATH" in session.absent
    why = "not installed" if is_lacking else f"it does not start ({clipped(session.absent)})"
    return Confirmation("absent", "", (f"{why}: {_HOW_TO_GET[target]}",))


def judge(reply: Reply, meant: Subject | None, version: str, path: Path) -> Confirmation:
    """`meant` is the robot to compare with, if one could be read here."""
    if "refused" in reply:
        why = _reason(reply).replace(f"{path.parent}/", "").replace(STAGED_NAME, "expanded URDF")
        return Confirmation("rejects", version, (clipped(why, 300),))
    if "failed" in reply:
        return Confirmation("unknown", version, (f"it could not be inspected: {reply['failed']}",))
    if meant is None:
        return Confirmation("loads", version)
    found = differences(meant, reply["snapshot"])
    return Confirmation("alters" if found else "loads", version, tuple(found))


def _reason(reply: Reply) -> str:
    """PyBullet and the users of urdfdom raise a bare error, and print the cause."""
    raised: str = reply["refused"]
    log: str = reply.get("log", "")
    if raised.startswith("Cannot load URDF"):
        lines = (line.partition("b3")[0].strip() for line in log.splitlines())
        return " ".join(line for line in lines if line)[-300:] or raised
    is_bare = "valid URDF model" in raised or "Failed to parse the URDF" in raised
    causes = [line[6:].strip() for line in log.splitlines() if line.startswith("Error:")]
    return causes[0] if is_bare and causes else raised
