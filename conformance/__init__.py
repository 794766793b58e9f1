"""Holds the targets' predictions against the real consumers: `python -m conformance`."""
