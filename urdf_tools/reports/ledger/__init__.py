"""The ledger joined with the model, for people."""
