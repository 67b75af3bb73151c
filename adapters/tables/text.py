"""Bytes and text from files, however they were saved."""

import codecs
import io
import re
import zlib
from pathlib import Path

from adapters.expansion import BoundedGzip
from domain.errors import InputError, TooLargeError

MAX_BYTES = 128 * 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_REMEDY = "Save it again as UTF-8 text."
_UTF8_SEQUENCE = re.compile(rb"[\xc2\xc3\xce\xcf][\x80-\xbf]|\xe2[\x80-\x89][\x80-\xbf]")


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """A file's content, unpacked if it is gzipped. The limit holds before and after unpacking."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check the path.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Name a file that you may read.") from None
    return unpack(data, str(path), max_bytes)


def unpack(data: bytes, source: str, max_bytes: int) -> bytes:
    if len(data) <= max_bytes and data.startswith(b"\x1f\x8b"):
        try:
            data = BoundedGzip(io.BytesIO(data), source).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError(f"{source} is a damaged or incomplete gzip file. Copy or pack it again.") from None
    if len(data) > max_bytes:
        raise too_large(source, max_bytes)
    return data


def too_large(source: str, max_bytes: int) -> TooLargeError:
    return TooLargeError(f"{source} holds more than the limit of {max_bytes:,} bytes. Split it into smaller files.")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """A text file, gzipped or not. Line ends stay as they are, so character offsets hold."""
    return decode(read_bytes(path, max_bytes), str(path))


def decode(data: bytes, source: str = "The text") -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, without a byte-order mark. `source` names it in errors."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"{source} starts as {encoding.upper()} but is damaged or cut short. {_REMEDY}") from None
        text = _windows_text(data, source, error.start)
    if (position := text.find("\0")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise InputError(f"{source} is not text: line {line} holds a NUL character. {_REMEDY}")
    return text.lstrip("\ufeff")


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _windows_text(data: bytes, source: str, first_bad_byte: int) -> str:
    line = data.count(b"\n", 0, first_bad_byte) + 1
    if _UTF8_SEQUENCE.search(data, 0, first_bad_byte) or _has_utf8_line(data):
        raise InputError(f"{source} mixes UTF-8 with another encoding, first on line {line}. {_REMEDY}")
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8, UTF-16 or Windows-1252 text (see line {line}). {_REMEDY}") from None


def _has_utf8_line(data: bytes) -> bool:
    """Read as Windows-1252, such a line's accents and Greek letters would turn into other characters unnoticed."""
    return any(
        _UTF8_SEQUENCE.search(line) and line.decode(errors="ignore").encode() == line for line in data.splitlines()
    )
