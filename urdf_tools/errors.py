"""The exceptions that reach a user."""


class UsageError(Exception):
    """The check could not run. The message names the cause; the exit status is 2."""
