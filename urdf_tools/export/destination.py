"""Builds an export aside, and moves it into its folder only when it is whole."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from urdf_tools.errors import UsageError

_NEW, _OLD = "new", "old"


@contextlib.contextmanager
def staging(folder: Path, force: bool) -> Iterator[Path]:
    """An empty folder to build in. It is hidden inside `folder`, so nothing is written outside.

    Unless `move_in` succeeds, `folder` is left as it was, or not there at all.
    """
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UsageError(f"cannot export to {folder}: it is not a folder")
    if not force and os.path.isdir(folder) and any(folder.iterdir()):
        raise UsageError(
            f"{folder} already has files. Choose an empty folder, or pass --force to replace the"
            " files that the export writes and keep the rest"
        )
    with contextlib.ExitStack() as cleanup:
        try:
            _make_folders(folder, cleanup)
            aside = Path(os.path.abspath(tempfile.mkdtemp(prefix=".export-", dir=folder)))
        except OSError as error:
            raise UsageError(f"cannot export to {folder}: {error.strerror}") from error
        cleanup.callback(_discard, aside)
        (aside / _NEW).mkdir()
        yield aside / _NEW


def move_in(staged: Path, folder: Path, sources: Iterable[Path]) -> list[Path]:
    """Move all of the files, or none. Returns them, relative to `folder`."""
    files = [path.relative_to(staged) for path in staged.rglob("*") if path.is_file()]
    files.sort(key=lambda file: (-len(file.parts), file))  # the entry file follows its meshes
    protected = {_identity(path) for path in sources} - {None}
    for file in files:
        _refuse_harm(folder, file, protected)
    old = staged.with_name(_OLD)
    old.mkdir()
    with contextlib.ExitStack() as undo:
        for index, file in enumerate(files):
            place, kept = folder / file, old / f"{index}-{file.name}"
            _make_folders(place.parent, undo)
            if os.path.lexists(place):
                place.replace(kept)
                undo.callback(kept.replace, place)
            (staged / file).replace(place)
            undo.callback(place.unlink)
        undo.pop_all()
    shutil.rmtree(old, ignore_errors=True)
    return files


def _discard(aside: Path) -> None:
    """Files of the user's that could not be put back stay where they are."""
    shutil.rmtree(aside / _NEW, ignore_errors=True)
    _remove_if_empty(aside / _OLD)
    _remove_if_empty(aside)


def _make_folders(folder: Path, undo: contextlib.ExitStack) -> None:
    for level in reversed([folder, *folder.parents]):
        if not os.path.lexists(level):
            level.mkdir()
            undo.callback(_remove_if_empty, level)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _refuse_harm(folder: Path, file: Path, protected: set[tuple[int, int] | None]) -> None:
    place = folder / file
    for inner in list(file.parents)[:-1]:
        level = folder / inner
        if level.is_symlink():
            raise UsageError(f"cannot write {place}: {level} is a symlink, which is not followed")
        if level.exists() and not level.is_dir():
            raise UsageError(f"cannot write {place}: {level} is not a folder")
    if os.path.isdir(place) and not place.is_symlink():
        raise UsageError(f"cannot write {place}: it is a folder")
    if _identity(place) in protected:
        raise UsageError(
            f"cannot write {place}: it is one of the model's own files. Choose another folder"
        )


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
