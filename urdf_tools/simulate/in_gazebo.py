"""Runs the trials in `gz sim`, on loopback and in a partition of their own."""

from __future__ import annotations

import random
import re
import shutil
import subprocess
import threading
import time
import uuid
from collections.abc import Sequence

import numpy as np

from urdf_tools.analysis.simulation.ground import lowest_point
from urdf_tools.analysis.simulation.home import home_pose
from urdf_tools.analysis.simulation.trials import Recording, Trial, TrialRun
from urdf_tools.errors import UsageError
from urdf_tools.export.gate import RefusedError
from urdf_tools.finding import NotChecked
from urdf_tools.simulate import plan
from urdf_tools.simulate.child import Child
from urdf_tools.simulate.gazebo_model import GazeboModel, commanded, gazebo_model, home_positions
from urdf_tools.simulate.gazebo_poses import PoseLog, recordings
from urdf_tools.simulate.gazebo_world import POSE_TOPIC, STEP_SECONDS, world_of
from urdf_tools.simulate.staging import TrialSetup
from urdf_tools.wording import clipped

TITLE = "Gazebo"
_OLDEST = 8  # Harmonic
_ABSENT = (
    "Gazebo Harmonic or newer is not installed, or `gz` is not on PATH.\n"
    "With ROS: sudo apt install ros-$ROS_DISTRO-ros-gz, and source ROS again.\n"
    "Without: conda install -c conda-forge gz-sim8"
)
_SPARE_SECONDS = 1.0  # for the last messages to arrive
_LONGEST_GAP = 2.0  # seconds with no message; at the start, the listener is still connecting
_BLOWN_UP = re.compile(r"ODE INTERNAL ERROR|[iI]sNan|\bnan\b")
_ERROR = re.compile(r"\[Err\] \[[^]]*\] (?!Failed to load system plugin)(.*)")
_LOST = "the poses that Gazebo published were lost; is the computer overloaded?"
_NOT_LOADED = re.compile(r"Failed to load system plugin \[([^]]+)\]")


def _version() -> str | None:
    if (program := shutil.which("gz")) is None:
        return None
    said = subprocess.run(
        [program, "sim", "--versions"], stdin=subprocess.DEVNULL, capture_output=True, timeout=120
    ).stdout
    found = re.match(rb"\s*((\d+)\.[\d.]+)", said)
    return found[1].decode() if found and int(found[2]) >= _OLDEST else None


def why_absent() -> str | None:
    return None if _version() else _ABSENT


def run(setup: TrialSetup) -> TrialRun:
    """One world for the floor or the mount, and for a robot that drives another with a stand."""
    subject = setup.subject
    setup.progress("convert the robot", 0)
    converted = gazebo_model(setup)
    robot = commanded(converted, subject, on_stand=False)
    sweeps = plan.sweeps(subject, setup.is_mobile, in_one_run=True)
    drives = list(plan.drives(subject, grips_by_direction=True))
    setup.not_checked += [drive for drive in drives if isinstance(drive, NotChecked)]
    standing = [plan.hold(), *(drive for drive in drives if isinstance(drive, Trial))]
    height = -lowest_point(subject, home_pose(subject).q) if setup.is_loose else None
    if sweeps and (setup.is_mobile or robot.has_own_drive):
        done = _run_world(setup, robot, standing, height)
        lifted = commanded(converted, subject, on_stand=True)
        done += _run_world(setup, lifted, [plan.pause(), *sweeps], None)[1:]
    else:
        done = _run_world(setup, robot, [*standing, *sweeps], height)
    return TrialRun(f"{TITLE} {_version()}", setup.is_loose, done)


def _run_world(
    setup: TrialSetup, robot: GazeboModel, trials: Sequence[Trial], height: float | None
) -> list[Recording]:
    phases = [phase for trial in trials for phase in trial.phases]
    world = robot.folder / "world.sdf"
    world.write_bytes(world_of(robot, phases, home_positions(setup.subject), height))
    ends, log = np.cumsum([plan.duration(trial.phases) for trial in trials]), PoseLog()
    steps = str(round((ends[-1] + _SPARE_SECONDS) / STEP_SECONDS))
    # With a duration, the listener ends by itself even if this process is killed.
    listen = "gz", "topic", "-e", "--json-output", "-t", POSE_TOPIC, "-d", str(setup.seconds + 1)
    serve = "gz", "sim", "-s", "-r", "--iterations", steps, str(world)
    private = _private_network()
    with (
        Child("gz topic", listen, setup.folder, setup.seconds + 1, private) as listener,
        Child(TITLE, serve, setup.folder, setup.seconds, private) as server,
    ):
        threading.Thread(target=_stop_after, args=(server, listener), daemon=True).start()
        for line in listener.lines():
            log.add(line)
            now = log.times[-1] if log.times else 0.0
            if log.has_diverged or now >= ends[-1]:
                break
            setup.progress(trials[int(np.searchsorted(ends, now))].name, now / ends[-1])
        else:
            _raise_unless_diverged(server, log)
        for library in _NOT_LOADED.findall(server.log()):
            setup.not_checked.append(NotChecked(f"plugin '{library}'", "Gazebo could not load it"))
    if not log.times or np.diff([0, *log.times]).max() > _LONGEST_GAP:
        raise UsageError(_LOST)
    return list(recordings(log, trials, setup.subject))


def _raise_unless_diverged(server: Child, log: PoseLog) -> None:
    """For a server that ended early."""
    status, said = server.status(), server.log()
    if status and log.times and _BLOWN_UP.search(said):
        return
    if status == 0 and not _ERROR.search(said):
        raise UsageError(_LOST)
    if error := _ERROR.search(said):
        how = "crashes" if status < 0 else "stops"
        raise RefusedError(f"Gazebo {how}, after printing: {clipped(error[1], 300)}")
    raise server.failure()


def _stop_after(server: Child, listener: Child) -> None:
    server.discard_output()
    time.sleep(_SPARE_SECONDS)
    listener.process.kill()


def _private_network() -> dict[str, str]:
    """The robot's own plugins may start ROS nodes."""
    return {
        "GZ_IP": "127.0.0.1",
        "GZ_RELAY": "",
        "GZ_PARTITION": f"urdf-tools-{uuid.uuid4().hex}",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOCALHOST_ONLY": "1",
        "ROS_STATIC_PEERS": "",
        "ROS_DOMAIN_ID": str(random.randrange(215, 233)),  # valid, and seldom used
    }
