"""Failures that a user can act on. Each message names the cause and the remedy."""


class WhelError(Exception):
    """The base of every expected failure; the API and the command line show its message as it is."""


class InputError(WhelError, ValueError):
    """A file, a setting or a request is not as it must be."""


class TooLargeError(InputError):
    """An input is over a stated limit."""


class NotFoundError(WhelError, LookupError):
    """What was asked for does not exist."""


class ConflictError(WhelError):
    """Someone else got there first."""


class UnavailableError(WhelError):
    """Something that the job needs (a snapshot, a server, a model) cannot be reached now."""


class StorageError(WhelError):
    """The workspace or a snapshot is damaged, unwritable, or from a newer release."""
