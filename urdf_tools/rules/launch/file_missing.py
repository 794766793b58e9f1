from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from urdf_tools.analysis.extensions.launch_files import AbsentFile, absent_files
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Usage
from urdf_tools.wording import nearest, series

_FILES = {"package.xml": "<package><name>demo</name></package>", "config/ekf.yaml": "{}"}


def _example(name: str) -> Example:
    settings = {"usage": Usage(named_files=((Path("config", name), demo.AT),))}
    robot = ex.link(files=_FILES, settings=settings)
    return replace(robot, shown=f'<param from="$(find-pkg-share demo)/config/{name}"/>')


@rule(
    "launch-file-missing",
    "warning",
    cause=None,
    bad=_example("efk.yaml"),
    good=_example("ekf.yaml"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A launch file names a model, an include, a parameter file or an RViz config that is absent.

    For the first two the launch stops. For the others the node starts with its defaults.
    """
    firsts: dict[tuple[str, str, str], AbsentFile] = {}
    for absent in absent_files(subject):
        firsts.setdefault((absent.at.file, absent.package, absent.name), absent)
    for absent in firsts.values():
        yield Fault(
            f"package '{absent.package}' has no file {absent.name}",
            _advice(absent),
            absent.at,
        )


def _advice(absent: AbsentFile) -> str:
    """Only stems are compared: a shared folder and ending make any two names look alike."""
    wanted, files = PurePosixPath(absent.name), sorted(map(PurePosixPath, absent.siblings))
    beside = [file for file in files if file.parent == wanted.parent]
    stems = {f.name.partition(".")[0]: f for f in beside if f.suffixes == wanted.suffixes}
    guesses = [file for file in files if file.name == wanted.name]
    if stem := nearest(wanted.name.partition(".")[0], stems, 0.7):
        guesses.append(stems[stem])
    if guesses:
        return f"did you mean {guesses[0]}?"
    others = f"; that folder has {series([file.name for file in beside], 4)}" if beside else ""
    return f"add the file, or correct its name{others}"
