"""Bulk import with neo4j-admin, into a server that is stopped."""

import subprocess
from pathlib import Path

from domain.errors import InputError, StorageError
from stores.snapshots import IMPORT_CALL, Snapshot

_OUTPUT_SHOWN = 1500


def check_home(home: Path) -> None:
    if not (home / "bin" / "neo4j-admin").is_file():
        raise InputError(f"{home} has no bin/neo4j-admin. Give --neo4j-home the folder that Neo4j is installed in.")


def bulk_import(snapshot: Snapshot, home: Path) -> None:
    call = ["bash", str(snapshot.graph_folder / IMPORT_CALL)]
    done = subprocess.run(call, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise StorageError(
            "neo4j-admin did not import the graph. Stop the server first. It replaces an existing database only with "
            f"`wipe: true` in biocypher_config.yaml. It said:\n{(done.stderr or done.stdout).strip()[:_OUTPUT_SHOWN]}"
        )
