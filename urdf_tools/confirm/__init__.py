"""Loads a robot in the real consumers, to hold the predictions against what happens."""
