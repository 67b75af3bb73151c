"""Limits on how far an input may grow: when it is unpacked, and when it is parsed."""

import gzip
from typing import IO

from domain.errors import TooLargeError

MAX_RATIO = 200
MAX_SEPARATORS = 10_000_000

_HARMLESS_BYTES = 4 * 2**20
_STEP_BYTES = 2**20


def refuse_swollen(source: str, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(_HARMLESS_BYTES, MAX_RATIO * packed_bytes):
        raise TooLargeError(
            f"{source} unpacks to more than the limit of {MAX_RATIO} times its size, which real data does not. "
            "If you trust it, unpack it yourself or save it as plain text."
        )


def refuse_dense(text: str, separators: str, source: str) -> None:
    """A parsed value takes some 60 bytes however short its text, so a limit on bytes alone does not bound memory."""
    if len(text) > MAX_SEPARATORS and sum(map(text.count, separators)) > MAX_SEPARATORS:
        raise TooLargeError(f"{source} holds more than the limit of {MAX_SEPARATORS:,} cells or values. Split it.")


def refuse_dense_json(text: str, source: str) -> None:
    refuse_dense(text, ",:[{", source)


class BoundedGzip(gzip.GzipFile):
    """Stops as soon as what it has given is out of all proportion to what it has taken."""

    def __init__(self, packed: IO[bytes], source: str) -> None:
        super().__init__(fileobj=packed, mode="rb")
        self._packed = packed
        self._source = source

    def read(self, size: int | None = -1) -> bytes:
        parts = []
        left = float("inf") if size is None or size < 0 else size
        while left and (part := self._checked(super().read(int(min(left, _STEP_BYTES))))):
            parts.append(part)
            left -= len(part)
        return b"".join(parts)

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, data: bytes) -> bytes:
        refuse_swollen(self._source, self._packed.tell(), self.tell())
        return data
