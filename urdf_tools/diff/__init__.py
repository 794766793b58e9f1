"""Compares two robots by what they are, not by how they were written."""
