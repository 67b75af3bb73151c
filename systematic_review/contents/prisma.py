"""The counts of a PRISMA 2020 flow diagram."""

from collections import Counter
from dataclasses import dataclass

from domain.identifiers import fold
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
    by_source = dict(review.catalogue.identified_by_source)
    identified = sum(by_source.values())
    decided = review.screening.with_status
    sought = {record.id for record in review.sought}
    excluded = len(decided[Status.EXCLUDED])
    unsure = len(decided[Status.UNSURE]) - len(decided[Status.UNSURE].keys() & sought)
    unscreened = len(review.records) - excluded - unsure - len(sought)
    ineligible = Counter(reason for trial in review.assessments for reason in trial.ineligible_reasons)
    included_reports = sum(len(trial.data_sources) for trial in review.assessments)
    assessed = included_reports + ineligible.total()
    return Flow(
        identified=identified,
        identified_by_source=by_source,
        duplicates=identified - len(review.records),
        records=len(review.records),
        unscreened=unscreened,
        unsure=unsure,
        excluded=excluded,
        excluded_by_reason=by_label(review.screening.exclusion_reasons),
        sought=len(sought),
        not_retrieved=len(sought) - assessed,
        assessed=assessed,
        ineligible=ineligible.total(),
        ineligible_by_reason=by_label(ineligible),
        included_reports=included_reports,
        included_trials=len(review.included_trials),
        screening_complete=bool(review.records) and unscreened + unsure == 0,
    )


def by_label(counts: Counter[str]) -> dict[str, int]:
    """The commonest first. Labels that differ only in case, spacing or a full stop add up under the commonest one."""
    spellings: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for label, count in (+counts).most_common():
        totals[spellings.setdefault(fold(label).rstrip("."), label)] += count
    return dict(totals.most_common())
