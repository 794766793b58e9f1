"""Writes a robot as a folder that a simulator just loads."""
