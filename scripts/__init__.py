"""Programs for working on the project: `python -m scripts.NAME`."""
