"""A file's content, whether it is plain, gzipped or in DRKG's archive."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, cast

from adapters.expansion import BoundedGzip
from domain.errors import InputError

_ARCHIVED_FILE = "drkg.tsv"


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedReader]:
    """A stream: nothing is extracted to disk. Of an archive it gives DRKG's triples alone."""
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(path.open("rb"))
            if _peek(stream, 2) == b"\x1f\x8b":
                stream = cast("IO[bytes]", stack.enter_context(BoundedGzip(stream, str(path))))
            if _peek(stream, 262)[257:] == b"ustar":
                stream = _member(path, stack.enter_context(tarfile.open(fileobj=stream, mode="r:")))
            yield cast("io.BufferedReader", stream)
    except (EOFError, zlib.error, gzip.BadGzipFile, tarfile.TarError):
        raise InputError(f"{path} is a damaged or incomplete archive. Download it again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


def _member(path: Path, archive: tarfile.TarFile) -> IO[bytes]:
    for member in archive:
        if PurePosixPath(member.name).name == _ARCHIVED_FILE and (stream := archive.extractfile(member)):
            return stream
    raise InputError(f"{path} is an archive without {_ARCHIVED_FILE}. Unpack it, and load the folder.")


def _peek(stream: IO[bytes], size: int) -> bytes:
    start = stream.read(size)
    stream.seek(0)
    return start
