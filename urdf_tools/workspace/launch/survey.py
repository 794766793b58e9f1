"""All that a folder's launch files say of each robot, with each variant once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from urdf_tools.errors import UsageError
from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import Packages, real_path
from urdf_tools.load.resources import Resources
from urdf_tools.load.text import display_name, read_source
from urdf_tools.settings import Settings
from urdf_tools.usage import Program, Usage, merged
from urdf_tools.wording import count, unknown_choice
from urdf_tools.workspace.launch import is_ros_1
from urdf_tools.workspace.launch.reader import Launched, Reader, Reading
from urdf_tools.workspace.launch.signature import Signature

_MOST_VARIANTS = 48  # of one model; the largest family of arms that shares a file has about 30
_IS_LAUNCH = re.compile(rb"^def\s+generate_launch_description|<launch[\s>]|^launch:", re.MULTILINE)
_NAMES_ROBOT = re.compile(rb"robot_description|xacro\b|\.urdf|MoveItConfigs")
_PUBLISHES = re.compile(rb"""["'/]robot_state_publisher""")
_INCLUDES = re.compile(
    rb"IncludeLaunchDescription|include|^from (?!launch|ament|os|pathlib)", re.MULTILINE
)

SettingsFor = Callable[[Path], Settings]


@dataclass
class Survey:
    """Models are listed by their real paths."""

    variants: dict[Path, list[Launched]] = field(default_factory=dict)
    not_checked: dict[Path, list[NotChecked]] = field(default_factory=dict)  # by launch file
    signatures: dict[Path, Signature] = field(default_factory=dict)

    def below(self, folder: Path) -> dict[Path, list[Launched]]:
        """By paths that start with the folder's."""
        real = real_path(folder)
        inside = (model for model in self.variants if model.is_relative_to(real))
        return {folder / model.relative_to(real): self.variants[model] for model in inside}

    def not_checked_below(self, folder: Path) -> list[NotChecked]:
        inside = (path for path in self.not_checked if path.is_relative_to(folder))
        return [note for path in inside for note in self.not_checked[path]]

    def programs(self, model: Path) -> frozenset[Program]:
        return merged([variant.usage for variant in self.variants.get(model, ())]).programs

    def usage(self, model: Path, args: Mapping[str, str]) -> Usage:
        """Of the launches that load this very robot."""
        for variant in self.variants.get(model, ()):
            effect = self.signatures[model].effect
            if effect(variant.args) == effect(args):
                return replace(variant.usage, passed_at={}, untyped_at=(), not_checked=())
        return Usage()


def of_files(paths: Iterable[Path], settings_for: SettingsFor) -> Survey:
    """Skips what is not a ROS 2 launch file, or could not lead to a robot."""
    trees: dict[Path, Any] = {}
    readers: dict[Path, Reader] = {}
    readings = {}
    for path in paths:
        try:
            source = read_source(path)[0]
        except UsageError:
            continue
        names_robot = _NAMES_ROBOT.search(source.data)
        if not _IS_LAUNCH.search(source.data) or not (names_robot or _INCLUDES.search(source.data)):
            continue
        if path.suffix == ".py" or not is_ros_1(source.data):
            if path.parent not in readers:
                readers[path.parent] = _reader(path, settings_for, trees)
            readings[path] = reading = readers[path.parent].read(path, {})
            if _PUBLISHES.search(source.data) and not reading.robots:
                reading.failures = reading.failures or reading.skipped[:1]
            elif not names_robot and not reading.robots:
                reading.failures.clear()  # if they are about a robot, its own file says so
    return _survey(readings, settings_for)


def of_launch(path: Path, given: Mapping[str, str], settings_for: SettingsFor) -> Survey:
    """Raises UsageError if it gives no robot to check."""
    name = read_source(path)[0].name
    reading = _reader(path, settings_for, {}).read(path, given)
    if not reading.robots:
        why = next(iter([*reading.failures, *reading.skipped]), "it loads none")
        raise UsageError(
            f"no robot was found in {name}: {why}. Pass its arguments as NAME:=VALUE,"
            " or check the URDF or xacro file itself"
        )
    for argument in given:
        if argument not in reading.arguments and not reading.skipped:
            raise UsageError(unknown_choice("launch argument", argument, sorted(reading.arguments)))
    survey = _survey({path: reading}, settings_for)
    skipped = (NotChecked("a part of the launch", why) for why in dict.fromkeys(reading.skipped))
    survey.not_checked.setdefault(path, []).extend(skipped)
    return survey


def _reader(path: Path, settings_for: SettingsFor, trees: dict[Path, Any]) -> Reader:
    settings = settings_for(path)
    return Reader(trees, _resources(settings, path), settings.distro)


def _resources(settings: Settings, path: Path) -> Resources:
    return Resources(Packages.of(settings, path.parent), path.parent)


def _survey(readings: Mapping[Path, Reading], settings_for: SettingsFor) -> Survey:
    survey = Survey()
    # Such a file may need what its includer passes, so its own gaps are expected.
    parts = {path for reading in readings.values() if reading.robots for path in reading.included}
    by_model: dict[Path, list[Launched]] = {}
    for path, reading in readings.items():
        for robot in reading.robots:
            if path in parts:
                runs = tuple(replace(run, is_whole=False) for run in robot.usage.runs)
                robot = robot._replace(usage=replace(robot.usage, runs=runs))
            if not (robot.usage.unknown_args and path in parts):
                by_model.setdefault(real_path(robot.model), []).append(robot)
        if reading.failures and path not in parts:
            survey.not_checked[path] = [_unread(path, reading)]
    for model, robots in by_model.items():
        if any(not readings[path].robots for path in survey.not_checked):
            # One of those may load this robot.
            robots = [r._replace(usage=replace(r.usage, is_complete=False)) for r in robots]
        named = robots[0].model
        signature = Signature(named, _resources(settings_for(named), named))
        survey.signatures[model], survey.variants[model] = signature, _variants(robots, signature)
    _hand_over_files(readings, survey)
    return survey


def _hand_over_files(readings: Mapping[Path, Reading], survey: Survey) -> None:
    """Each launch's files and flaws go to its robot; if it has none, to the nearest one."""
    # Their includers speak for these, with the arguments that they really get.
    included = {path for reading in readings.values() for path in reading.included}
    for path, reading in readings.items() if survey.variants else ():
        if path in included:
            continue
        own = [real_path(robot.model) for robot in reading.robots[:1]]
        shared = {m: len(set(m.parents) & set(real_path(path).parents)) for m in survey.variants}
        variants = survey.variants.get(own[0]) if own else None
        variants = variants or survey.variants[max(shared, key=shared.__getitem__)]
        both = merged([variants[0].usage, reading.own])
        usage = replace(
            variants[0].usage,
            named_files=both.named_files,
            misread=both.misread,
            executables=both.executables,
        )
        variants[0] = variants[0]._replace(usage=usage)


def _unread(path: Path, reading: Reading) -> NotChecked:
    first, *others = dict.fromkeys(reading.failures)
    more = f" (and {count(len(others), 'other choice')})" if others else ""
    name = display_name(path)
    why = re.sub(rf"^{re.escape(name)}:(?=\d)", "line ", first)
    return NotChecked(f"a robot that {name} loads", why + more)


def _variants(robots: Sequence[Launched], signature: Signature) -> list[Launched]:
    usable = [r for r in robots if not any(map(signature.requires, r.usage.unknown_args))] or robots
    alike: dict[object, list[Launched]] = {}
    for robot in usable:
        alike.setdefault(signature.effect(robot.args), []).append(robot)
    variants = [_merged(group, signature) for group in alike.values()]
    notes = [note for robot in robots if robot not in usable for note in robot.usage.not_checked]
    if rest := variants[_MOST_VARIANTS:]:
        what = count(len(rest), "more variant")
        notes.append(NotChecked(f"{what} of this robot", "check their launch files one by one"))
    variants[0] = variants[0]._replace(usage=variants[0].usage.noting(notes))
    return variants[:_MOST_VARIANTS]


def _merged(robots: Sequence[Launched], signature: Signature) -> Launched:
    args = {name: value for robot in reversed(robots) for name, value in robot.args.items()}
    return robots[0]._replace(
        args=signature.without_defaults(args),
        usage=merged([robot.usage for robot in robots]),
        distro=next((robot.distro for robot in robots if robot.distro), None),
    )
