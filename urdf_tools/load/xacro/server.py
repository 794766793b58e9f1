"""A xacro process that stays, so that Python and the imports start only once.

Each job runs in a fork of it: xacro's global state and the caps start anew, and nothing grows.
"""

from __future__ import annotations

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from urdf_tools.load.forks import run_in_fork

_MOST_YAML_TEXTS = 64


class XacroServer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.parsed_yaml: dict[str, bytes] = {}  # pickled, by the file's text

    def run(self, command: list[str], job: bytes, seconds: float) -> tuple[int, bytes] | None:
        """The job's exit status and output. None if the server is gone; the next job starts it."""
        process = self._process or self._start(command)
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((job, seconds, os.getcwd(), dict(os.environ)), process.stdin)  # noqa: PTH109
            process.stdin.flush()
            status, output = pickle.load(process.stdout)
        except BaseException as error:  # after Ctrl-C too: a late answer would go to the next job
            self.close()
            if isinstance(error, Exception):
                return None
            raise
        return status, output

    def remember(self, parsed_yaml: dict[str, bytes]) -> None:
        older = [item for item in self.parsed_yaml.items() if item[0] not in parsed_yaml]
        self.parsed_yaml = dict([*older, *parsed_yaml.items()][-_MOST_YAML_TEXTS:])

    def close(self) -> None:
        process, self._process = self._process, None
        atexit.unregister(self.close)
        if process:
            with suppress(OSError), process:
                os.killpg(process.pid, signal.SIGKILL)

    def _start(self, command: list[str]) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        # In a group of its own, so that a job ends with it.
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
        atexit.register(self.close)
        return self._process


def serve(answer: Callable[[bytes], bytes]) -> None:
    """The server's side. Ends when its input does."""
    while True:
        try:
            job, seconds, folder, environment = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        pickle.dump(
            run_in_fork(partial(_work, answer, job, folder, environment), seconds),
            sys.stdout.buffer,
        )
        sys.stdout.buffer.flush()


def _work(
    answer: Callable[[bytes], bytes], job: bytes, folder: str, environment: dict[str, str]
) -> bytes:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    return answer(job)
