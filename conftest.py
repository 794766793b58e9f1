"""Lets the tests import their helpers. Humble's pytest 6 has no `pythonpath` setting."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parent / "test")]
