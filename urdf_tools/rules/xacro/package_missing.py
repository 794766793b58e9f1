from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.dependencies import (
    absent_dependency,
    declaring_advice,
    is_installed_by_hand,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import nearest

_INCLUDE = '<xacro:include filename="$(find demo)/parts.xacro"/>'
_FILES = {
    "package.xml": "<package><name>demo</name></package>",
    "parts.xacro": '<robot><link name="base"/></robot>',
}


@rule(
    "xacro-package-missing",
    "warning",
    cause=None,
    bad=ex.xacro(_INCLUDE.replace("demo", "demos"), files=_FILES),
    good=ex.xacro(_INCLUDE, files=_FILES),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """The package of a `$(find ...)` was not found.

    xacro would stop here on this machine. It is an error when a file must be read from that
    package, unless the project's README or Dockerfile installs it. A package that package.xml, a
    `.repos` file or `.gitmodules` declares is not a fault of the description: it is advice, and its
    files are listed as not checked.
    """
    for problem in subject.problems("xacro-package"):
        name, guess = problem.name, nearest(problem.name, problem.choices, 0.85)
        message = f"$(find {name}): the package '{name}' was not found"
        if absent := absent_dependency(name, subject):
            yield Fault(message, absent.why, problem.location, severity="info")
            yield absent
            continue
        is_error = problem.form == "needed" and not is_installed_by_hand(name, subject)
        advice = f"source its workspace, or pass --package {name}=DIR"
        advice += declaring_advice(name, subject)
        yield Fault(
            message,
            f"did you mean '{guess}'? Otherwise {advice}" if guess else advice,
            problem.location,
            severity="error" if is_error else None,
            key=("package", name),
        )
        if problem.form == "needed":
            yield NotChecked(f"files of package '{name}'", "the package was not found")
