"""What each consumer does with a fault: one file a consumer."""
