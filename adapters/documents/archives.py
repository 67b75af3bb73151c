"""Zip files from outside, read within limits and never written to disk."""

import io
import zipfile
from collections.abc import Callable

from domain.errors import InputError, TooLargeError, WhelError

MAX_UNPACKED_BYTES = 200 * 2**20
_MAX_MEMBERS = 5000


def unzip(data: bytes, name: str, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted members by name. Only deflate is taken: zipfile cannot bound what other methods unpack to."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = archive.infolist()
        if len(members) > _MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise TooLargeError(
                f"{name} unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB or {_MAX_MEMBERS:,} files. Save it smaller."
            )
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise InputError(f"{name} is packed in an unusual way. Open it and save it again.")
        return {m.filename: archive.open(m).read(m.file_size + 1) for m in members if wanted(m.filename)}
    except WhelError:
        raise
    except Exception as error:  # a damaged archive fails in zipfile, zlib, struct or a codec
        raise InputError(f"{name} is damaged or incomplete. Download or save it again.") from error
