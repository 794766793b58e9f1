"""The recorded cases: one base robot, a small edit for each, and what the consumers did."""

from __future__ import annotations

import csv
import shutil
from pathlib import Path

import yaml

from conformance import odd_meshes

FOLDER = Path(__file__).with_name("cases")


def matrix() -> list[dict[str, str]]:
    """A row a case. Its `kind`, and a few outcomes that needed interpreting, are model-labelled."""
    with (FOLDER / "matrix.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def make_package(parent: Path) -> Path:
    """The package `cases`, with the meshes."""
    meshes = parent / "cases" / "meshes"
    shutil.copytree(FOLDER / "meshes", meshes, dirs_exist_ok=True)
    for name, content in odd_meshes.files(FOLDER / "meshes").items():
        (meshes / name).parent.mkdir(exist_ok=True)
        (meshes / name).write_bytes(content)
    return parent / "cases"


def write(package: Path, name: str, text: str) -> Path:
    path = package / f"{name}.urdf"
    path.write_bytes(text.replace("@CASES@", str(package)).encode())
    return path


def texts() -> dict[str, str]:
    base = (FOLDER / "base.urdf").read_text(encoding="utf-8")
    found = {}
    for name, edits in yaml.safe_load((FOLDER / "edits.yaml").read_bytes()).items():
        found[name] = base
        for old, new in edits:
            found[name] = found[name].replace(old, new)
    return found
