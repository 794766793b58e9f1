import importlib.util

from scripts import demo


def test_the_demo_shows_each_fault_and_the_recovery(capsys):
    assert demo.main([]) == 0
    output = capsys.readouterr().out
    if importlib.util.find_spec("rclpy") is None:
        assert "No rclpy" in output and "six_axis_arm" in output
        return
    levels = [line.split()[0] for line in output.splitlines() if line.startswith("[")]
    assert levels == ["[OK]", "[ERROR]", "[OK]"] * 2
    assert "'link_5x'" in output and "'joint_0' reached 3.34 rad" in output


def test_a_model_that_is_not_there(capsys):
    assert demo.main(["absent.urdf"]) == 2
    assert "absent.urdf" in capsys.readouterr().err
