"""In words: why a mechanism is listed, what speaks against it, and which evidence is missing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from domain.conditions import Condition
from domain.effect_direction import DirectionCall, EffectDirection
from domain.identifiers import fold
from domain.resolution import EntityKind
from domain.wording import listed
from knowledge_graph.hypotheses.associations import GENETIC_KIND
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.ranking.facts import MechanismKey
from knowledge_graph.hypotheses.ranking.lines import EvidenceLine, LineShare
from knowledge_graph.hypotheses.ranking.paths import CountedPaths
from knowledge_graph.hypotheses.results import Finding, Record
from knowledge_graph.hypotheses.shortlist.chains import NAMES_SHOWN, ChainWriter, in_a_sentence, joined
from knowledge_graph.hypotheses.shortlist.filters import DEFAULT_FILTERS
from knowledge_graph.hypotheses.shortlist.results import NO_RECORD, ShortlistDrug

_THROUGH_DRUGS = (EvidenceLine.SAME_MECHANISM, EvidenceLine.RELATED_MECHANISM)
_FAIR_STRENGTH = 0.5  # that of a Moderate signal for the drug itself
_NOTHING_AGAINST = "Our sources hold nothing against it, which does not show that it works or is safe."
_NOTHING_MISSING = "No trial result was weighed here, so dose, size of effect and safety are still to be checked."


@dataclass(frozen=True, slots=True)
class Case:
    """All that is known of one mechanism in one condition. `paths` and `shares` have the largest first."""

    key: MechanismKey
    direction: EffectDirection
    drugs: Sequence[ShortlistDrug]
    shares: Sequence[LineShare]
    paths: Sequence[CountedPaths]

    def on(self, *lines: EvidenceLine) -> list[CountedPaths]:
        return [paths for paths in self.paths if paths.line in lines]


class Arguments:
    def __init__(self, index: HypothesisIndex, condition: Condition, chains: ChainWriter) -> None:
        self._index = index
        self._condition = condition
        self._chains = chains
        self._symptoms = set(map(fold, condition.symptoms))

    def reasons(self, case: Case) -> tuple[str, ...]:
        """One sentence for each line of evidence, the weightiest first."""
        return tuple(self._reason(case.key, case.on(share.line)) for share in case.shares)

    def against(self, case: Case) -> tuple[str, ...]:
        found = (*self._direction(case), *self._warnings(case), *self._history(case), *self._weak_evidence(case))
        return found or (_NOTHING_AGAINST,)

    def missing(self, case: Case) -> tuple[str, ...]:
        name = self._condition.name
        links = self._index.gene_links[self._condition.slug]
        missing = []
        if not any(drug.tested for drug in case.drugs):
            missing.append(f"A trial or a signal in {name}: its listed drugs have {NO_RECORD}.")
        elif not case.on(EvidenceLine.SAME_MECHANISM):
            missing.append(f"A positive result in {name}: it has been tried, but our sources hold none.")
        if case.direction.call is DirectionCall.UNKNOWN:
            missing.append("Independent evidence of which way its target should be moved.")
        if not any(links[paths.via].kind == GENETIC_KIND for paths in case.on(EvidenceLine.TARGET)):
            missing.append(f"Human genetics that ties its target to {name}.")
        if not self._index.biology.warning_sources:
            missing.append("Drug warnings, of which this graph holds none.")
        return tuple(missing) or (_NOTHING_MISSING,)

    def _reason(self, key: MechanismKey, of_line: Sequence[CountedPaths]) -> str:
        strongest = of_line[0]
        if strongest.line is EvidenceLine.SAME_MECHANISM:
            return self._works_here(key, [paths.via for paths in of_line])
        summary = self._chains.chain(key, strongest).summary
        if strongest.line is EvidenceLine.RELATED_MECHANISM and len(of_line) > 1:
            others = [self._chains.relatives[paths.via].name for paths in of_line[1:]]
            return f"{summary} The same holds in {listed(others, NAMES_SHOWN)}."
        return summary

    def _works_here(self, key: MechanismKey, drug_ids: Sequence[str]) -> str:
        drug_ids = self._chains.exactly_alike(key, drug_ids) or drug_ids
        best = {drug_id: self._chains.best_benefit(drug_id, self._condition.slug) for drug_id in drug_ids}
        approved = [drug_id for drug_id, record in best.items() if record.finding is Finding.APPROVAL]
        # A class's signal is named once, as the class's, and not for each of its members.
        signalled = list(dict.fromkeys(_intervention(record) for record in best.values() if record.signal_id))
        clauses = []
        if approved:
            clauses.append(f"{self._names(approved)}, approved for {self._condition.name}")
        if signalled:
            where = "it" if approved else self._condition.name
            clauses.append(f"{listed(signalled, NAMES_SHOWN)}, with a positive signal in {where}")
        return f"{self._chains.opening(key, drug_ids)} {', and of '.join(clauses)}."

    def _direction(self, case: Case) -> Iterator[str]:
        opposing = [reason for reason in case.direction.reasons if reason.call is DirectionCall.OPPOSED]
        if opposing:
            yield opposing[0].summary
        for flag, words in DEFAULT_FILTERS.items():
            flagged = [drug.id for drug in case.drugs if flag in drug.flags]
            if flagged:
                yield f"Left out by default, as a drug that {words}: {self._names(flagged)}."

    def _warnings(self, case: Case) -> Iterator[str]:
        in_pregnancy = [drug.id for drug in case.drugs if drug.pregnancy_warning]
        if in_pregnancy:
            others = " Its other drugs may share the risk." if len(in_pregnancy) < len(case.drugs) else ""
            yield f"There is a warning on pregnancy for {self._names(in_pregnancy)}.{others}"
        otherwise = [drug.id for drug in case.drugs if any(not warning.concerns_pregnancy for warning in drug.warnings)]
        if otherwise:
            yield f"There is a safety warning for {self._names(otherwise)}."

    def _history(self, case: Case) -> Iterator[str]:
        """Any drug with the mechanism may have failed here, whether or not it is listed."""
        drug_ids = self._index.mechanisms.drugs_with[case.key]
        records = [record for drug_id in drug_ids for record in self._index.records.here(drug_id, self._condition.slug)]
        for finding, words in (
            (Finding.NO_BENEFIT, f"A signal in {self._condition.name} shows no benefit"),
            (Finding.SAFETY_ONLY, "There is safety evidence in this condition to read first"),
        ):
            names = sorted({_intervention(record) for record in records if record.finding is finding})
            if names:
                yield f"{words}: {listed(names, NAMES_SHOWN)}."
        reports = self._index.biology.symptom_reports
        events = {lead.event.name.lower() for drug in case.drugs for lead in reports.get(drug.id, ())}
        symptoms = sorted(event for event in events if fold(event) in self._symptoms)
        if symptoms:
            yield f"Symptoms of the condition are reported with its drugs, which shows no cause: {joined(symptoms)}."

    def _weak_evidence(self, case: Case) -> Iterator[str]:
        through_drugs = case.on(*_THROUGH_DRUGS)
        if not through_drugs:
            indirect = "" if case.on(EvidenceLine.TARGET) else ", and none of its targets is itself associated"
            yield f"It rests on biology alone{indirect}."
            return
        here = [paths.via for paths in case.on(EvidenceLine.SAME_MECHANISM)]
        witnesses = here or sorted({drug_id for paths in through_drugs for drug_id in paths.members})
        if not here and len(witnesses) == 1:
            yield f"It rests on one drug's use in another condition: {self._names(witnesses)}."
        if not self._chains.exactly_alike(case.key, witnesses):
            yield "The drugs that it rests on share only part of its target."
        elif all(len(self._index.mechanisms.of_drug[drug_id]) > 1 for drug_id in witnesses):
            yield f"The benefit of {self._names(witnesses)} may come from another mechanism."
        elif here:
            yield from self._other_binding(case.key, here[0])
        if all(map(self._index.biology.is_withdrawn, witnesses)):
            yield f"It rests on {self._names(witnesses)}, reported withdrawn."
        records = [self._chains.best_benefit(drug_id, self._condition.slug) for drug_id in here]
        if records and all(record.named_kind is not EntityKind.DRUG for record in records):
            yield "Its signals here are about a class or a combination, not about one drug."
        elif records and all(self._index.records.strength(record) < _FAIR_STRENGTH for record in records):
            yield "Its signals here rest on thin evidence or on community reports."

    def _other_binding(self, key: MechanismKey, drug_id: str) -> Iterator[str]:
        """Spironolactone's listed mechanism is on the mineralocorticoid receptor, but in PCOS it works through AR."""
        wanted = self._index.support.directions(self._condition.id).wanted
        bound = {binding.gene for binding in self._index.biology.bindings.get(drug_id, ())}
        symbols = sorted(gene.name for gene in bound if gene.id not in key.genes and wanted.on(gene.id))
        if symbols:
            yield f"The benefit of {self._names([drug_id])} may come from its binding to {joined(symbols)}."

    def _names(self, drug_ids: Iterable[str]) -> str:
        return listed([in_a_sentence(self._index.drug_name(drug_id)) for drug_id in drug_ids], NAMES_SHOWN)


def _intervention(record: Record) -> str:
    """A class or a combination is quoted as its signal names it."""
    return in_a_sentence(record.named) if record.named_kind is EntityKind.DRUG else f"“{record.named}”"
