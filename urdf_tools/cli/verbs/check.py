"""Report what is wrong with robot descriptions.

Exit status: 0 no error; 1 errors (with --strict, warnings too); 2 the check could not run.
"""

from __future__ import annotations

import argparse
import sys

from urdf_tools import engine
from urdf_tools.cli import options
from urdf_tools.errors import UsageError
from urdf_tools.reports import json, styled, text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        metavar="PATH",
        nargs="*",
        help="files, folders, package:// or - for standard input; NAME:=VALUE for xacro",
    )
    options.add_rule_flags(parser)
    options.add_loading_flags(parser)
    group = parser.add_argument_group("the report")
    group.add_argument("--format", choices=["text", "json"], default="text")
    group.add_argument("--strict", action="store_true", help="fail on warnings too")
    group.add_argument("--info", action="store_true", help="show advice, not only count it")


def run(arguments: argparse.Namespace) -> int:
    results = []
    for model in options.split_words(arguments.words)[0]:
        settings = options.settings_from(arguments, model)
        results.append(engine.run(options.load(model, settings), settings).detached())
    if arguments.format == "json":
        sys.stdout.write(json.render(results))
    else:
        styled.write(text.lines(results, arguments.info), sys.stdout)
    if crashes := [f"{r.path}: {crash}" for r in results for crash in r.crashes]:
        raise UsageError("\n".join(crashes))
    return max(result.exit_status() for result in results)
