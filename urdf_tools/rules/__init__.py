"""The knowledge: one folder a family, one file a rule. docs/architecture.md says how to add one."""
