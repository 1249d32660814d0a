"""Failures that the user can mend. The command line prints them as one message, with no traceback."""


class CompanionError(Exception):
    """Something is missing or broken on this machine. The message says what to do."""

    exit_status = 1


class BadInputError(CompanionError):
    """A file or an option is wrong. The message names the place and the cause."""

    exit_status = 2


class EngineError(CompanionError):
    """An engine's worker failed or died during a call."""
