"""One launch file, read once with its defaults and once for each of its choices."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from urdf_tools.finding import NotChecked
from urdf_tools.load.resources import Resources
from urdf_tools.load.text import display_name
from urdf_tools.usage import Usage
from urdf_tools.wording import names
from urdf_tools.workspace.launch import runs, uses
from urdf_tools.workspace.launch.actions import Visitor
from urdf_tools.workspace.launch.context import Context, environment_for
from urdf_tools.workspace.launch.values import (
    GAP,
    LoadedFile,
    UnreadableLaunch,
    absent_package,
    known_path,
)

_MOST_CHOICES = 64


class Launched(NamedTuple):
    """A robot as a launch loads it. `distro` is set if the launch asked which it is."""

    model: Path
    args: Mapping[str, str]
    usage: Usage
    distro: str | None = None

    def under(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """As fields of Settings, which the user's `options` beat."""
        given = options.get("args", {})
        passed_at = {name: at for name, at in self.usage.passed_at.items() if name not in given}
        unknown = self.usage.unknown_args.difference(given)
        return {
            **({"distro": self.distro} if self.distro else {}),
            **options,
            "args": {**self.args, **given},
            "usage": replace(self.usage, passed_at=passed_at, unknown_args=unknown),
        }


@dataclass
class Reading:
    """`failures` say why it, or one of its choices, gave no robot to check."""

    robots: list[Launched] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    included: set[Path] = field(default_factory=set)
    arguments: set[str] = field(default_factory=set)  # of the launch, declared or used
    own: Usage = field(default_factory=Usage)  # what holds of it, whether or not it has a robot


class Reader:
    def __init__(self, trees: dict[Path, Any], resources: Resources, distro: str) -> None:
        self._trees, self._resources, self._distro = trees, resources, distro

    def read(self, path: Path, given: Mapping[str, str]) -> Reading:
        reading = Reading()
        context = self.read_once(path, given, reading)
        if context is None:
            return reading
        by_default = len(reading.robots)
        reading.own = Usage(
            named_files=tuple(runs.named_files(context)),
            misread=tuple(runs.misread(context)),
            executables=tuple(runs.executables(context)),
        )
        others = list(_other_choices(context))
        for name, value in others[:_MOST_CHOICES]:
            self.read_once(path, {**given, name: value}, reading)
        # One choice alone may not be a set of arguments that anyone uses.
        reading.robots[by_default:] = [
            robot._replace(usage=replace(robot.usage, runs=(), is_only_a_choice=True))
            for robot in reading.robots[by_default:]
        ]
        if reading.robots and len(others) > _MOST_CHOICES:
            reading.failures.append(f"only the first {_MOST_CHOICES} of its choices were read")
        return reading

    def read_once(self, path: Path, given: Mapping[str, str], reading: Reading) -> Context | None:
        """None if the file cannot be read to its end."""
        context = Context(
            self._resources, dict(environment_for(self._distro)), dict(given), self._trees
        )
        try:
            Visitor(context).launch(path)
        except UnreadableLaunch as error:
            reading.failures.append(str(error).replace(GAP, "?"))
            return None
        finally:
            reading.included |= context.included
            reading.arguments |= context.declared
        reading.skipped += context.skipped
        for document, usage in uses.robots(context, path):
            if model := context.file(document.path) or context.file_meant(document.path):
                reading.robots.append(self._launched(model, document, usage, context))
            else:
                reading.failures.append(_why_no_model(document, context))
        return context

    def _launched(
        self, model: Path, document: LoadedFile, usage: Usage, context: Context
    ) -> Launched:
        args = uses.known_arguments(document)
        unknown = frozenset(document.args or ()).difference(args)
        if unknown:
            which = "some arguments" if GAP in "".join(unknown) else names(sorted(unknown))
            why = f"{_lacking(context)}, so the xacro's default is used"
            note = NotChecked(f"what {document.at} passes for {which}", why)
            usage = replace(usage, unknown_args=unknown, not_checked=(note,))
        read = {*context.modules, *context.included, *usage.launches}
        asks = any(b"ROS_DISTRO" in self._trees[path][0].data for path in read)
        return Launched(model, args, usage, self._distro if asks else None)


def _other_choices(context: Context) -> Iterator[tuple[str, str]]:
    for name, (chosen, choices) in context.choices.items():
        yield from ((name, choice) for choice in choices if choice != chosen)


def _lacking(context: Context) -> str:
    causes = list(dict.fromkeys(context.lacking))[:3]
    return "; ".join(causes).replace(GAP, "?") or "it is known only when the launch file runs"


def _why_no_model(document: LoadedFile, context: Context) -> str:
    if path := known_path(document.path):
        return f"{document.at} loads {display_name(path)}, which does not exist"
    if package := absent_package(document.path):
        return f"{document.at} loads it from package '{package}', which is not here"
    return f"its file is not known at {document.at}: {_lacking(context)}"
