"""`check --bag`: a description's own checks, and the live ones over a recording."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.cli import options
from urdf_tools.engine.conclude import conclude
from urdf_tools.engine.run import Result
from urdf_tools.errors import UsageError
from urdf_tools.finding import NotChecked
from urdf_tools.live.bag.reader import Bag
from urdf_tools.live.bag.replay import replay
from urdf_tools.live.state_parameters import parameters_from_words
from urdf_tools.live.status import listing
from urdf_tools.load.description import Description, is_xacro, load_text
from urdf_tools.recording import RecordedRun
from urdf_tools.settings import Settings
from urdf_tools.workspace.jobs import Job

_DESCRIPTION = "robot_description"


def bag_job(paths: Sequence[str], arguments: argparse.Namespace) -> Job:
    """With no model, the job is named after the topic."""
    planner = options.planner(arguments)
    if not paths:
        return Job(f"/{_DESCRIPTION}", planner.settings(None)[0])
    jobs = list(planner.jobs(paths))
    if len(jobs) != 1:
        raise UsageError(
            f"--bag needs one model, but {listing(paths)} gives {len(jobs)}: name its file, "
            "with the xacro arguments that the robot ran with"
        )
    return jobs[0]


def check_bag(job: Job, has_model: bool, arguments: argparse.Namespace) -> Result:
    parameters, settings = parameters_from_words(arguments.bag_param), job.settings
    with Bag(Path(arguments.bag).expanduser()) as bag:
        topic = "/" + arguments.topic.lstrip("/") if arguments.topic else _description_topic(bag)
        description = (
            options.load(job.model, settings) if has_model else _recorded(bag, topic, settings)
        )
        robot = description.robot
        if (
            robot
            and robot.links
            and (has_model or not is_xacro(description.source, description.root))
        ):
            subject, namespace = Subject(description, settings), topic.rpartition("/")[0] or "/"
            with _progress(bag.seconds) as show:
                recording = replay(bag, subject, parameters, namespace, show)
        else:
            unread = NotChecked("the recording", "there is no URDF robot to compare it with")
            recording = RecordedRun(str(bag.path), bag.seconds, not_checked=(unread,))
    return conclude(description, replace(settings, recording=recording), _with_recording)


def _with_recording(result: Result) -> Result:
    """The robot on the floor is the user's, even where a vendor wrote its description."""
    recording = result.subject.settings.recording if result.subject else None
    findings = (
        replace(f, vendor=False) if f.rule.startswith("live-") else f for f in result.findings
    )
    not_checked = (*result.not_checked, *(recording.not_checked if recording else ()))
    return replace(result, findings=tuple(findings), not_checked=not_checked, recording=recording)


def _descriptions(bag: Bag) -> list[str]:
    texts = (name for name, topic in bag.topics.items() if topic.type == "std_msgs/msg/String")
    return sorted(name for name in texts if name.endswith(f"/{_DESCRIPTION}"))


def _description_topic(bag: Bag) -> str:
    recorded = _descriptions(bag)
    return recorded[0] if len(recorded) == 1 else f"/{_DESCRIPTION}"


def _recorded(bag: Bag, topic: str, settings: Settings) -> Description:
    is_text = topic in bag.topics and bag.topics[topic].type == "std_msgs/msg/String"
    if first := bag.first(topic) if is_text else None:
        return load_text(first[2].data, topic, settings, expand=False)
    others = [name for name in _descriptions(bag) if name != topic]
    choice = f", or choose one of {listing(others)} with --topic" if others else ""
    raise UsageError(f"{bag.path} holds no {topic}: name the model's file after it{choice}")


@contextmanager
def _progress(total: float) -> Iterator[Callable[[float], None]]:
    """One line on a terminal, which is gone again at the end."""
    if not sys.stderr.isatty():
        yield lambda seconds: None
        return
    of_total = f" of {total:.0f}" if total else ""

    def show(seconds: float) -> None:
        print(f"\rchecked {seconds:.0f}{of_total} s of the recording", end="", file=sys.stderr)

    try:
        yield show
    finally:
        print("\r" + " " * 60 + "\r", end="", file=sys.stderr, flush=True)
