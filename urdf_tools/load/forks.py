"""Runs a function in a fork of this process, which need not start Python and import again."""

from __future__ import annotations

import gc
import locale
import os
import signal
import sys
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

# Set by the command. The process of a library's caller may hold anything.
is_own_process: ContextVar[bool] = ContextVar("is_own_process", default=False)
_MOST_KILOBYTES = 64 << 10  # what a fork inherits counts against its cap on memory


def fork_is_as_good_as_new() -> bool:
    """Whether this process is ours, small, of one thread, and in UTF-8 as a new child would be."""
    if sys.platform != "linux" or not is_own_process.get():
        return False
    try:
        lines = Path("/proc/self/status").read_bytes().splitlines()
        status = {words[0]: words[-2:] for words in map(bytes.split, lines)}
        threads, kilobytes = int(status[b"Threads:"][1]), int(status[b"VmSize:"][0])
    except (OSError, LookupError):
        return False
    encodings = {sys.getfilesystemencoding(), locale.getpreferredencoding(False).lower()}
    can_wait = signal.getsignal(signal.SIGCHLD) is signal.SIG_DFL
    return threads == 1 and kilobytes < _MOST_KILOBYTES and encodings == {"utf-8"} and can_wait


def run_in_fork(work: Callable[[], bytes], seconds: float) -> tuple[int, bytes]:
    """Its exit status and output. The status is 1 if it raised, and below 0 if it was stopped."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _detach(writer, seconds)
            with os.fdopen(writer, "wb") as pipe:
                pipe.write(work())
            os._exit(0)
        finally:
            os._exit(1)
    try:
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            output = pipe.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status, output


def _detach(writer: int, seconds: float) -> None:
    """Leave the parent its streams, and end by the clock."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    gc.freeze()  # a collection would copy every page
    gc.enable()
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in {0, 1, 2} - {writer}:
        os.dup2(nothing, stream)
