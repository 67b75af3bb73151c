"""The rubric's hard rules. Each gives the highest score that the evidence can bear on a dimension."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.evidence import FEW_EVENTS, SMALL_SAMPLE, Design, Source
from scoring.independence import account_name, burst, count_posters, count_studies, near_duplicates

# How many independent studies it takes for corroboration 2.
REPLICATED = 3

# The most rigor that a design allows. Any other design, or an unknown one, allows 2.
_RIGOR = {
    Design.NONRANDOMIZED_TRIAL: 1,
    Design.OBSERVATIONAL: 1,
    Design.NARRATIVE_REVIEW: 1,
    Design.PROTOCOL: 1,
    Design.CASE_REPORT: 0,
    Design.PRECLINICAL: 0,
}
_NO_RESULTS_OF_ITS_OWN = (Design.PROTOCOL, Design.NARRATIVE_REVIEW)


class Rule(StrEnum):
    SINGLE_SOURCE = "single_source"
    TOO_FEW_STUDIES = "too_few_studies"
    SMALL_SAMPLE = "small_sample"
    PRECISION_UNKNOWN = "precision_unknown"
    STUDY_DESIGN = "study_design"
    SINGLE_STUDY_NEUTRAL = "single_study_neutral"
    CONTRADICTION = "contradiction"
    MIXED_DIRECTIONS = "mixed_directions"
    DISTINCT_ACCOUNTS = "distinct_accounts"
    UNKNOWN_ACCOUNTS = "unknown_accounts"
    NEAR_DUPLICATES = "near_duplicates"
    BURST = "burst"
    MECHANISTIC_BAND = "mechanistic_band"


@dataclass(frozen=True, slots=True)
class Ceiling:
    rule: Rule
    dimension: str
    score: int
    reason: str


def direct_ceilings(sources: Sequence[Source]) -> Iterator[Ceiling]:
    yield from _replication(sources)
    yield from _small_samples(sources)
    best = max(_design_rigor(source) for source in sources)
    if best < 2:
        designs = ", ".join(sorted({str(source.design) for source in sources}))
        yield Ceiling(Rule.STUDY_DESIGN, "rigor", best, f"The designs ({designs}) allow no more than {best}.")
        return
    rigorous = [source for source in sources if _design_rigor(source) == 2]
    if all(source.is_very_small or source.has_bare_p_value for source in rigorous):
        if any(source.has_bare_p_value for source in rigorous):
            reason = "The best-designed evidence gives a p-value with no sample size or confidence interval."
            yield Ceiling(Rule.PRECISION_UNKNOWN, "rigor", 1, reason)
        elif len(rigorous) < len(sources):
            yield Ceiling(Rule.SMALL_SAMPLE, "rigor", 1, f"The best-designed evidence is {_too_small(rigorous)}.")


def pathway_ceilings(sources: Sequence[Source]) -> Iterator[Ceiling]:
    if count_studies(sources) == 1:
        yield Ceiling(Rule.SINGLE_SOURCE, "corroboration", 1, "One record is one line of evidence.")
    yield from _small_samples(sources)


def community_ceilings(posts: Sequence[Source]) -> Iterator[Ceiling]:
    if count_posters(posts).corroboration < 2:
        return
    if count_posters([post for post in posts if account_name(post.account)]).corroboration < 2:
        reason = "Too many posts name no account to show that five different people wrote."
        yield Ceiling(Rule.UNKNOWN_ACCOUNTS, "corroboration", 1, reason)
    pair = near_duplicates(posts)
    if pair:
        reason = f"Posts {pair[0]} and {pair[1]}, by different accounts, are worded all but alike."
        yield Ceiling(Rule.NEAR_DUPLICATES, "corroboration", 1, reason)
    accounts = burst(posts)
    if accounts:
        yield Ceiling(Rule.BURST, "corroboration", 1, f"{accounts} of the accounts posted within one hour.")


def _replication(sources: Sequence[Source]) -> Iterator[Ceiling]:
    if any(source.is_pivotal for source in sources):
        return
    exception = "corroboration 2 takes three independent studies or one large, low-bias RCT"
    reporting = [source for source in sources if source.design not in _NO_RESULTS_OF_ITS_OWN]
    studies = count_studies(reporting)
    if count_studies(sources) == 1:
        what = "one source" if len(sources) == 1 else f"{len(sources)} reports of one trial"
        yield Ceiling(Rule.SINGLE_SOURCE, "corroboration", 1, f"It rests on {what}; {exception}.")
    elif studies < REPLICATED:
        reason = f"Independent studies with results: {studies}; {exception}."
        yield Ceiling(Rule.TOO_FEW_STUDIES, "corroboration", 1, reason)
    elif count_studies(source for source in reporting if not source.has_bare_p_value) < REPLICATED:
        reason = "Fewer than three studies are left without those that give only a p-value."
        yield Ceiling(Rule.PRECISION_UNKNOWN, "corroboration", 1, reason)


def _small_samples(sources: Sequence[Source]) -> Iterator[Ceiling]:
    reporting = [source for source in sources if source.design not in _NO_RESULTS_OF_ITS_OWN]
    if reporting and all(source.is_very_small for source in reporting):
        for dimension in ("corroboration", "rigor"):
            yield Ceiling(Rule.SMALL_SAMPLE, dimension, 1, f"All the evidence is {_too_small(reporting)}.")


def _too_small(sources: Sequence[Source]) -> str:
    sizes = [_smallness(source) for source in sources]
    return f"very small ({', '.join(sizes[:5])}): under {SMALL_SAMPLE} participants or {FEW_EVENTS} events"


def _smallness(source: Source) -> str:
    if source.sample_size is not None and source.sample_size < SMALL_SAMPLE:
        return f"N = {source.sample_size}"
    return f"{source.events} events"


def _design_rigor(source: Source) -> int:
    return _RIGOR.get(source.design, 2) if source.design else 2
