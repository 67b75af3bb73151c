"""Bytes and text from files, however they were saved."""

import io
import json
import logging
import zlib
from pathlib import Path

from adapters.expansion import BoundedGzip
from domain.errors import InputError, TooLargeError

MAX_BYTES = 128 * 2**20

# `decode` reports bad text itself, with the file's name.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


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
    from bs4 import UnicodeDammit  # slow to import, and most commands read no text file

    # The encodings are tried in this order. A statistical detector would take a table that starts "BMI" for a bitmap.
    read = UnicodeDammit(data, known_definite_encodings=[json.detect_encoding(data), "cp1252"])
    text = read.unicode_markup or ""
    if "\0" in text or (text and read.contains_replacement_characters):
        raise InputError(f"{source} is damaged, cut short or no text at all. Save it again as UTF-8 text.")
    return text.lstrip("\ufeff")
