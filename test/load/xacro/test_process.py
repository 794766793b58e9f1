"""What would never end, or fill the memory, is refused."""

import os
import subprocess
import sys

import pytest
import xacro
from support import ROOT, only, run

from urdf_tools.load import limits
from urdf_tools.load.xacro.state import state_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")

BOMB = """
<xacro:macro name="twice" params="n">
  <xacro:if value="${n}"><xacro:twice n="${n - 1}"/><xacro:twice n="${n - 1}"/></xacro:if>
</xacro:macro>
<xacro:twice n="60"/>"""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BOMB, "time limit"),
        ('<v a="${python.sum(python.range(10**14))}"/>', "time limit"),
        ("<v a=\"${'x' * 10**10}\"/>", "memory limit"),
        ("<v a=\"${'x' * (65 << 20)}\"/>", "larger than the limit"),
        (
            '<xacro:macro name="m" params="n"><a><xacro:if value="${n}"><xacro:m n="${n - 1}"/>'
            '</xacro:if></a></xacro:macro><xacro:m n="210"/>',
            "nested deeper",
        ),
    ],
    ids=["macro bomb", "endless sum", "huge text", "huge output", "deep output"],
)
def test_a_runaway_is_refused(project, monkeypatch, text, said):
    monkeypatch.setattr(limits, "XACRO_CPU_SECONDS", 1 if "time" in said else 10)
    result = run(project.add("robot.xacro", text))
    assert said in only(result, "xml-too-large").message
    assert result.targets["urdfdom"].outcome == "unknown"


@pytest.mark.parametrize(
    "text", ['<xacro:include filename="pipe"/>', "<v a=\"${xacro.load_yaml('pipe')}\"/>"]
)
def test_a_pipe_is_not_read(project, text):
    os.mkfifo("pipe")
    finding = only(run(project.add("robot.xacro", text)), "xacro-file-missing")
    assert "not a regular file" in finding.message


def test_the_time_limit_may_strike_while_a_macro_is_looked_up():
    frames = []

    class Macros(dict):
        def __getitem__(self, name):
            frames.append(sys._getframe(1))
            raise KeyError(name)

    with pytest.raises(KeyError):
        xacro.resolve_macro("parts.arm", Macros(), Macros())
    assert "_resolve" in [frame.f_code.co_name for frame in frames]
    assert state_of(frames, None, ()).element is None


# pytest's own process is too large to be forked, so these start the command.
COMMAND = """
import sys
from urdf_tools.cli.main import main
from urdf_tools.load import limits
limits.XACRO_CPU_SECONDS = 1
{}
status = main(["check", "robot.xacro"])
print("new process" if "subprocess" in sys.modules else "fork", "xacro" in sys.modules, status)
"""


def command(project, text, before=""):
    project.add("robot.xacro", text)
    # -S: the rclpy wheels' start-up hook would load much into the process.
    environment = {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path]), "LC_ALL": "C.UTF-8"}
    words = [sys.executable, "-S", "-c", COMMAND.format(before)]
    done = subprocess.run(words, env=environment, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize(
    ("text", "said"), [(BOMB, "time limit"), ("<v a=\"${'x' * 10**9}\"/>", "memory limit")]
)
def test_the_commands_fork_has_the_caps(project, text, said):
    output = command(project, text)
    assert said in output
    assert output.endswith("fork False 1\n")


def test_a_fork_that_sleeps_is_stopped(project):
    sleepy = (
        "import time; from urdf_tools.load.xacro import process; process._WALL_SECONDS = 0.5;"
        " import yaml; yaml.safe_load = lambda _: time.sleep(60)"
    )
    output = command(project, "<v a=\"${xacro.load_yaml('robot.xacro')}\"/>", sleepy)
    assert "time limit" in output
    assert output.endswith("fork False 1\n")


@pytest.mark.parametrize(
    "before",
    [
        "ballast = bytes(500 << 20)",
        "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
    ],
    ids=["large", "threads", "cannot wait"],
)
def test_a_command_that_cannot_fork_safely_starts_a_new_process(project, before):
    assert command(project, '<link name="a"/>', before).endswith("new process False 0\n")
