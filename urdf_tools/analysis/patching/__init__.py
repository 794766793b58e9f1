"""From proposed edits to the bytes that carry them out, or the reason why they cannot be."""
