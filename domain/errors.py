"""Failures that a user can act on. Each message names the cause and the remedy."""


class WhelError(Exception):
    """The base of every expected failure; the API and the command line show its message as it is.

    `code` names the kind of failure for programs, and never changes. `fields` names the parameters at fault.
    """

    code = "unavailable"

    def __init__(self, *args: object, code: str | None = None, fields: tuple[str, ...] = ()) -> None:
        super().__init__(*args)
        self.code = code or self.code
        self.fields = fields


class InputError(WhelError, ValueError):
    """A file, a setting or a request is not as it must be."""

    code = "invalid_input"


class TooLargeError(InputError):
    """An input is over a stated limit."""

    code = "too_large"


class NotFoundError(WhelError, LookupError):
    """What was asked for does not exist."""

    code = "not_found"


class ConflictError(WhelError):
    """Someone else got there first."""

    code = "conflict"


class UnavailableError(WhelError):
    """Something that the job needs (a snapshot, a server, a model) cannot be reached now."""


class StorageError(WhelError):
    """The workspace or a snapshot is damaged, unwritable, or from a newer release."""

    code = "storage_error"
