"""Print the script that makes a shell complete verbs, flags and rule names.

For bash or zsh, put this in its start-up file: eval "$(urdf-tools completion bash)"
"""

from __future__ import annotations

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"])


def run(arguments: argparse.Namespace) -> int:
    from argcomplete.shell_integration import shellcode

    # bash's script serves zsh too, and old argcomplete knows it by no other name.
    print(shellcode(["urdf-tools"], shell="fish" if arguments.shell == "fish" else "bash"))
    return 0
