"""The folder that holds all that Whel Graph stores."""

from pathlib import Path

from domain.errors import StorageError
from stores.database import Database
from stores.jobs import JobStore
from stores.records import Shelf
from stores.review_queue import ReviewQueue
from stores.snapshots import Snapshots

UNFINISHED_RESTORE = "RESTORING"  # a file that stands in the workspace until `whel restore` has finished


class Workspace:
    """Nothing is created on disk until something is used."""

    def __init__(self, home: Path) -> None:
        self.home = home.absolute()
        self.database = Database(self.home / "whel.sqlite")
        self.review = ReviewQueue(self.database)
        self.jobs = JobStore(self.database)
        self.snapshots = Snapshots(self.home)

    def refuse_newer(self) -> None:
        """Stop before any job can write into what a later release stored."""
        if (self.home / UNFINISHED_RESTORE).exists():
            raise StorageError(
                f"A restore into {self.home} is running, or was cut short. "
                "If it was cut short, run `whel restore` again."
            )
        self.database.refuse_newer()
        self.snapshots.refuse_newer()

    def shelf(self, name: str) -> Shelf:
        return Shelf(self.database, name)
