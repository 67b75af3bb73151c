"""The folder that holds all that Whel Graph stores."""

from pathlib import Path
from typing import Any

from domain.errors import StorageError
from domain.identifiers import fold
from domain.resolution import Resolution, ResolutionStatus
from domain.review_queue import Topic
from domain.wording import counted
from stores.database import LOSS_REMEDY, Database
from stores.jobs import JobStore
from stores.people import PeopleStore
from stores.records import Shelf
from stores.review_queue import ReviewQueue
from stores.snapshots import DECISIONS, RESOLUTIONS, Part, Snapshots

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
        """Raises StorageError if the database is damaged, or lacks what the live graph shows that it once held.

        Items and decisions are never deleted, so a gap shows an older copy, or one that release 0.1.0 made anew.
        """
        self.database.check_integrity()
        decided = [name for _, name in self.lost_decisions()]
        if decided:
            raise self._lacking(f"{counted(len(decided), 'decision')} that the live graph was built with", decided[0])
        queued = self.lost_names()
        if queued:
            raise self._lacking(f"{counted(len(queued), 'name')} that the last build queued", queued[0].name)

    def lost_decisions(self) -> dict[tuple[str, str], dict[str, Any]]:
        """By topic and key."""
        known = {(item.topic.value, item.key) for item in self.review.all_items() if item.history}
        return {
            (topic, key): choice
            for topic, choices in self._read_live(DECISIONS).items()
            for key, choice in choices.items()
            if (topic, key) not in known
        }

    def lost_names(self) -> list[Resolution]:
        """The live graph's unresolved names that are not in the queue."""
        known = {item.key for item in self.review.items(Topic.DRUG_NAME)}
        by_name = {fold(found.name): found for found in self._read_live(RESOLUTIONS).values()}
        return [
            found
            for key, found in by_name.items()
            if found.status is ResolutionStatus.NEEDS_REVIEW and key not in known
        ]

    def _read_live(self, part: Part[dict[str, Any]]) -> dict[str, Any]:
        live_id = self.snapshots.current_id()
        try:
            return self.snapshots.open(live_id).read(part) if live_id else {}
        except StorageError:  # a damaged snapshot has its own report, and building again is its remedy
            return {}

    def _lacking(self, what: str, example: str) -> StorageError:
        return StorageError(
            f"The workspace database {self.database.path} has been emptied or replaced. "
            f"It lacks {what}, such as {example!r}. {LOSS_REMEDY}"
        )

    def _has_been_built(self) -> bool:
        """Every build writes to the database before its snapshot goes live."""
        return self.snapshots.current_id() is not None
