"""The sizes past which a description is refused. docs/limits.md states them."""

DESCRIPTION_BYTES = 64 << 20
LINKS = 100_000
ELEMENTS = 1_500_000
XML_DEPTH = 200
XACRO_CPU_SECONDS = 10
XACRO_MEMORY_BYTES = 900 << 20
