"""CPU time and peak memory of whole processes, and tables of ratios."""

from __future__ import annotations

import compileall
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
URDF_TOOLS = (sys.executable, "-m", "urdf_tools")
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float  # user and system time, children included
    megabytes: float


def cost_of(command: Sequence[str], cwd: Path | None = None, ok: Sequence[int] = (0, 1)) -> Cost:
    """Run once. A status outside `ok` ends the benchmark, since a crash is quick."""
    process = subprocess.Popen(
        command,
        cwd=cwd,
        env={**os.environ, **ONE_THREAD},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    with process:
        complaint = process.stderr.read().decode(errors="replace") if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in ok or "Traceback (most recent call last)" in complaint:
        sys.exit(f"{' '.join(command)} exited {process.returncode}:\n{complaint[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 2**20)


def compare(commands: Mapping[str, Sequence[str]], rounds: int = 5) -> dict[str, Cost]:
    """The median cost of each, taking turns so that all see the same load, after a warm-up."""
    # pip has compiled the peers; an editable install may have no bytecode.
    compileall.compile_dir(Path(__file__).parents[1] / "urdf_tools", quiet=1)
    runs = [{name: cost_of(c) for name, c in commands.items()} for _ in range(rounds + 1)][1:]
    return {
        name: Cost(*(median(values) for values in zip(*(run[name] for run in runs), strict=True)))
        for name in commands
    }


def report(what: str, value: float, *, at_most: float = 0, at_least: float = 0) -> bool:
    """Print a figure beside its target, and return whether it is met."""
    met = value <= at_most if at_most else value >= at_least
    target = f"at most {at_most:g}" if at_most else f"at least {at_least:g}"
    print(f"{what:<72} {value:7.2f}  ({target}: {'met' if met else 'MISSED'})", flush=True)
    return met
