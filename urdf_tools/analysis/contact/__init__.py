"""Which parts of a robot touch or lie inside each other at the start pose."""
