"""The built wheel, unpacked as pip would install it, with no checkout in sight."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT


def test_the_wheel_holds_every_file_and_finds_the_bundled_arm(tmp_path):
    pytest.importorskip("build", reason="building a wheel needs the `build` package")
    source, prefix = tmp_path / "source", tmp_path / "prefix"
    products = shutil.ignore_patterns(
        ".*", "build", "dist", "install", "log", "*.egg-info", "__pycache__"
    )
    shutil.copytree(ROOT, source, ignore=products)
    code = {p.relative_to(source) for p in (source / "urdf_tools").rglob("*") if p.is_file()}
    # By way of the sdist, so that it must be whole too.
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True
    )
    [wheel] = (source / "dist").glob("*.whl")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        prefix,
        wheel,
    ]
    subprocess.run(pip, check=True, capture_output=True)
    shutil.rmtree(source)
    assert [path for path in code if not (prefix / path).is_file()] == []

    arm = "package://urdf_tools/urdf/six_axis_arm.urdf.xacro"
    done = subprocess.run(
        [sys.executable, "-m", "urdf_tools", "check", "--strict", "--format", "json", arm],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(prefix), "AMENT_PREFIX_PATH": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert '"path": "prefix/share/urdf_tools/urdf/six_axis_arm.urdf.xacro"' in done.stdout
