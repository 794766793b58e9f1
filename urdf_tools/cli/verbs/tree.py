"""Print the links and joints, with their types, limits and masses."""

from __future__ import annotations

import argparse
import sys

from urdf_tools.analysis.subject import Subject
from urdf_tools.cli import options
from urdf_tools.reports import styled, tree


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    styled.write(tree.lines(Subject(*options.load_model(arguments)).robot), sys.stdout)
    return 0
