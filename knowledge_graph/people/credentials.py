"""Hashing passwords and tokens."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from domain.errors import InputError

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 1024
TOKEN_PREFIX = "whel_"

_HASHER = PasswordHasher()
# Each hash takes 64 MiB, so a flood of sign-ins must queue.
_HASHING = threading.Semaphore(2)


def hash_password(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise InputError(f"A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH:,} characters.")
    with _HASHING:
        return _HASHER.hash(_normalised(password))


def is_password(password: str, password_hash: str | None) -> bool:
    """It takes as long for a name that has no password, so that timing does not tell who is a user."""
    try:
        with _HASHING:
            return _HASHER.verify(password_hash or _hash_of_no_password(), _normalised(password))
    except (VerificationError, InvalidHashError):
        return False


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """For random secrets, which cannot be guessed and so need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _normalised(password: str) -> bytes:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _hash_of_no_password() -> str:
    return _HASHER.hash(secrets.token_bytes(32))
