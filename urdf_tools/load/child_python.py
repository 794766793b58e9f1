"""Starts a function of this package in a Python of its own."""

from __future__ import annotations

import sys
from pathlib import Path


def command_for(module: str, function: str) -> list[str]:
    """With our import path, since the child's would begin with its working directory."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import {function}; {function}()"
    home = Path(__file__).resolve().parents[2]  # an editable install keeps it off sys.path
    paths = (str(Path(entry).absolute()) for entry in (*sys.path, str(home)))
    return [sys.executable, "-X", "utf8", "-c", code, *paths]
