from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.text import display_name
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.rules.xacro._failures import UNREACHED, failures, respelling
from urdf_tools.usage import Standing
from urdf_tools.wording import series

_LINK = '<link name="$(arg prefix)base"/>'


@rule(
    "xacro-argument-missing",
    "error",
    cause=None,
    bad=ex.xacro(_LINK),
    good=ex.xacro('<xacro:arg name="prefix" default=""/>', _LINK),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A xacro argument has no value, or none that works.

    `$(arg name)` needs `name:=value` on the command line, or a `<xacro:arg>` with a default
    before its first use. Some descriptions require an argument by a default that names no file.
    One that a launch file passes is not a fault, nor is one of a robot that was only found in a
    folder. The robot is then listed as not checked.
    """
    for failure in failures(subject, "xacro-argument"):
        name, typo = failure.name, ("xacro-argument", failure.name)
        is_required = failure.form != "given" and not failure.guess
        is_required &= not failure.reason or failure.reason == "root"
        if is_required and Standing.UNLAUNCHED in subject.settings.standing:
            words = _not_given if failure.form == "missing" else _names_no_file
            yield Fault(*words(failure), failure.location, severity="info")
            why = f"it needs '{name}', which no launch file passes; set `args` in the config"
            yield NotChecked(f"the robot of {subject.description.name}", why)
        elif failure.form != "missing":
            yield Fault(*_names_no_file(failure), failure.location, caused_by=typo)
        elif at := subject.settings.usage.passed_at.get(name):
            yield Fault(
                f"{at.file} passes the xacro argument '{name}', but its value is not known",
                f"pass {name}:=VALUE, or set it under `args` in the config",
                failure.location,
                severity="info",
            )
            why = f"its launch file leaves '{name}' to you; pass {name}:=VALUE"
            yield NotChecked(f"the robot of {at.file}", why)
        else:
            fix = respelling(failure)
            yield Fault(*_not_given(failure), failure.location, fix=fix, caused_by=typo)


def _not_given(failure: Failure) -> tuple[str, str]:
    name, guess = failure.name, failure.guess
    message, passing = f"the xacro argument '{name}' was not given", f"pass {name}:=VALUE"
    if failure.reason == "root":
        return (
            f"{message}, and its default is not used in <robot> itself",
            f"{passing}: xacro reads the attributes of <robot> before any <xacro:arg>",
        )
    if failure.reason in UNREACHED:
        where, advice = UNREACHED[failure.reason]
        return f"{message}, and is not declared {where}", f"{passing}, or {advice}"
    if failure.reason == "property":
        return f"{message}; '{name}' is a property or parameter", f"write ${{{name}}}, or {passing}"
    advice = f'{passing}, or declare <xacro:arg name="{name}" default="..."/>'
    if guess:
        return (
            f"{message}, but '{guess}' is declared",
            f"did you mean '{guess}'? Otherwise {advice}",
        )
    return message, advice


def _names_no_file(failure: Failure) -> tuple[str, str]:
    name, value, file = failure.name, failure.value, display_name(Path(failure.detail))
    if failure.form == "given":
        message = f"the xacro argument '{name}' is \"{value}\""
    elif value:
        message = f"the xacro argument '{name}' was not given, and its default is \"{value}\""
    else:
        message = f"the xacro argument '{name}' was not given, and its default is empty"
    choices = f", where VALUE is {series(failure.choices, 20, 'or')}" if failure.choices else ""
    return f"{message}, so xacro cannot read {file}", f"pass {name}:=VALUE{choices}"
