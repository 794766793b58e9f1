"""`urdf-tools`, `ros2 urdf` and `python -m urdf_tools`."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TextIO

from urdf_tools import __version__
from urdf_tools.cli import verbs
from urdf_tools.errors import UsageError
from urdf_tools.load.forks import is_own_process
from urdf_tools.wording import printable

_INTERRUPTED = 130
_BROKEN_PIPE = 141
_OBJECTS_PER_COLLECTION = 100_000
_USUAL_THRESHOLDS = gc.get_threshold()


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nSee '{self.prog} --help'.\n")


def command() -> NoReturn:
    """`main` as a whole process, which ends without freeing its modules one by one."""
    status: int | None = None

    @atexit.register  # before the others, so that it runs after them
    def leave() -> None:
        if status is not None and "rclpy" not in sys.modules:  # DDS must clean up after itself
            os._exit(status)

    status = main()
    sys.exit(status)


def main(argv: Sequence[str] | None = None, prog: str = "urdf-tools") -> int:
    """Run one verb and return the exit status."""
    _prepare_process()
    _prepare_streams()
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv), prog)
        finally:
            _flush(sys.stdout)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    except Exception as error:
        if os.environ.get("URDF_TOOLS_DEBUG"):
            raise
        for line in _cause(error).splitlines():
            print(f"{prog}: {printable(line)}", file=sys.stderr)
        return 2


@cache
def _prepare_process() -> None:
    # Starting BLAS's threads takes longer than all the small products here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The modules stay to the end, so the cycle collector would search them in vain.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    is_own_process.set(True)


def _prepare_streams() -> None:
    """What is written to a closed stream (`>&-`) is discarded; the exit status still tells."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            stream = Path(os.devnull).open("w")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _flush(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        # Else Python tries again as it exits, and prints its own complaint.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _cause(error: Exception) -> str:
    if isinstance(error, UsageError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    hint = "This is a bug: URDF_TOOLS_DEBUG=1 shows where."
    return f"internal error: {type(error).__name__}: {error}\n{hint}"


def _dispatch(argv: list[str], prog: str) -> int:
    # Only the verb that was asked for is imported.
    wanted = [verb for verb in verb_names() if argv[:1] == [verb]]
    parser = _Parser(prog, description="Check, explain and fix robot descriptions.")
    parsers = add_verbs(parser, wanted or verb_names())
    if "_ARGCOMPLETE" in os.environ:
        import_module("argcomplete").autocomplete(parser)
    if not wanted:
        parser.parse_args(argv)
        parser.print_help(sys.stderr)
        return 2
    # Paths and NAME:=VALUE may be between the flags.
    arguments = parsers[argv[0]].parse_intermixed_args(argv[1:])
    if getattr(arguments, "watch", False):  # it stays, and must free what each check leaves
        gc.set_threshold(*_USUAL_THRESHOLDS)
    from urdf_tools.cli.mesh_progress import showing_mesh_progress

    with showing_mesh_progress():
        return int(arguments.run(arguments))


def verb_names() -> list[str]:
    names = [module.name for module in pkgutil.iter_modules(verbs.__path__)]
    return sorted(names, key=lambda name: name != "check")


def add_verbs(
    parser: argparse.ArgumentParser, names: Sequence[str]
) -> dict[str, argparse.ArgumentParser]:
    parser.add_argument("--version", action="version", version=f"urdf-tools {__version__}")
    choices = parser.add_subparsers(title="verbs", metavar="VERB")
    parsers = {}
    for name in names:
        module = import_module(f"{verbs.__name__}.{name}")
        about = module.__doc__ or ""
        parsers[name] = choices.add_parser(
            name, help=about.partition("\n")[0], description=about, allow_abbrev=False
        )
        parsers[name].set_defaults(run=module.run)
        module.add_arguments(parsers[name])
    return parsers
