"""Checks on the short texts that come with a claim."""

import re

from domain.errors import InputError, TooLargeError

MAX_NAME_LENGTH = 200

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def checked_text(text: str, what: str) -> str:
    """On one line."""
    if _NOT_TEXT.search(text):
        raise InputError(f"The {what} holds control characters, or is not valid Unicode. Give plain UTF-8 text.")
    return " ".join(text.split())


def checked_name(name: str | None, what: str) -> str | None:
    name = checked_text(name or "", what)
    if len(name) > MAX_NAME_LENGTH:
        raise TooLargeError(f"The {what} may have up to {MAX_NAME_LENGTH} characters. Shorten it.")
    return name or None
