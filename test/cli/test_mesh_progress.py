import sys

import pytest
from support import ARM, run

from urdf_tools.cli.mesh_progress import showing_mesh_progress


@pytest.mark.parametrize(("is_terminal", "delay"), [(False, 0), (True, 600)])
def test_a_pipe_or_a_quick_load_shows_nothing(capsys, monkeypatch, is_terminal, delay):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with showing_mesh_progress(delay):
        run(ARM)
    assert capsys.readouterr().err == ""


def test_a_terminal_sees_each_mesh_and_then_a_clean_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with showing_mesh_progress(delay=0):
        run(ARM)
    *_, last, blank, rest = capsys.readouterr().err.split("\r")
    assert (last, blank, rest) == ("reading mesh 7 of 7", " " * len(last), "")
