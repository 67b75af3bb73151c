"""Claimed numbers of adverse-event reports beside openFDA's, which grow with every quarter."""

import json
from dataclasses import dataclass
from datetime import date, timedelta

from adapters.literature.openfda import OpenFda, ReactionCounts, ReportTotal
from domain.errors import UnavailableError
from domain.references import ReportCount
from validation.citations.lookups import Lookup, RecordCache
from validation.citations.results import CitedField, FieldCheck, compared, undecided

SHRINKAGE = 0.02  # the FDA withdraws duplicates
GROWTH_AT_ONCE = 0.05  # a new quarter can appear on the day after a retrieval
GROWTH_A_YEAR = 0.15
RELEASE_LAG = timedelta(days=270)  # whatever was received this long before a day had been released by that day
_COMMON_REACTIONS = 500


@dataclass(frozen=True, slots=True)
class CountChecker:
    """One request for a drug's commonest reactions settles most claims, which spares the 1,000 requests a day."""

    totals: Lookup[ReportTotal]
    reactions: Lookup[ReactionCounts]
    today: date

    @classmethod
    def of(cls, openfda: OpenFda, cache: RecordCache, today: date) -> "CountChecker":
        def totals(keys: list[str]) -> dict[str, ReportTotal | None]:
            drug, reaction, female_only, until = json.loads(keys[0])
            received_by = date.fromisoformat(until) if until else None
            total = openfda.total(drug, reaction, female_only=female_only, received_by=received_by)
            return {keys[0]: total if total.count else None}

        def reactions(keys: list[str]) -> dict[str, ReactionCounts | None]:
            drug, female_only = json.loads(keys[0])
            counted = openfda.reactions(drug, female_only=female_only, limit=_COMMON_REACTIONS)
            return {keys[0]: counted if counted.counts else None}

        http = openfda.http
        return cls(
            Lookup(ReportTotal, http, totals, 1, cache), Lookup(ReactionCounts, http, reactions, 1, cache), today
        )

    def check(self, claim: ReportCount) -> FieldCheck:
        subject = f"reports of {claim.reaction} for {claim.drug}" if claim.reaction else f"reports for {claim.drug}"
        try:
            now = self._current(claim)
            agrees, why = self._judge(claim, now.count)
        except UnavailableError as error:
            return undecided(CitedField.REPORT_COUNT, claim.count, str(error), outage=True)
        dated = f" (data of {now.last_updated})" if now.last_updated else ""
        note = f"openFDA has {now.count:,} {subject}{dated}; {claim.count:,} are cited{why}."
        if agrees is None:
            return undecided(CitedField.REPORT_COUNT, claim.count, note)
        return compared(CitedField.REPORT_COUNT, agrees, claim.count, now.count, note)

    def _judge(self, claim: ReportCount, now: int) -> tuple[bool | None, str]:
        if now < claim.count * (1 - SHRINKAGE):
            return False, ""
        if claim.of_sample:
            return True, " from a sample, so only the upper limit is checked"
        years = max((self.today - claim.retrieved).days, 0) / 365 if claim.retrieved else 0
        if now <= claim.count * (1 + GROWTH_AT_ONCE + GROWTH_A_YEAR * years) + 1:
            return True, ""
        if claim.retrieved is None:
            return None, ". Give the date of retrieval, year first, so that growth since then can be allowed for"
        # A new drug's reports can double in a year, so count those that were certainly there at the time.
        until = claim.retrieved - RELEASE_LAG
        before = self._total(claim, until).count
        return claim.count >= before * (1 - SHRINKAGE), f", and {before:,} had been received by {until}"

    def _current(self, claim: ReportCount) -> ReportTotal:
        if claim.reaction:
            common = self.reactions.get(json.dumps([claim.drug.upper(), claim.female_only]))
            if common is None:
                return ReportTotal(0, None)
            if count := common.counts.get(claim.reaction.upper()):
                return ReportTotal(count, common.last_updated)
        return self._total(claim, None)

    def _total(self, claim: ReportCount, until: date | None) -> ReportTotal:
        reaction = claim.reaction and claim.reaction.upper()
        key = json.dumps([claim.drug.upper(), reaction, claim.female_only, until and until.isoformat()])
        return self.totals.get(key) or ReportTotal(0, None)
