"""Whether a package's build file can install one of its folders. Nothing is run."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from urdf_tools.load.inputs import note
from urdf_tools.load.text import read_source
from urdf_tools.source import Location, Source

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


def absent_folders(package: Path) -> Iterator[tuple[list[str], Location]]:
    """Each install(DIRECTORY) that always runs and names folders that nothing can have made."""
    file = package / "CMakeLists.txt"
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return
    source = read_source(file)[0]
    calls, depth = _cmake_calls(source)[1], 0
    if not all(re.fullmatch(rf"install|{_INERT}", name) for name, _, _ in calls):
        return
    for name, arguments, offset in calls:
        depth += (name == "if") - (name == "endif")
        words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', arguments)]
        if (name, depth, words[:1]) == ("install", 0, ["DIRECTORY"]) and "OPTIONAL" not in words:
            named = takewhile(lambda word: not re.fullmatch(r"[A-Z_]+", word), words[1:])
            plain = [word for word in named if re.fullmatch(r"\w[\w./-]*", word, re.ASCII)]
            for word in plain:
                note(package / word)
            if absent := [word for word in plain if not os.path.lexists(package / word)]:
                yield absent, source.locate(offset)


def untaken(package: Path, folder: str) -> Location | None:
    """The data_files of a setup.py, if it is sure that they take no file from the `folder`."""
    file = package / "setup.py"
    if os.path.exists(package / "CMakeLists.txt") or not os.access(file, os.R_OK):
        return None
    source = read_source(file)[0] if os.path.isfile(file) else None
    listed = _data_files(_nodes(source)) if source else None
    if source is None or listed is None or not isinstance(listed.value, ast.List):
        return None
    for files in (entry.elts[-1] for entry in listed.value.elts if isinstance(entry, ast.Tuple)):
        for path in files.elts if isinstance(files, ast.List) else [files]:
            top = _leading_text(path).split("/")[0]
            if top == folder or not re.fullmatch(r"\w[\w.-]*", top):
                return None
    return source.locate_line(listed.lineno)


def _leading_text(path: ast.expr) -> str:
    """Of `glob(join("a", b))` or `"a/" + b`. Empty where a variable may be in its first folder."""
    if isinstance(path, ast.Call) and path.args:
        return _leading_text(path.args[0])
    if isinstance(path, ast.BinOp):
        return text if "/" in (text := _leading_text(path.left)) else ""
    return "".join(_own_string(path))


def _cmake_calls(source: Source) -> tuple[str, list[tuple[str, str, int]]]:
    """The text without comments, and each command with its arguments and offset."""
    # Latin-1 keeps offsets in bytes.
    text = _CMAKE_COMMENT.sub(lambda m: " " * len(m[0]), source.data.decode("latin-1"))
    return text, [(m[1].lower(), m[2], m.start()) for m in re.finditer(_CMAKE_CALL, text)]


def _in_cmake(source: Source, folder: str) -> Omission | None:
    text, calls = _cmake_calls(source)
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


def _nodes(source: Source) -> list[ast.AST]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(ast.walk(ast.parse(source.data)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _data_files(nodes: list[ast.AST]) -> ast.keyword | None:
    """None unless they are spelt out, in a file that computes nothing."""
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    listed = [k for call in calls for k in call.keywords if k.arg == "data_files"]
    called = {getattr(call.func, "id", None) or getattr(call.func, "attr", "") for call in calls}
    is_plain = listed and _is_spelt_out(listed[0].value) and called <= _PLAIN_CALLS
    return listed[0] if is_plain else None


def _in_setup(source: Source, folder: str) -> Omission | None:
    nodes = _nodes(source)
    if (listed := _data_files(nodes)) is None:
        return None
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    patterns = (call.args[0] for call in calls if call.args and "glob" in ast.dump(call.func))
    tops = (next(_strings(pattern), "*").removeprefix("./").split("/")[0] for pattern in patterns)
    prose = {k.value for call in calls for k in call.keywords if "description" in (k.arg or "")}
    texts = (text for node in nodes if node not in prose for text in _own_string(node))
    if any(folder in text for text in texts) or any(re.search(r"[*?[]|^\.*$", top) for top in tops):
        return None
    offset = sum(map(len, source.data.splitlines(keepends=True)[: listed.lineno - 1]))
    advice = f"('share/' + package_name + '/{folder}', glob('{folder}/*.*')) to data_files"
    return Omission(source, offset + listed.col_offset, advice)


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
