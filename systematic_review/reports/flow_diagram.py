"""The PRISMA flow diagram."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from systematic_review.contents.prisma import Flow, by_label

_MOST_LISTED = 20
# The reasons that rules and models give are codes. A person's own words are shown as they are.
REASON_WORDS = {
    "population_mismatch": "Wrong population",
    "intervention_mismatch": "Wrong intervention",
    "comparator_mismatch": "Wrong comparator",
    "criteria_mismatch": "Fails the further criteria",
    "confidence_below_threshold": "Unlikely to meet the criteria",
    "no reason given": "No reason given",
    "meets_all_elements": "Meets every element of the question",
    "no_ground_to_exclude": "No ground to exclude",
    "no_abstract": "No abstract",
    "unconfirmed": "The abstract does not say enough",
    "protocol_only": "Protocol only",
    "not_a_study": "Not a primary study",
    "retracted": "Retracted",
    "ongoing": "Trial still under way",
    "no_results": "Registered, with no results",
}


@dataclass(frozen=True, slots=True)
class Count:
    """One total of the diagram, with the `parts` that make it up."""

    title: str
    total: int
    parts: tuple[tuple[str, int], ...] = ()

    @property
    def heading(self) -> str:
        return f"{self.title} (n = {self.total:,})"


@dataclass(frozen=True, slots=True)
class Stage:
    """A box on the way down, and the box beside it with what left the review there."""

    kept: tuple[Count, ...]
    removed: tuple[Count, ...] = ()


def stages(flow: Flow) -> list[Stage]:
    waiting = (Count("Not yet screened", flow.unscreened), Count("Unsure", flow.unsure))
    excluded = Count("Records excluded", flow.excluded, _reasons(flow.excluded_by_reason))
    return [
        Stage(
            kept=(Count("Records identified", flow.identified, _listed(flow.identified_by_source, "sources")),),
            removed=(Count("Duplicates removed", flow.duplicates),),
        ),
        Stage(
            kept=(Count("Records screened" if flow.screening_complete else "Records to screen", flow.records),),
            removed=(excluded, *(count for count in waiting if count.total)),
        ),
        Stage(kept=(Count("Reports sought", flow.sought),), removed=(Count("Not retrieved", flow.not_retrieved),)),
        Stage(
            kept=(Count("Reports assessed", flow.assessed),),
            removed=(Count("Not eligible", flow.ineligible, _reasons(flow.ineligible_by_reason)),),
        ),
        Stage(kept=(Count("Studies included", flow.included_trials), Count("Reports of them", flow.included_reports))),
    ]


def reason_in_words(reason: str) -> str:
    return REASON_WORDS.get(reason, reason)


def _reasons(counts: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    in_words: Counter[str] = Counter()
    for reason, count in counts.items():
        in_words[reason_in_words(reason)] += count
    return _listed(by_label(in_words), "reasons")


def _listed(counts: Mapping[str, int], plural: str) -> tuple[tuple[str, int], ...]:
    parts = tuple(counts.items())
    if len(parts) <= _MOST_LISTED + 1:
        return parts
    rest = parts[_MOST_LISTED:]
    return (*parts[:_MOST_LISTED], (f"{len(rest):,} other {plural}", sum(count for _, count in rest)))
