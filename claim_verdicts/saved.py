"""The claims that someone has saved. A user's list is their own; without a user, a label keeps lists apart."""

from dataclasses import dataclass

from claim_verdicts.names import checked_name
from claim_verdicts.storage import ledger_of
from domain.identifiers import fold
from knowledge_graph.service import Service
from stores.records import Shelf

DEFAULT_READER = "default"


@dataclass(frozen=True, slots=True)
class Follower:
    """Whose saved claims are meant. A signed-in `user` wins over the `reader` label, which nobody verifies."""

    reader: str = DEFAULT_READER
    user: str | None = None


@dataclass(frozen=True, slots=True)
class Saved:
    claim_id: str
    reader: str
    saved: bool


def save_claim(service: Service, claim_id: str, follower: Follower, *, saved: bool) -> Saved:
    record = ledger_of(service).record(claim_id)
    shelf, prefix = _place(service, follower)
    key = prefix + record.claim.id
    if not saved:
        shelf.delete(key)
    elif shelf.get(key) is None:
        shelf.put(key, {"format": 1, "after": max((entry.number for entry in record.history), default=0)})
    return Saved(record.claim.id, follower.user or follower.reader, saved)


def saved_claims(service: Service, follower: Follower) -> dict[str, int]:
    """The id of each saved claim, with the number of its last entry when it was saved."""
    shelf, prefix = _place(service, follower)
    return {
        key.removeprefix(prefix): mark.value["after"] for key, mark in shelf.all().items() if key.startswith(prefix)
    }


def _place(service: Service, follower: Follower) -> tuple[Shelf, str]:
    """The shelf, and how the follower's keys begin. Users have a shelf apart, so that no label reaches their lists."""
    if follower.user:
        return service.workspace.shelf("users_saved_claims"), f"{follower.user}\n"
    label = checked_name(follower.reader, "reader") or DEFAULT_READER
    return service.workspace.shelf("saved_claims"), f"{fold(label)}\n"
