"""Names in a ledger: they may hold xacro arguments, and `*` or `?`."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

_ARGUMENT = re.compile(r"\$\{\s*([\w.-]+)\s*\}|\$\(arg\s+([\w.-]+)\s*\)")
_WILDCARD = re.compile(r"[*?]")


class Selector(NamedTuple):
    """`name` has the arguments filled in; `undefined` lists those that the model lacks."""

    name: str
    pattern: re.Pattern[str] | None = None
    undefined: tuple[str, ...] = ()

    @property
    def precision(self) -> int:
        return len(_WILDCARD.sub("", self.name))


def selector(written: str, args: Mapping[str, str], names: Collection[str]) -> Selector:
    """A text that is one of `names` stands for itself, whatever marks it holds."""
    if written in names:
        return Selector(written)
    used = [braced or called for braced, called in _ARGUMENT.findall(written)]
    if undefined := tuple(argument for argument in used if argument not in args):
        return Selector(written, undefined=undefined)
    name = _ARGUMENT.sub(lambda match: args[match[1] or match[2]], written)
    if name in names or not _WILDCARD.search(written):
        return Selector(name)
    return Selector(name, re.compile(fnmatch.translate(name.replace("[", "[[]"))))
