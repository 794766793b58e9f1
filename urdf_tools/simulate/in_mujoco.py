"""Runs the trials in MuJoCo, on the scene that `export` builds. Its child is this module too."""

from __future__ import annotations

import pickle
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from urdf_tools.analysis.simulation.trials import Trial, TrialRun
from urdf_tools.analysis.subject import Subject
from urdf_tools.errors import UsageError
from urdf_tools.export.gate import RefusedError
from urdf_tools.finding import NotChecked
from urdf_tools.load.child_python import command_for
from urdf_tools.load.description import load_text
from urdf_tools.settings import Settings
from urdf_tools.simulate import plan
from urdf_tools.simulate.child import Child
from urdf_tools.simulate.staging import TrialSetup, settings_of_copy, use_hulls, without_visuals

TITLE = "MuJoCo"
_ORDER, _ANSWER = "order.pickle", "answer.pickle"
_ENVIRONMENT = {"MUJOCO_GL": "disable", "OPENBLAS_NUM_THREADS": "1"}


class _Order(NamedTuple):
    urdf: bytes
    source_folder: Path
    settings: Settings
    is_loose: bool
    trials: list[Trial]


def why_absent() -> str | None:
    is_there = find_spec("mujoco") is not None
    return None if is_there else "MuJoCo is not installed: pip install 'urdf_tools[simulate]'"


def run(setup: TrialSetup) -> TrialRun:
    subject = setup.subject
    trials = [plan.hold(), *plan.sweeps(subject, setup.is_mobile, in_one_run=False)]
    for drive in plan.drives(subject, grips_by_direction=False):
        if isinstance(drive, NotChecked):
            setup.not_checked.append(drive)
        else:
            trials.append(drive)
    document = without_visuals(subject)
    use_hulls(document, subject, setup.folder)
    urdf, settings = document.to_bytes(), settings_of_copy(subject)
    order = _Order(urdf, setup.source_folder, settings, setup.is_loose, trials)
    (setup.folder / _ORDER).write_bytes(pickle.dumps(order))
    setup.progress("build the scene", 0)
    command = command_for(serve.__module__, serve.__name__)
    with Child(TITLE, command, setup.folder, setup.seconds, _ENVIRONMENT) as child:
        for done, (_, trial) in enumerate(zip(child.lines(), trials, strict=False)):
            setup.progress(trial.name, done / len(trials))
        if child.status():
            raise child.failure()
    answer: TrialRun | Exception = pickle.loads((setup.folder / _ANSWER).read_bytes())
    if isinstance(answer, Exception):
        raise answer
    tried = [recording.trial.name for recording in answer.recordings]
    setup.not_checked += [
        NotChecked(trial.name, "<mujoco> gives the joint an actuator that is not such a servo")
        for trial in trials
        if trial.name not in tried
    ]
    return answer


def serve() -> None:
    """Prints a line as each trial starts."""
    answer: TrialRun | Exception
    try:
        answer = _tried(pickle.loads(Path(_ORDER).read_bytes()))
    except (RefusedError, UsageError) as error:
        answer = error
    Path(_ANSWER).write_bytes(pickle.dumps(answer))


def _tried(order: _Order) -> TrialRun:
    from urdf_tools.export.formats.mjcf.compiler import import_mujoco
    from urdf_tools.export.simulation import build_scene
    from urdf_tools.simulate.mujoco_rig import MujocoRig

    mujoco, settings = import_mujoco(), order.settings
    copy = load_text(order.urdf, "robot.urdf", settings, expand=False, folder=order.source_folder)
    subject = Subject(copy, settings)
    scene = build_scene(subject, Path("scene").absolute(), floating_base=order.is_loose)
    rig, recordings = MujocoRig(mujoco, scene.path, subject), []
    for trial in order.trials:
        print(flush=True)
        if rig.can_do(trial):
            recordings.append(rig.record(trial))
    return TrialRun(f"{TITLE} {mujoco.__version__}", rig.is_loose, recordings)
