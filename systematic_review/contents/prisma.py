"""The counts of a PRISMA 2020 flow diagram."""

from collections import Counter
from dataclasses import dataclass

from systematic_review.contents.eligibility import Eligibility, Ground
from systematic_review.contents.screening_decisions import Status
from systematic_review.contents.state import Review


@dataclass(frozen=True, slots=True)
class Flow:
    """Each stage adds up: `identified` less `duplicates` is `records`, which is `excluded`, `unsure`, `unscreened`
    and `sought`; that is `not_retrieved` and `assessed`; and that is `ineligible` and `included_reports`.

    A companion of an included record counts as sought, unless it was excluded itself.
    """

    identified: int
    identified_by_source: dict[str, int]
    duplicates: int
    records: int
    unscreened: int
    unsure: int
    excluded: int
    excluded_by_reason: dict[str, int]
    sought: int
    not_retrieved: int
    assessed: int
    ineligible: int
    ineligible_by_reason: dict[str, int]
    included_reports: int
    included_trials: int
    screening_complete: bool


def flow(review: Review) -> Flow:
    sources: Counter[str] = Counter()
    for search in review.searches:
        sources[search.source] += len(search.record_ids)
    sought = {r.id: review.eligibility(r.id) for trial in review.screened_in for r in review.candidates(trial)}
    statuses = Counter(review.status(record_id) for record_id in review.records if record_id not in sought)
    excluded = Counter(d.reason or "no reason given" for d in review.decisions.values() if d.status is Status.EXCLUDED)
    assessed = [each for each in sought.values() if each.ground is not Ground.NO_FULL_TEXT]
    ineligible = Counter(_reason(each) for each in assessed if not each.eligible)
    return Flow(
        identified=sources.total(),
        identified_by_source=dict(+sources),
        duplicates=sources.total() - len(review.records),
        records=len(review.records),
        unscreened=statuses[Status.UNSCREENED],
        unsure=statuses[Status.UNSURE],
        excluded=excluded.total(),
        excluded_by_reason=dict(excluded.most_common()),
        sought=len(sought),
        not_retrieved=len(sought) - len(assessed),
        assessed=len(assessed),
        ineligible=ineligible.total(),
        ineligible_by_reason=dict(ineligible.most_common()),
        included_reports=len(assessed) - ineligible.total(),
        included_trials=len(review.included_trials),
        screening_complete=bool(review.records) and not statuses[Status.UNSCREENED] + statuses[Status.UNSURE],
    )


def _reason(found: Eligibility) -> str:
    return found.override.reason if found.ground is Ground.EXCLUDED and found.override else found.ground.value
