"""Show the robot and its findings in a browser, and reload when a file is saved.

The page is served to this machine only. Stop with Ctrl+C.
"""

from __future__ import annotations

import argparse
import contextlib
import sys
import time

from urdf_tools.cli import options
from urdf_tools.cli.trial_progress import showing_trials
from urdf_tools.engine.conclude import conclude
from urdf_tools.engine.run import Result
from urdf_tools.errors import UsageError
from urdf_tools.load.inputs import POLL_SECONDS
from urdf_tools.reports import styled
from urdf_tools.simulate import ENGINES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model_arguments(parser)
    parser.add_argument(
        "--port", type=_port, help="on 127.0.0.1; 0 for any (default: 8080 if it is free)"
    )
    parser.add_argument(
        "--simulate",
        choices=ENGINES,
        metavar="ENGINE",
        help="run the trials of `simulate` in mujoco or gazebo, and replay them",
    )
    options.add_rule_flags(parser)
    parser.add_argument("--baseline", metavar="FILE", help="known findings, which are not shown")
    parser.set_defaults(watch=True)


def run(arguments: argparse.Namespace) -> int:
    from urdf_tools.view.server import serve, url_of
    from urdf_tools.view.viewer import Viewer

    def check() -> Result:
        settings = options.settings_from(arguments)
        description = options.load(arguments.model, settings)
        if not arguments.simulate:
            return conclude(description, settings)
        from urdf_tools.simulate.run import simulate

        with showing_trials() as progress:
            return simulate(description, settings, arguments.simulate, progress=progress)

    if stray := options.split_words(arguments.words)[0]:
        raise UsageError(f"view shows one model, and '{stray[0]}' is not NAME:=VALUE")
    with (
        contextlib.suppress(KeyboardInterrupt),
        serve(arguments.port) as server,
        contextlib.closing(Viewer(server, check)) as viewer,
    ):
        _say(f"{viewer.name}: {viewer.state}")
        _say(f"Open {url_of(server)} in a browser. Stop with Ctrl+C.")
        while True:
            time.sleep(POLL_SECONDS)
            # Standard input cannot be read twice.
            if arguments.model != "-" and viewer.refresh():
                _say(f"{time.strftime('%X')} {viewer.name}: {viewer.state}")
    return 0


def _say(line: str) -> None:
    styled.write([[line]], sys.stdout)
    sys.stdout.flush()


def _port(value: str) -> int:
    if not (value.isdecimal() and int(value) < 2**16):
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not '{value}'")
    return int(value)
