"""The design ledger joined with the model."""
