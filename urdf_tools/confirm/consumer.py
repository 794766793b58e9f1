"""Runs a real consumer in a process of its own, since some crash and some never end."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path
from typing import Any, NamedTuple

from urdf_tools.frozen import frozen

_RUNNER = Path(__file__).with_name("probes") / "runner.py"
_START_SECONDS = 120
_ENVIRONMENT = {
    "MUJOCO_GL": "disable",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

Reply = Mapping[str, Any]  # has one of: snapshot, refused, failed


class ProbeRequest(NamedTuple):
    path: Path
    packages: Mapping[str, Path]


class Session(NamedTuple):
    """`absent` says why the consumer could not be started; else there is a reply a request."""

    version: str
    absent: str | None
    replies: list[Reply]


@frozen()
class Consumer:
    """The caps hold for each file."""

    target: str
    python: str = sys.executable
    environment: Mapping[str, str] = field(default_factory=dict)
    seconds: int = 60
    memory: int = 4 << 30

    def load(self, requests: Sequence[ProbeRequest]) -> Session:
        lines, stop = self._run(requests)
        first, *replies = [json.loads(line) for line in lines] or [{"absent": stop}]
        if "absent" in first:
            return Session("", first["absent"], [])
        # Where there is no fork, a crash takes the runner along.
        lost = [{"refused": stop}, *[{"failed": "it was not reached"}] * len(requests)]
        return Session(first["version"], None, [*replies, *lost][: len(requests)])

    def _run(self, requests: Sequence[ProbeRequest]) -> tuple[list[bytes], str]:
        """The runner's lines, and what to say if some are lacking."""
        command = [self.python, str(_RUNNER), self.target, str(self.seconds), str(self.memory)]
        asked = [request._asdict() for request in requests]
        environment = {**os.environ, **_ENVIRONMENT, **self.environment}
        if "PATH" not in self.environment:  # an environment that is not activated has programs too
            environment["PATH"] = os.pathsep.join(
                [*os.get_exec_path(), str(Path(self.python).parent)]
            )
        # MuJoCo writes its log into the working directory.
        with tempfile.TemporaryDirectory(prefix="urdf-tools-") as folder:
            try:
                done = subprocess.run(
                    command,
                    input=json.dumps(asked, default=str).encode(),
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    cwd=folder,
                    env=environment,
                    timeout=_START_SECONDS + self.seconds * len(requests),
                )
            except subprocess.TimeoutExpired as late:
                return (late.stdout or b"").split(b"\n")[:-1], "it did not finish in time"
            except OSError as error:
                return [], f"{self.python} cannot be run: {error.strerror}"
        return done.stdout.split(b"\n")[:-1], f"it crashed with status {done.returncode}"
