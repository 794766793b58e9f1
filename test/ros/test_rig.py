import signal
import sys

import pytest

pytest.importorskip("rclpy", reason="rclpy is not installed")

from scripts.rig import Rig


def test_a_background_job_can_stop_what_it_started():
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with Rig() as rig:
            child = rig.run(sys.executable, "-uc", "import time; print('up'); time.sleep(600)")
            rig.until(lambda: "up" in child.output, "the child to start")
            assert child.stop() == -signal.SIGINT
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, before)
