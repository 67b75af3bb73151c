"""The embedded store: a cache of each snapshot for analysts' Cypher, which is made when it is first needed."""

from pathlib import Path

from filelock import FileLock

from domain.errors import InputError
from stores.snapshots import Snapshot


class EmbeddedStore:
    name = "embedded"

    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "embedded"

    def check(self) -> None:
        """It is always at hand."""

    def check_at_once(self) -> None:
        """It is always at hand."""

    def holds(self, snapshot: Snapshot) -> bool:
        """Always: a build need not wait for a cache that the first query can make."""
        return True

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        self.require(snapshot)

    def require(self, snapshot: Snapshot) -> Path:
        """The snapshot's file, which is made now if it is missing or damaged."""
        from stores.ladybug_files import LadybugFiles

        files = LadybugFiles(self._home)
        self._folder.mkdir(exist_ok=True)
        with FileLock(self._folder / "making.lock"):
            if not files.holds(snapshot):
                files.load(snapshot, replace_foreign=True)
        return files.require(snapshot)

    def adopt(self, snapshot: Snapshot) -> None:
        raise InputError("Only Neo4j takes a bulk import. Set WHEL_NEO4J_URI, or leave out --imported.")

    def forget(self, snapshot_id: str) -> None:
        for path in self._folder.glob(f"{snapshot_id}-*"):
            path.unlink()

    def close(self) -> None:
        """Nothing stays open between queries."""
