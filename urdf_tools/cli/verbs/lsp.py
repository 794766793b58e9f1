"""Serve findings, fixes and navigation to an editor, over standard input and output.

The editor starts this. xacro runs Python, so only robots inside the folders that the editor
opened are expanded.
"""

from __future__ import annotations

import argparse
from importlib.util import find_spec

from urdf_tools.cli import options
from urdf_tools.errors import UsageError
from urdf_tools.reports.detail import Detail


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", metavar="NAME:=VALUE", nargs="*", default=[], help="xacro arguments"
    )
    flag = parser.add_argument
    flag("--info", action="store_true", help="also show advice")
    flag("--vendor", action="store_true", help="show findings in packages outside the project")
    flag("--stdio", action="store_true", help="changes nothing; some editors pass it")
    options.add_rule_flags(parser)
    options.add_loading_flags(parser)
    parser.set_defaults(watch=True)


def run(arguments: argparse.Namespace) -> int:
    if stray := options.split_words(arguments.words)[0]:
        raise UsageError(f"'{stray[0]}' is not NAME:=VALUE. The editor says which files to check")
    if find_spec("pygls") is None:
        raise UsageError("the language server needs pygls: pip install 'urdf_tools[lsp]'")
    from urdf_tools.lsp.features import serve
    from urdf_tools.lsp.robots import Robots

    detail = Detail(info=arguments.info, vendor=arguments.vendor)
    serve(Robots(lambda: options.planner(arguments), detail))
    return 0
