"""What `whel doctor` says of one check."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from domain.errors import WhelError


class Result(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    result: Result
    detail: str


class Notice(WhelError):
    """Raised by a check that has nothing to try, or only something worth knowing. It is no failure."""


def run_check(name: str, check: Callable[[], str]) -> Finding:
    """A check says in a sentence what it found, or raises an error that says what is wrong."""
    try:
        return Finding(name, Result.OK, check())
    except Notice as note:
        return Finding(name, Result.NOTE, str(note))
    except (WhelError, OSError) as error:
        return Finding(name, Result.FAILED, str(error))
