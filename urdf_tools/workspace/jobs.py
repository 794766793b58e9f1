"""From what was asked for to the checks to run: folders, the config file and its models."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from urdf_tools.errors import UsageError
from urdf_tools.finding import NotChecked
from urdf_tools.load.description import model_path
from urdf_tools.load.packages import absolute, enclosing_package, real_path
from urdf_tools.load.text import display_name
from urdf_tools.model.project import Project
from urdf_tools.settings import Settings
from urdf_tools.usage import merged
from urdf_tools.workspace.config import Config, Model, find_config, read_config
from urdf_tools.workspace.inference import LaunchesRead, inferred
from urdf_tools.workspace.launch import holds_launch, launch_files, may_load
from urdf_tools.workspace.options import OPTIONS, Options, layered
from urdf_tools.workspace.project import Projects

if TYPE_CHECKING:
    from urdf_tools.workspace.launch.reader import Launched
    from urdf_tools.workspace.launch.survey import Survey

ConfigChoice = Path | Literal[False] | None  # this file, none, or the nearest
_NONE = LaunchesRead()


class Job(NamedTuple):
    model: str
    settings: Settings
    was_discovered: bool = False
    planner: Planner | None = None  # for the other models that use its files


class Planner:
    """`flags` are the fields of Settings that the user gave; they beat the config file."""

    def __init__(
        self, flags: Options, config: ConfigChoice = None, projects: Projects | None = None
    ) -> None:
        self._projects = projects or Projects()
        self._flags, self._choice = flags, config
        self._configs: dict[Path, Config] = {}
        self._surveys: dict[Path, Survey | None] = {}

    def jobs(self, paths: Iterable[str]) -> list[Job]:
        """In the order given; a model has one job for each of its argument sets."""
        return [job._replace(planner=self) for path in paths for job in self._jobs_at(path)]

    def settings(self, model: str | None) -> list[Settings]:
        """One for each argument set. For text, None, the config is the working directory's."""
        path = self._path_of(model)
        variants: list[Settings] = []
        for options in self._option_sets(path):
            settings = self._completed(options, path)
            if path and (survey := self._survey_around(path)):
                usage = survey.usage(real_path(path), settings.args)
                are_all = survey is self._surveys.get(settings.project.root or path)
                known = LaunchesRead(survey.programs(real_path(path)), are_all)
                settings = self._completed({**options, "usage": usage}, path, known)
            variants += [] if settings in variants else [settings]
        return variants

    def for_other_models(self) -> Planner:
        """Without the flags that speak of one model."""
        return self._without("args", *(n for n, option in OPTIONS.items() if option.of_one_model))

    def excludes(self, path: Path) -> bool:
        return _is_excluded(path, self.config_for(path.parent))

    def config_for(self, folder: Path) -> Config:
        path = find_config(folder) if self._choice is None else self._choice
        if not path:
            return Config()
        if path not in self._configs:
            self._configs[path] = read_config(path)
        return self._configs[path]

    def _path_of(self, model: str | None) -> Path | None:
        if model in (None, "-"):
            return None
        if "://" not in model:
            return Path(model)
        return model_path(model, self.settings(None)[0])

    def _without(self, *flags: str) -> Planner:
        kept = {name: value for name, value in self._flags.items() if name not in flags}
        planner = Planner(kept, self._choice, self._projects)
        planner._surveys = self._surveys
        return planner

    def _option_sets(self, path: Path | None) -> list[Options]:
        config = self.config_for(path.parent if path else Path.cwd())
        return [
            layered(config.options, entry.options, {"args": args}, self._flags)
            for entry in self._listed(path) or [Model(Path(), [{}], {})]
            for args in entry.argument_sets
        ]

    def _listed(self, path: Path | None) -> list[Model]:
        models = self.config_for(path.parent).models if path else ()
        return [entry for entry in models if path and _is_same(entry.path, path)]

    def _completed(
        self, options: Options, path: Path | None, known: LaunchesRead = _NONE
    ) -> Settings:
        if path is None:
            return Settings(**options, project=Project())
        settings = Settings(**options, project=self._projects.around(path.parent))
        return inferred(settings, path, "distro" in options, known)

    def _bare_settings(self, path: Path) -> Settings:
        """Enough to read a launch file with: the packages and the distro."""
        return self._completed(self._option_sets(path)[0], path)

    def _survey_around(self, model: Path) -> Survey | None:
        """One model is not worth reading a whole project for: then only its own package is."""
        model = absolute(model)
        root = self._projects.around(model.parent).root
        if root in self._surveys:
            return self._surveys[root]
        package = enclosing_package(model.parent)
        return self._survey(package) if package and may_load(package, model) else None

    def _survey(self, root: Path) -> Survey | None:
        if root not in self._surveys:
            self._surveys[root] = None
            if files := [path for path in launch_files(root) if not self.excludes(path)]:
                from urdf_tools.workspace.launch import survey

                self._surveys[root] = survey.of_files(files, self._bare_settings)
        return self._surveys[root]

    def _as_launched(self, model: Path, variants: Sequence[Launched]) -> list[Settings]:
        """The user's arguments beat the launch's."""
        alike: dict[object, list[Options]] = {}
        for (index, options), variant in product(enumerate(self._option_sets(model)), variants):
            options = variant.under(options)
            alike.setdefault((index, frozenset(options["args"].items())), []).append(options)
        known = LaunchesRead(merged([variant.usage for variant in variants]).programs, True)
        return [
            self._completed(
                {**group[0], "usage": merged([o["usage"] for o in group])}, model, known
            )
            for group in alike.values()
        ]

    def _jobs_at(self, path: str) -> list[Job]:
        place = self._path_of(path)
        if place and os.path.isdir(place):
            return self._jobs_in(place)
        if place and holds_launch(absolute(place)):
            return self._jobs_of_launch(absolute(place))
        return [Job(path, settings) for settings in self.settings(path)]

    def _jobs_of_launch(self, path: Path) -> list[Job]:
        from urdf_tools.workspace.launch.survey import of_launch

        survey = of_launch(path, self._flags.get("args", {}), self._bare_settings)
        jobs = [
            Job(display_name(variants[0].model), settings)
            for variants in survey.variants.values()
            for settings in self._without("args")._as_launched(variants[0].model, variants)
        ]
        return _noting(jobs, survey.not_checked.get(path, ()))

    def _jobs_in(self, folder: Path) -> list[Job]:
        from urdf_tools.workspace.standing import Standings

        self._projects.checked.append(folder)
        root = absolute(folder)
        survey = self._survey(self._projects.around(root).root or root)
        launched = survey.below(root) if survey else {}
        standings = Standings(
            survey, self._projects.around(root), self._models_in(folder, launched)
        )
        jobs = []
        models, skipped = standings.worth_checking()
        for model, was_discovered in models.items():
            variants = launched.get(absolute(Path(model)))
            if variants and not any(any(m.argument_sets) for m in self._listed(Path(model))):
                own = [Job(model, s) for s in self._as_launched(Path(model), variants)]
            else:
                own = [Job(model, s, was_discovered) for s in self.settings(model)]
            for job in own:
                standing = standings.of(Path(model), job.settings) if was_discovered else ()
                jobs += [job._replace(settings=replace(job.settings, standing=frozenset(standing)))]
        if not jobs:
            ignored = next(folder.rglob("*_IGNORE"), None)
            why = f"; name a folder that has a {ignored.name} to check it" if ignored else ""
            raise UsageError(f"there is no top-level URDF or xacro description in {folder}{why}")
        return _noting(jobs, [*skipped, *(survey.not_checked_below(root) if survey else ())])

    def _models_in(self, folder: Path, launched: Iterable[Path]) -> dict[str, bool]:
        from urdf_tools.workspace.discovery import top_level_descriptions

        root = absolute(folder)
        found = [absolute(path) for path in (*top_level_descriptions(folder), *launched)]
        configs = [self.config_for(where) for where in {root, *(path.parent for path in found)}]
        listed = {m.path for c in configs for m in c.models if m.path.is_relative_to(root)}
        kept = {path for path in found if not self.excludes(path)}
        return {str(folder / p.relative_to(root)): p not in listed for p in sorted(kept | listed)}


def _noting(jobs: list[Job], notes: Iterable[NotChecked]) -> list[Job]:
    """What belongs to no one robot is said once, with the first."""
    settings = jobs[0].settings
    first = jobs[0]._replace(settings=replace(settings, usage=settings.usage.noting(notes)))
    return [first, *jobs[1:]]


def _is_same(first: Path, second: Path) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _is_excluded(path: Path, config: Config) -> bool:
    if config.path is None or not path.is_relative_to(config.path.parent):
        return False
    inner = path.relative_to(config.path.parent)
    names = [part.as_posix() for part in (inner, *inner.parents)]
    return any(
        fnmatchcase(name, p.removeprefix("./").rstrip("/"))
        for name in names
        for p in config.exclude
    )
