"""Everything that opens files."""
