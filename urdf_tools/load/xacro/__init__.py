"""The real xacro library, run in a process of its own, with a map back to the source."""
