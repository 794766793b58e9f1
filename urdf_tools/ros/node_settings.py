"""Settings for a check, from a node's parameters or a launch file's arguments."""

import shlex

from urdf_tools.errors import UsageError
from urdf_tools.rules import registry as rule_registry
from urdf_tools.settings import Settings
from urdf_tools.targets import registry as target_registry


def node_settings(
    model: str, xacro_args: str = "", targets: tuple[str, ...] = (), ignore: tuple[str, ...] = ()
) -> Settings:
    """Raises UsageError now for a misspelt name, not when the first description arrives."""
    target_registry.expand(targets)
    rule_registry.expand(ignore)
    return Settings(args=parse_xacro_args(xacro_args), targets=targets, ignore=ignore)


def split_names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def parse_xacro_args(text: str) -> dict[str, str]:
    """`a:=1 b:="two words"`, split as a shell would."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot read xacro_args {text!r}: {error}") from error
    arguments = {}
    for word in words:
        name, separator, value = word.partition(":=")
        if not (name and separator):
            raise UsageError(f"xacro_args takes NAME:=VALUE with spaces between, not {word!r}")
        arguments[name] = value
    return arguments
