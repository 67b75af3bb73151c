"""A workspace as one ZIP file, and back."""

import hashlib
import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import cast

from pydantic import TypeAdapter

from domain.errors import ConflictError, InputError, StorageError, TooLargeError
from stores.database import utc_now
from stores.files import file_sha256, move_into_place
from stores.workspace import Workspace

FORMAT = 1

_CONTENTS = "backup.json"
_MAX_CONTENTS_BYTES = 64 * 2**20
_MAX_RATIO = 200
_SMALL_BYTES = 256 * 2**20
# What can be made again, or is half written.
_LEFT_OUT = ("embedded", "example", "staging")


@dataclass(frozen=True, slots=True)
class Contents:
    """`files` gives each file's SHA-256."""

    format: int
    made_at: str
    snapshot: str | None
    files: dict[str, str]


def write_backup(workspace: Workspace, destination: Path) -> Contents:
    """Safe beside a running server: the database is copied in one transaction, and builds wait."""
    if not (workspace.database.path.exists() or workspace.snapshots.current_id()):
        raise InputError(f"{workspace.home} holds no workspace. Set WHEL_HOME to the one that you mean.")
    if destination.exists():
        raise ConflictError(f"{destination} exists. Choose a new name, so that no backup is lost.")
    if destination.resolve().is_relative_to(workspace.home.resolve()):
        raise InputError(f"{destination} is inside the workspace. Keep a backup elsewhere.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with workspace.snapshots.locked(), TemporaryDirectory(dir=destination.parent, prefix=".whel-") as scratch:
        database, draft = Path(scratch) / workspace.database.path.name, Path(scratch) / "draft.zip"
        workspace.database.copy_to(database)
        files = dict(_files(workspace)) | {database.name: database}
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for name, path in files.items():
                archive.write(path, name)
            digests = {name: _digest(archive, name) for name in files}
            contents = Contents(FORMAT, utc_now(), workspace.snapshots.current_id(), digests)
            archive.writestr(_CONTENTS, TypeAdapter(Contents).dump_json(contents, indent=2))
        move_into_place(draft, destination)
    return contents


def restore_backup(source: Path, home: Path) -> Contents:
    """Into an empty folder only. Nothing appears there until every file has been checked."""
    if home.exists() and any(home.iterdir()):
        raise ConflictError(f"{home} is not empty. Move it aside, or set WHEL_HOME to a new folder.")
    made = not home.exists()
    home.mkdir(parents=True, exist_ok=True)
    try:
        with zipfile.ZipFile(source) as archive, TemporaryDirectory(dir=home, prefix="staging") as scratch:
            contents = _contents(archive, source)
            _check_size(archive, source, home)
            for name, digest in contents.files.items():
                _unpack(archive, name, digest, Path(scratch))
            Workspace(Path(scratch)).refuse_newer()
            for entry in sorted(Path(scratch).iterdir(), key=lambda path: path.name == "CURRENT"):
                move_into_place(entry, home / entry.name)
        return contents
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{source} is damaged, or is no backup of Whel Graph ({error}). Use another copy.") from None
    finally:
        if made and not any(home.iterdir()):
            home.rmdir()


def _files(workspace: Workspace) -> Iterator[tuple[str, Path]]:
    for path in sorted(workspace.home.rglob("*")):
        name = path.relative_to(workspace.home)
        passing = name.parts[0] in _LEFT_OUT or "staging" in name.parts or path.suffix in (".lock", ".new")
        if path.is_file() and not passing and not name.parts[0].startswith(workspace.database.path.name):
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
