"""One module a verb: its docstring is its help, and it has `add_arguments` and `run`."""
