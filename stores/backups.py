"""A workspace as one ZIP file, and back."""

import hashlib
import io
import json
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import cast

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from domain.errors import ConflictError, InputError, StorageError, TooLargeError
from stores.damage import find_damage
from stores.database import utc_now
from stores.files import file_sha256, move_into_place, staged
from stores.workspace import UNFINISHED_RESTORE, Workspace

FORMAT = 1

_CONTENTS = "backup.json"
_MAX_CONTENTS_BYTES = 64 * 2**20
_MAX_RATIO = 200
_SMALL_BYTES = 256 * 2**20
# Folders whose contents can be made again.
_CACHES = ("embedded", "example")


@dataclass(frozen=True, slots=True)
class Contents:
    """`files` gives each file's SHA-256."""

    format: int
    made_at: str
    snapshot: str | None
    files: dict[str, str]


def write_backup(workspace: Workspace, destination: Path) -> Contents:
    """Safe beside a running server: the database is copied in one transaction, and builds wait.

    A damaged workspace is refused, since its backup would be taken for a sound one.
    """
    if not (workspace.database.path.exists() or workspace.snapshots.current_id()):
        raise InputError(f"{workspace.home} holds no workspace. Set WHEL_HOME to the one that you mean.")
    if destination.exists():
        raise ConflictError(f"{destination} exists. Choose a new name, so that no backup is lost.")
    if destination.resolve().is_relative_to(workspace.home.resolve()):
        raise InputError(f"{destination} is inside the workspace. Keep a backup elsewhere.")
    with workspace.snapshots.locked():
        if damage := find_damage(workspace):
            raise StorageError(f"No backup was written, because the workspace is damaged. {' '.join(damage)}")
        try:
            with staged(destination) as draft:
                return _write_archive(workspace, draft)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"The backup could not be written to {destination}: {error}. The workspace itself is sound. "
                "Check the permissions and the free space there, or choose another place."
            ) from error


def restore_backup(source: Path, home: Path) -> Contents:
    """Into an empty folder only. The files take their places once all have been checked.

    The folder may be a mounted volume, so it is filled, not replaced. A mark stands in it until the work is done:
    no other command opens a marked workspace, and the next restore clears it.
    """
    is_new = not home.exists()
    home.mkdir(parents=True, exist_ok=True)
    mark = home / UNFINISHED_RESTORE
    if not mark.exists() and any(home.iterdir()):
        raise ConflictError(f"{home} is not empty. Move it aside, or set WHEL_HOME to a new folder.")
    try:
        with FileLock(mark, timeout=0):
            _empty(home, but=mark)
            try:
                contents = _unpack_archive(source, home)
            except BaseException:
                _empty(home, but=mark)
                mark.unlink()
                raise
            mark.unlink()
            return contents
    except Timeout:
        raise ConflictError(f"Another restore is running in {home}. Wait for it to end.") from None
    finally:
        if is_new and not any(home.iterdir()):
            home.rmdir()


def _write_archive(workspace: Workspace, path: Path) -> Contents:
    database_copy = path.with_name(f"{path.name}.sqlite")
    with workspace.database.transaction() as database, closing(sqlite3.connect(database_copy)) as copy:
        try:
            database.backup(copy)
        except sqlite3.Error as error:  # the database was just checked, so the fault is the copy's
            raise OSError(error) from error
    files = dict(_files(workspace)) | {workspace.database.path.name: database_copy}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, file in files.items():
            archive.write(file, name)
        contents = Contents(
            format=FORMAT,
            made_at=utc_now(),
            snapshot=workspace.snapshots.current_id(),
            files={name: _digest(archive, name) for name in files},
        )
        archive.writestr(_CONTENTS, TypeAdapter(Contents).dump_json(contents, indent=2))
    return contents


def _unpack_archive(source: Path, home: Path) -> Contents:
    unpacked = home / "staging"
    try:
        with zipfile.ZipFile(source) as archive:
            contents = _contents(archive, source)
            _check_size(archive, source, home)
            for name, digest in contents.files.items():
                _unpack(archive, name, digest, unpacked)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{source} is damaged, or is no backup of Whel Graph ({error}). Use another copy.") from None
    unpacked.mkdir(exist_ok=True)
    workspace = Workspace(unpacked)
    workspace.refuse_newer()
    if damage := find_damage(workspace):
        raise InputError(
            f"{source} is the backup of a damaged workspace, so nothing was restored. Use an earlier backup, or unzip "
            f"this one into WHEL_HOME and mend it there. {' '.join(damage)}"
        )
    for entry in list(unpacked.iterdir()):
        move_into_place(entry, home / entry.name)
    unpacked.rmdir()
    return contents


def _empty(folder: Path, *, but: Path) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry != but:
            entry.unlink()


def _files(workspace: Workspace) -> Iterator[tuple[str, Path]]:
    for path in sorted(workspace.home.rglob("*")):
        name = path.relative_to(workspace.home)
        is_cache = name.parts[0] in _CACHES
        is_unfinished = any("staging" in part for part in name.parts) or path.name.endswith((".lock", ".new"))
        is_database = name.parts[0].startswith(workspace.database.path.name)  # with its journal; it is copied apart
        if path.is_file() and not (is_cache or is_unfinished or is_database):
            yield name.as_posix(), path


def _digest(archive: zipfile.ZipFile, name: str) -> str:
    with archive.open(name) as member:
        return hashlib.file_digest(cast(io.BufferedIOBase, member), "sha256").hexdigest()


def _contents(archive: zipfile.ZipFile, source: Path) -> Contents:
    with archive.open(_CONTENTS) as member:
        written = member.read(_MAX_CONTENTS_BYTES)
    if json.loads(written)["format"] > FORMAT:
        raise StorageError(f"{source} was made by a newer Whel Graph. Upgrade Whel Graph.")
    return TypeAdapter(Contents).validate_json(written)


def _check_size(archive: zipfile.ZipFile, source: Path, home: Path) -> None:
    size = sum(entry.file_size for entry in archive.infolist())
    if size > max(_SMALL_BYTES, _MAX_RATIO * source.stat().st_size):
        raise TooLargeError(f"{source} would unpack to over {_MAX_RATIO} times its size, which no backup does.")
    if size > shutil.disk_usage(home).free:
        raise StorageError(f"{source} unpacks to {size:,} bytes, more than is free at {home}. Make room.")


def _unpack(archive: zipfile.ZipFile, name: str, digest: str, folder: Path) -> None:
    path = folder / name
    if ".." in PurePosixPath(name).parts or not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{name!r} lies outside a workspace")
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as member, path.open("wb") as file:
        shutil.copyfileobj(member, file)
    if file_sha256(path) != digest:
        raise ValueError(f"{name} was altered")
    if archive.getinfo(name).external_attr >> 16 & 0o100:
        path.chmod(0o755)
