import pytest


@pytest.fixture
def rig():
    """Real DDS on loopback, in a domain of this test's own."""
    pytest.importorskip("rclpy", reason="rclpy is not installed")
    from scripts.rig import Rig

    with Rig() as rig:
        yield rig
