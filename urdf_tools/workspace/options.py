"""The options, defined once for the command, the Python API, the config file and the nodes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, cast

from urdf_tools.errors import UsageError
from urdf_tools.finding import SEVERITIES, Severity
from urdf_tools.frozen import frozen
from urdf_tools.rules import registry as rules
from urdf_tools.settings import (
    ACTUATORS,
    DISTROS,
    REQUIREMENTS,
    JointTuning,
    Override,
    distro_named,
)
from urdf_tools.targets import registry as targets
from urdf_tools.workspace.given import Given

Options = Mapping[str, Any]  # fields of Settings
FlagGroup = Literal["loading", "rules", "report"]


@frozen()
class Flag:
    """With no `metavar` it is a switch. With `collect` it may be repeated."""

    name: str
    group: FlagGroup
    metavar: str | None
    help: str
    collect: Callable[[Sequence[str]], object] | None = None
    choices: Callable[[], Iterable[str]] | None = None  # for the shell's completion


@frozen()
class Option:
    """Its key in OPTIONS is its field of Settings, its config key and its keyword in the API."""

    read: Callable[[Given], object]
    flag: Flag | None = None
    merge: Callable[[Any, Any], object] = lambda _below, above: above
    parameter: str | None = None  # its description, if the checker node takes it as a list
    of_one_model: bool = False  # it would be wrong for another robot that shares a file


def read_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Python values, checked. None is the same as not given."""
    if unknown := [name for name in given if name not in OPTIONS]:
        raise TypeError(f"unexpected keyword argument '{unknown[0]}'")
    return {
        name: OPTIONS[name].read(Given.in_python(value, name))
        for name, value in given.items()
        if value is not None
    }


def layered(*layers: Options) -> dict[str, Any]:
    """Later layers win, in the way that each option merges."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if layer.get("select") and merged.get("ignore"):
            merged["ignore"] = _still_ignored(merged["ignore"], layer["select"])
        for name, value in layer.items():
            if name in merged and (name == "args" or name in OPTIONS):
                value = (_updated if name == "args" else OPTIONS[name].merge)(merged[name], value)
            merged[name] = value
    return merged


def _still_ignored(ignore: Iterable[str], select: Iterable[str]) -> tuple[str, ...]:
    """A rule or family that is asked for is no longer ignored, but one rule of a family may be."""
    ignored = rules.expand(ignore)
    asked_for = [rules.expand([selector]) for selector in select]
    return tuple(sorted(ignored.difference(*(names for names in asked_for if names <= ignored))))


def _joined(below: Sequence[object], above: Sequence[object]) -> tuple[object, ...]:
    return (*below, *above)


def _updated(below: Options, above: Options) -> Options:
    return {**below, **above}


def _rules(given: Given) -> tuple[str, ...]:
    return given.names(rules.expand)


def _selectors() -> list[str]:
    return [*rules.FAMILIES, *rules.rule_names()]


def _override(given: Given) -> Override:
    scopes = ("links", "joints", "packages", "paths")
    entries = given.entries(["rules", "severity", *scopes])
    is_placed = "packages" in entries or "paths" in entries
    for key in ("severity",) if is_placed else ("rules", "severity"):
        if key not in entries:
            raise given.error(f"this override has no {key}")
    severity = entries["severity"].choice("severity", [*SEVERITIES, "ignore"])
    return Override(
        _rules(entries["rules"]) if "rules" in entries else tuple(rules.FAMILIES),
        None if severity == "ignore" else cast(Severity, severity),
        **{scope: entries[scope].texts() for scope in scopes if scope in entries},
        folder=given.base_folder,
    )


def _joint_tuning(given: Given) -> JointTuning:
    readers: dict[str, Callable[[Given], Any]] = {
        "joints": Given.texts,
        "actuator": lambda value: value.choice("actuator", [*ACTUATORS, "none"]),
        **dict.fromkeys(("armature", "kp", "kv"), Given.number),
        "home": Given.signed_number,
    }
    entries = given.entries(readers)
    if "joints" not in entries:
        raise given.error('this entry has no joints; write joints: "*" for all of them')
    return JointTuning(**{key: readers[key](value) for key, value in entries.items()})


def _thresholds(given: Given) -> dict[str, dict[str, float]]:
    thresholds = {}
    for name, values in given.entries().items():
        defaults = values.key.checked(rules.rule_named, name).thresholds
        if not defaults:
            raise values.key.error(f"rule '{name}' has no thresholds")
        entries = values.entries(defaults)
        thresholds[name] = {key: type(defaults[key])(v.number()) for key, v in entries.items()}
    return thresholds


def _name_lists(words: Sequence[str]) -> Sequence[str]:
    if not all(word.replace(",", "").strip() for word in words):
        raise UsageError("expected a comma-separated list of names")
    return words


def _pairs(words: Sequence[str], separator: str, form: str) -> list[tuple[str, str]]:
    parts = [word.partition(separator) for word in words]
    for left, mark, right in parts:
        if not (left and right):
            raise UsageError(f"expected {form}, not '{left}{mark}{right}'")
    return [(left, right) for left, _, right in parts]


def _payloads(given: Given) -> tuple[tuple[str, float], ...]:
    """A list of maps lets one link hold several."""
    return tuple((k, v.number()) for item in given.items() for k, v in item.entries().items())


def _payload_words(words: Sequence[str]) -> list[dict[str, str]]:
    return [{link: mass} for mass, link in _pairs(words, "@", "KG@LINK, such as 2.5@tool0")]


def _companion(flag: str, about: str) -> Option:
    return Option(Given.file, Flag(flag, "rules", "FILE", about), of_one_model=True)


OPTIONS: Mapping[str, Option] = {
    "targets": Option(
        lambda given: given.names(targets.expand),
        Flag(
            "--target",
            "rules",
            "NAMES",
            f"what the robot must work in: {', '.join(targets.TARGETS)}, or all",
            _name_lists,
            lambda: [*targets.TARGETS, "all"],
        ),
        parameter="What the robot must work in; by default urdfdom.",
    ),
    "select": Option(
        _rules,
        Flag(
            "--select", "rules", "RULES", "only these rules and families", _name_lists, _selectors
        ),
    ),
    "ignore": Option(
        _rules,
        Flag("--ignore", "rules", "RULES", "not these rules and families", _name_lists, _selectors),
        _joined,
        parameter="Rules and families of rules not to report.",
    ),
    "overrides": Option(lambda given: tuple(map(_override, given.items())), merge=_joined),
    "thresholds": Option(
        _thresholds,
        merge=lambda below, above: {
            rule: _updated(below.get(rule, {}), above.get(rule, {})) for rule in {*below, *above}
        },
    ),
    "srdf": _companion("--srdf", "a MoveIt SRDF (default: the one in the model's package)"),
    "controllers": _companion("--controllers", "a ros2_control controllers YAML"),
    "ledger": _companion("--ledger", "the design ledger (default: the one beside the model)"),
    "payloads": Option(
        _payloads,
        Flag("--payload", "rules", "KG@LINK", "a load to hold", _payload_words),
        of_one_model=True,
    ),
    "simulation": Option(lambda given: tuple(map(_joint_tuning, given.items())), merge=_joined),
    "distro": Option(
        lambda given: given.checked(distro_named, given.text().lower()),
        Flag(
            "--distro",
            "loading",
            f"{{{','.join(DISTROS)},rolling}}",
            "whose parsers to check with (default: $ROS_DISTRO, else the project's, else jazzy)",
            choices=lambda: [*DISTROS, "rolling"],
        ),
    ),
    "packages": Option(
        lambda given: {name: value.folder() for name, value in given.entries().items()},
        Flag(
            "--package",
            "loading",
            "NAME=DIR",
            "where a package is",
            lambda words: dict(_pairs(words, "=", "NAME=DIR")),
        ),
        _updated,
    ),
    "package_paths": Option(
        lambda given: tuple(item.folder() for item in given.items()),
        Flag("--package-path", "loading", "DIR", "a folder to search for packages", list),
        lambda below, above: _joined(above, below),  # the first that has a package wins
    ),
    "strict": Option(Given.truth, Flag("--strict", "report", None, "fail on warnings too")),
    "require": Option(
        lambda given: given.choice("verdict", REQUIREMENTS),
        Flag(
            "--require",
            "report",
            f"{{{','.join(REQUIREMENTS)}}}",
            "fail unless the verdict is at least this",
            choices=lambda: REQUIREMENTS,
        ),
    ),
    "baseline": Option(
        Given.path, Flag("--baseline", "report", "FILE", "known findings, which do not fail")
    ),
}
