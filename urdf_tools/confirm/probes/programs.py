"""For the consumers that are programs."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

_MOST_BYTES = 32 << 20


def require(name: str) -> None:
    if not shutil.which(name):
        raise ImportError(f"{name} is not on PATH")


def loaded_version(library: str) -> str:
    """From the name of the shared library in this process, on Linux."""
    maps = Path("/proc/self/maps")
    return _version_in(maps.read_text(errors="replace"), library) if maps.exists() else ""


def linked_version(program: str, library: str) -> str:
    """For a program that has no --version: from what glibc's loader says that it opens."""
    environment = {**os.environ, "LD_DEBUG": "libs"}
    said = subprocess.run(program, stdin=subprocess.DEVNULL, capture_output=True, env=environment)
    return _version_in(said.stderr.decode(errors="replace"), library)


def _version_in(text: str, library: str) -> str:
    match = re.search(rf"lib{library}\d*\.so\.(\d[\d.]*)", text)
    return match[1] if match else ""


def run(*command: str) -> tuple[str, list[str]]:
    """Its output and its error messages. Raises if it fails."""
    # Files, not pipes: their size is capped, which stops a program that prints without end.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        status = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        ).returncode
        # A wrapper script exits with its program's negative status.
        if 256 - status in (signal.SIGXFSZ, signal.SIGXCPU, signal.SIGSEGV, signal.SIGABRT):
            status -= 256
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
