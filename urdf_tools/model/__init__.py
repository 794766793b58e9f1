"""Typed values that know where they were written."""
