"""Finds and reads the design ledger."""
