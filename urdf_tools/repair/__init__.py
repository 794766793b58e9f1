"""Changes to a description's own source files."""
