"""GitHub-flavoured Markdown in which users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from urdf_tools.wording import printable

_MARKUP = re.compile(
    r"[\\`*\[\]<>&~#$]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # between two letters an underscore means nothing
    r"|:(?=//|[\w+-]+:)|(?<=www)\."  # bare links and emoji
    r"|^[-+=]"
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def text(words: str) -> str:
    """One line that reads as `words` wherever it is put."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(" ".join(words.split())))
    return _NUMBERED.sub(r"\1\\\2", escaped).replace("|", "&#124;")


def code(words: str) -> str:
    """A code span, for names and paths. GitHub makes no mention or link of what is in one."""
    if not words:
        return ""
    words = printable(words)
    fence = "`" * (max(map(len, re.findall("`+", words)), default=0) + 1)
    pad = " " if words.strip() and {words[0], words[-1]} & {"`", " "} else ""
    return f"{fence}{pad}{words}{pad}{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already: pass users' text through `text` or `code`."""
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)


def _cell(content: str) -> str:
    return content.replace("|", "\\|")
