"""The command as a process whose output has nowhere to go."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ARM, ROOT

from urdf_tools.rules import examples as ex

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file descriptors")
REVERSED = ex.limit('lower="1" upper="-1" effort="1" velocity="1"').document


def run(*words, environment=(), **streams):
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    command = [sys.executable, "-m", "urdf_tools", *map(str, words)]
    variables.pop("PYTHONUNBUFFERED", None)
    variables.update(environment)
    done = subprocess.run(command, env=variables, stderr=subprocess.PIPE, text=True, **streams)
    return done.returncode, done.stderr


@pytest.fixture
def broken_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize(
    ("closed", "words", "status"),
    [(1, ["check", "a.urdf"], 1), (1, ["tree", ARM], 0), (2, ["tree", ARM], 0), (2, ["chek"], 2)],
)
def test_a_closed_stream_leaves_the_exit_status(write, closed, words, status):
    write("a.urdf", REVERSED)
    assert run(*words, preexec_fn=lambda: os.close(closed)) == (status, "")


@pytest.mark.parametrize("word", ["--version", "rules"])
def test_a_reader_that_left_is_no_error(broken_pipe, word):
    assert run(word, stdout=broken_pipe, environment={"FORCE_COLOR": "1"}) == (141, "")


def test_the_report_file_is_written_though_the_reader_left(write, broken_pipe):
    words = "check", write("a.urdf", REVERSED), "--format", "json", "-o", "report.json"
    assert run(*words, stdout=broken_pipe, environment={"PYTHONUNBUFFERED": "1"}) == (141, "")
    assert json.loads(Path("report.json").read_text())["descriptions"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named_once():
    with Path("/dev/full").open("w") as full:
        status, complaint = run("explain", "limit-zero", stdout=full)
    assert (status, complaint.count("\n")) == (2, 1) and "No space left" in complaint


def test_what_is_registered_for_the_exit_still_runs(write):
    write("a.urdf", REVERSED)
    code = (
        "import atexit, os; from urdf_tools.cli import main; real = main.main;"
        " main.main = lambda: atexit.register(os.mkdir, 'cleaned') and real(); main.command()"
    )
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    words = [sys.executable, "-c", code, "check", "a.urdf"]
    done = subprocess.run(words, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "limit-reversed" in done.stdout
    assert Path("cleaned").is_dir()
