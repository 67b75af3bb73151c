"""Bulk import with neo4j-admin, into a server that is stopped."""

import re
import subprocess
from pathlib import Path

from domain.errors import InputError, StorageError
from stores.snapshots import IMPORT_CALL, Snapshot

_OUTPUT_SHOWN = 1500
# BioCypher measured this: https://github.com/biocypher/biocypher/pull/522
_OLDEST = (5, 26, 26)
_VERSION_SECONDS = 120


def check_home(home: Path) -> None:
    """Before a build that may take an hour, and not after it."""
    admin = home / "bin" / "neo4j-admin"
    if not admin.is_file():
        raise InputError(f"{home} has no bin/neo4j-admin. Give --neo4j-home the folder that Neo4j is installed in.")
    version = _version(admin)
    if version < _OLDEST:
        raise InputError(
            f"The Neo4j in {home} is {_dotted(version)}, and a bulk import of Parquet needs {_dotted(_OLDEST)} "
            "or later. Upgrade it, or leave out --neo4j-home and load over Bolt, with WHEL_NEO4J_URI."
        )


def _version(admin: Path) -> tuple[int, ...]:
    try:
        done = subprocess.run(
            [admin.absolute(), "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_VERSION_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(
            f"{admin} cannot be run: {error}. Check its permissions, and that Java is installed."
        ) from None
    found = re.search(r"^(?:neo4j\S* )?(\d+)\.(\d+)\.(\d+)", done.stdout, re.MULTILINE)
    if done.returncode or found is None:
        said = (done.stderr or done.stdout).strip()[:_OUTPUT_SHOWN]
        raise InputError(f"{admin} did not give its version. Check that Java is installed. It said:\n{said}")
    return tuple(map(int, found.groups()))


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def bulk_import(snapshot: Snapshot, home: Path) -> None:
    call = ["bash", str(snapshot.graph_folder / IMPORT_CALL)]
    done = subprocess.run(call, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise StorageError(
            "neo4j-admin did not import the graph. Stop the server first. It replaces an existing database only with "
            f"`wipe: true` in biocypher_config.yaml. It said:\n{(done.stderr or done.stdout).strip()[:_OUTPUT_SHOWN]}"
        )
