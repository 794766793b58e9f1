"""What goes into an expansion and what comes out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from urdf_tools.frozen import frozen
from urdf_tools.load.inputs import States
from urdf_tools.load.resources import Resources
from urdf_tools.model.problem import Problem
from urdf_tools.source import Source, Step


class ExpansionRequest(NamedTuple):
    """`edited` holds bytes to read in place of a file's, by absolute path.

    Each value of the `watched` text is noted in the expansion's `evaluations`.
    """

    source: Source
    args: Mapping[str, str]
    resources: Resources
    folder: Path | None
    edited: Mapping[Path, bytes] | None = None
    watched: str | None = None


class Evaluation(NamedTuple):
    """One value of a text, with the element that holds it and the calls that led there."""

    value: str
    at: Step
    via: tuple[Step, ...]


class Property(NamedTuple):
    """A <xacro:property>. `value` is None for a block, or when it cannot be evaluated."""

    name: str
    written: str | None
    value: str | None
    at: Step


@frozen()
class Failure(Problem):
    """Why xacro stopped. `offset` and `end` span the `expression`, if one is at fault.

    `reason` refines `form`. `guess` is what may have been meant, and `holder` the macro or YAML
    mapping concerned. `via` ends with the definitions that had a part in the failure.
    """

    expression: str = ""
    reason: str = ""
    guess: str = ""
    holder: str = ""
    value: str = ""


class FlatElement(NamedTuple):
    """One element of the output, flat so that any depth crosses the process boundary."""

    parent: int  # index, or -1 for the root
    tag: str
    attrib: dict[str, str]
    text: str
    source: int  # index in Expansion.sources
    offset: int
    end: int
    via: tuple[Step, ...]
    value_from: dict[str, tuple[Step, ...]] | None


@dataclass
class Expansion:
    """`urdf` is None after a failure. `args` holds each argument's value, given or default."""

    sources: list[Source]
    urdf: str | None = None
    problems: list[Problem] = field(default_factory=list)
    args: dict[str, str] = field(default_factory=dict)
    macros: set[str] = field(default_factory=set)
    properties: list[Property] = field(default_factory=list)
    packages: set[str] = field(default_factory=set)
    files: list[Path] = field(default_factory=list)  # everything read, YAML included
    evaluations: list[Evaluation] = field(default_factory=list)


class Reply(NamedTuple):
    """What the child process sends back."""

    expansion: Expansion
    elements: list[FlatElement]
    states: States  # of the files that it read or missed
    parsed_yaml: dict[str, bytes]
