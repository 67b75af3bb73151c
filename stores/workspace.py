"""The folder that holds all that Whel Graph stores."""

from pathlib import Path
from typing import Any

from domain.errors import StorageError
from domain.wording import counted
from stores.database import LOSS_REMEDY, Database
from stores.jobs import JobStore
from stores.people import PeopleStore
from stores.records import Shelf
from stores.review_queue import ReviewQueue
from stores.snapshots import DECISIONS, Snapshots

UNFINISHED_RESTORE = "RESTORING"  # a file that stands in the workspace until `whel restore` has finished


class Workspace:
    """Nothing is created on disk until something is used."""

    def __init__(self, home: Path) -> None:
        self.home = home.absolute()
        self.database = Database(self.home / "whel.sqlite", must_exist=self._has_been_built)
        self.review = ReviewQueue(self.database)
        self.jobs = JobStore(self.database)
        self.people = PeopleStore(self.database)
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

    def check_database(self) -> None:
        """Raises StorageError if the database is damaged, or lacks decisions that the live graph was built with.

        The second shows an older copy, and a database that release 0.1.0 made anew after a loss.
        """
        self.database.check_integrity()
        lost = self.lost_decisions()
        if lost:
            _, name = next(iter(lost))
            raise StorageError(
                f"The workspace database {self.database.path} has been emptied or replaced. It lacks "
                f"{counted(len(lost), 'decision')} that the live graph was built with, such as on {name!r}. "
                f"{LOSS_REMEDY}"
            )

    def lost_decisions(self) -> dict[tuple[str, str], dict[str, Any]]:
        """By topic and name. The history of decisions only grows, so each one in a snapshot must be in it."""
        live_id = self.snapshots.current_id()
        try:
            built_with = self.snapshots.open(live_id).read(DECISIONS) if live_id else {}
        except StorageError:  # a damaged snapshot has its own report, and building again is its remedy
            return {}
        known = {(item.topic.value, item.key) for item in self.review.all_items() if item.history}
        return {
            (topic, name): choice
            for topic, choices in built_with.items()
            for name, choice in choices.items()
            if (topic, name) not in known
        }

    def _has_been_built(self) -> bool:
        """Every build writes to the database before its snapshot goes live."""
        return self.snapshots.current_id() is not None
