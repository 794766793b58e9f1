"""Whether a package's build file can install one of its folders. Nothing is run."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from urdf_tools.load.text import read_source
from urdf_tools.source import Source

_CMAKE_COMMENT = re.compile(r"#\[\[.*?\]\]|#[^\n]*", re.DOTALL)
_CMAKE_CALL = r"\b(\w+)\s*\(((?:[^()]|\([^()]*\))*)\)"
# Any other command may install what it likes.
_INERT = (
    r"cmake_\w+|project|find_package|(?:end|else)?if|else|set|option|message|add_compile_options"
    r"|add_(?:executable|library)|target_\w+|include_directories|ament_package"
    r"|ament_(?:lint|export|add|target|environment|python)_\w+|rosidl_\w+|pluginlib_\w+"
)
_PLAIN_CALLS = {"setup", "find_packages", "glob", "join"}


class Omission(NamedTuple):
    """`offset` is where the build file installs other things."""

    source: Source
    offset: int
    advice: str


def omission(package: Path, folder: str) -> Omission | None:
    """None if the top-level `folder` is installed, or if there is any doubt."""
    for name, judge in (("CMakeLists.txt", _in_cmake), ("setup.py", _in_setup)):
        if os.path.isfile(package / name) and os.access(package / name, os.R_OK):
            return judge(read_source(package / name)[0], folder)
    return None


def _in_cmake(source: Source, folder: str) -> Omission | None:
    # Latin-1 keeps offsets in bytes.
    text = _CMAKE_COMMENT.sub(lambda m: " " * len(m[0]), source.data.decode("latin-1"))
    calls = [(m[1].lower(), m[2], m.start()) for m in re.finditer(_CMAKE_CALL, text)]
    ends = [offset for name, _, offset in calls if name in ("ament_package", "ament_auto_package")]
    if not ends or not folder.isascii() or folder in text:
        return None
    installs = []
    for name, arguments, offset in calls:
        if name in ("install", "ament_auto_package"):
            sources = arguments.partition("DESTINATION")[0]
            is_open = "$" in sources or re.search(r'(?:^|[\s"])\.+/?(?:[\s"]|$)', sources)
            if is_open and "TARGETS" not in sources:
                return None
            installs += [offset] if "DIRECTORY" in sources else []
        elif not re.fullmatch(_INERT, name) and name != "ament_auto_find_build_dependencies":
            return None
    advice = f"install(DIRECTORY {folder} DESTINATION share/${{PROJECT_NAME}})"
    return Omission(source, (installs or ends)[0], advice)


def _in_setup(source: Source, folder: str) -> Omission | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(ast.parse(source.data)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    listed = [k for call in calls for k in call.keywords if k.arg == "data_files"]
    called = {getattr(call.func, "id", None) or getattr(call.func, "attr", "") for call in calls}
    if not listed or not _is_spelt_out(listed[0].value) or not called <= _PLAIN_CALLS:
        return None
    patterns = (call.args[0] for call in calls if call.args and "glob" in ast.dump(call.func))
    tops = (next(_strings(pattern), "*").removeprefix("./").split("/")[0] for pattern in patterns)
    prose = {k.value for call in calls for k in call.keywords if "description" in (k.arg or "")}
    texts = (text for node in nodes if node not in prose for text in _own_string(node))
    if any(folder in text for text in texts) or any(re.search(r"[*?[]|^\.*$", top) for top in tops):
        return None
    offset = sum(map(len, source.data.splitlines(keepends=True)[: listed[0].lineno - 1]))
    advice = f"('share/' + package_name + '/{folder}', glob('{folder}/*.*')) to data_files"
    return Omission(source, offset + listed[0].col_offset, advice)


def _is_spelt_out(data_files: ast.expr) -> bool:
    """Whether each entry is a destination with a literal list or a glob."""
    return isinstance(data_files, ast.List) and all(
        isinstance(entry, ast.Tuple)
        and entry.elts
        and isinstance(entry.elts[-1], ast.List | ast.Call)
        for entry in data_files.elts
    )


def _strings(node: ast.AST) -> Iterator[str]:
    return (text for part in ast.walk(node) for text in _own_string(part))


def _own_string(node: ast.AST) -> list[str]:
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
