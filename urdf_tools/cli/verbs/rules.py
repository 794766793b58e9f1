"""List the rules."""

from __future__ import annotations

import argparse
import json
import sys

from urdf_tools.reports import manual, styled
from urdf_tools.rules.registry import all_rules, family_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json", "markdown"], default="text")


def run(arguments: argparse.Namespace) -> int:
    if arguments.format == "markdown":
        sys.stdout.write(manual.reference())
    elif arguments.format == "json":
        rules = [
            {"name": name, "family": family_of(name), "severity": r.severity, "summary": r.summary}
            for name, r in all_rules().items()
        ]
        print(json.dumps({"schema_version": 1, "rules": rules}, indent=2))
    else:
        styled.write(manual.listing(), sys.stdout)
    return 0
