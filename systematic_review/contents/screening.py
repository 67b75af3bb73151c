"""Where screening stands: what follows from the log of decisions, for one screener or for two."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace

from systematic_review.contents.screening_decisions import Method, ScreeningDecision, Status

CONFLICT = "The screeners disagree"
SETTLED = (Status.INCLUDED, Status.EXCLUDED)


@dataclass(frozen=True, slots=True)
class Standing:
    """One record's decisions that have not been undone, the oldest first, and the `decision` that they amount to.

    `votes` are the blind ones among them. A vote that `awaits_second` is shown to nobody but its author.
    """

    entries: tuple[ScreeningDecision, ...] = ()
    decision: ScreeningDecision | None = None
    votes: tuple[ScreeningDecision, ...] = ()
    awaits_second: bool = False
    in_conflict: bool = False

    @property
    def status(self) -> Status:
        return self.decision.status if self.decision and self.decision.status else Status.UNSCREENED

    @property
    def seen_by_a_person(self) -> bool:
        return any(entry.method is Method.PERSON for entry in self.entries)

    @property
    def needs_a_screener(self) -> bool:
        """A model's doubt needs a person, and a person's doubt waits in a list of its own."""
        return self.awaits_second or not (self.status in SETTLED or self.seen_by_a_person)

    def vote_of(self, person: str | None) -> ScreeningDecision | None:
        return next((vote for vote in self.votes if vote.by == person), None)


def standing_of(history: Iterable[ScreeningDecision], screeners: int) -> Standing:
    """A person's open decision on top of the votes settles them. With one screener, a lone vote decides."""
    entries = _not_undone(history)
    if not entries:
        return Standing()
    votes = tuple(entry for entry in entries if entry.blind)
    if not entries[-1].blind or (len(votes) == 1 and screeners == 1):
        return Standing(entries, entries[-1], votes)
    if len(votes) == 1:
        before = entries[-2] if len(entries) > 1 else None
        return Standing(entries, before, votes, awaits_second=True)
    first, second = votes[-2:]
    joint = replace(second, by=f"{first.by} and {second.by}", reason=first.reason or second.reason)
    if first.status is second.status:
        return Standing(entries, joint, votes)
    return Standing(entries, replace(joint, status=Status.UNSURE, reason=CONFLICT), votes, in_conflict=True)


def _not_undone(history: Iterable[ScreeningDecision]) -> tuple[ScreeningDecision, ...]:
    entries: list[ScreeningDecision] = []
    for decision in history:
        if decision.status is None and decision.undoes:
            entries = [entry for entry in entries if entry.id != decision.undoes]
        elif decision.status is None:
            entries = entries[:-1]
        else:
            entries.append(decision)
    return tuple(entries)


class Screening:
    """Never changed once it is handed out: `after` gives the next one.

    A decision updates its own record's share of the counts, so its cost does not grow with the review.
    Decisions on records that have left the review are kept in the log and count for nothing.
    """

    def __init__(self, record_ids: Container[str], screeners: int) -> None:
        self._record_ids = record_ids
        self._screeners = screeners
        self._histories: dict[str, tuple[ScreeningDecision, ...]] = {}
        self.standings: dict[str, Standing] = {}
        self.last_entry: ScreeningDecision | None = None
        self.entry_count = 0
        # Sets of record ids are dicts where their order matters.
        self.with_status: dict[Status, dict[str, None]] = {status: {} for status in (*SETTLED, Status.UNSURE)}
        self.conflicts: dict[str, None] = {}
        self.voted_alone: dict[str, dict[str, None]] = {}  # by person: their votes that await a second
        self.closed: dict[str, None] = {}  # these need no screener
        self.exclusion_reasons: Counter[str] = Counter()
        self.methods: Counter[str] = Counter()  # a Method, or "pair" for two blind votes
        self.vote_pairs: Counter[tuple[str, str, Status, Status]] = Counter()  # two people by name, and their votes

    @property
    def settled_count(self) -> int:
        return sum(len(self.with_status[status]) for status in SETTLED)

    def standing(self, record_id: str) -> Standing:
        return self.standings.get(record_id) or Standing()

    def history(self, record_id: str) -> tuple[ScreeningDecision, ...]:
        return self._histories.get(record_id, ())

    def after(self, entries: Sequence[ScreeningDecision]) -> "Screening":
        if not entries:
            return self
        following = self._copy()
        for entry in entries:
            if entry.record_id in self._record_ids:
                following._add(entry)
        following.last_entry = entries[-1]
        following.entry_count += len(entries)
        return following

    def _copy(self) -> "Screening":
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict) and value is not self._record_ids:
                setattr(twin, name, value.copy())
        twin.with_status = {status: ids.copy() for status, ids in self.with_status.items()}
        twin.voted_alone = {person: ids.copy() for person, ids in self.voted_alone.items()}
        return twin

    def _add(self, entry: ScreeningDecision) -> None:
        record_id = entry.record_id
        self._count(self.standing(record_id), -1)
        self._histories[record_id] = (*self.history(record_id), entry)
        standing = standing_of(self._histories[record_id], self._screeners)
        self.standings[record_id] = standing
        self._count(standing, +1)
        for status, ids in self.with_status.items():
            _set_member(ids, record_id, standing.status is status)
        _set_member(self.conflicts, record_id, standing.in_conflict)
        _set_member(self.closed, record_id, not standing.needs_a_screener)

    def _count(self, standing: Standing, change: int) -> None:
        in_pair = len(standing.votes) > 1
        if standing.decision:
            self.methods["pair" if in_pair else standing.decision.method] += change
            if standing.status is Status.EXCLUDED:
                self.exclusion_reasons[standing.decision.reason or "no reason given"] += change
        if standing.awaits_second:
            vote = standing.votes[0]
            _set_member(self.voted_alone.setdefault(vote.by, {}), vote.record_id, change > 0)
        if in_pair:
            first, second = sorted(standing.votes[-2:], key=lambda vote: vote.by)
            assert first.status and second.status
            self.vote_pairs[first.by, second.by, first.status, second.status] += change


def _set_member(ids: dict[str, None], record_id: str, is_member: bool) -> None:
    ids.pop(record_id, None)
    if is_member:
        ids[record_id] = None
