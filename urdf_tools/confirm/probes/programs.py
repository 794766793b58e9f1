"""For the consumers that are programs."""

from __future__ import annotations

import re
import shutil
import signal
import subprocess
import tempfile

_MOST_BYTES = 32 << 20


def require(name: str) -> None:
    if not shutil.which(name):
        raise ImportError(f"{name} is not on PATH")


def run(*command: str) -> tuple[str, list[str]]:
    """Its output and its error messages. Raises if it fails."""
    # Files, not pipes: their size is capped, which stops a program that prints without end.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        status = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        ).returncode
        if status < 0:
            is_endless = -status in (signal.SIGXFSZ, signal.SIGXCPU)
            raise RuntimeError("it never ends" if is_endless else f"it crashed: signal {-status}")
        out.seek(0)
        err.seek(0)
        text, log = (file.read(_MOST_BYTES).decode(errors="replace") for file in (out, err))
    errors = re.findall(r"(?m)^Error:?\s+(.*)", log)
    if status:
        raise RuntimeError(errors[0] if errors else log or f"it exited with status {status}")
    return text, errors
