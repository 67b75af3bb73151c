"""The paths behind a mechanism's score, as chains that a person can read."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from domain.biology import Named, Provenance
from domain.conditions import Condition
from domain.wording import listed
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.ranking.facts import MechanismKey
from knowledge_graph.hypotheses.ranking.lines import EvidenceLine
from knowledge_graph.hypotheses.ranking.paths import CountedPaths
from knowledge_graph.hypotheses.ranking.relatedness import RelatedBy
from knowledge_graph.hypotheses.results import Finding, Record
from knowledge_graph.hypotheses.shortlist.results import ChainStep, ChainStepKind, EvidenceChain, RelatedCondition

NAMES_SHOWN = 3
_RELATED_BY = {
    RelatedBy.LISTED: "the conditions file",
    RelatedBy.ONTOLOGY: "the disease ontology",
    RelatedBy.TREATMENTS: "shared treatments",
    RelatedBy.GENES: "shared genes",
}
_SIGNALS = "Graded signals"


class ChainWriter:
    """For one condition."""

    def __init__(self, index: HypothesisIndex, condition: Condition) -> None:
        self._index = index
        self._biology = index.biology
        self._condition = condition
        self._links = index.gene_links[condition.slug]
        self._slugs = {listed_condition.id: slug for slug, listed_condition in index.conditions.items()}

    @cached_property
    def relatives(self) -> dict[str, RelatedCondition]:
        """By id, the closest first."""
        ranker = self._index.ranker
        borrower = ranker.diseases.position[self._condition.id]
        found = []
        for lender, relatedness in enumerate(ranker.relatedness.lending[:, borrower].tolist()):
            if relatedness > 0:
                disease = ranker.diseases.ids[lender]
                kinds = [_RELATED_BY[kind] for kind in ranker.relatedness.kinds(lender, borrower)]
                found.append(RelatedCondition(disease, self._disease_name(disease), relatedness, joined(kinds)))
        return {relative.id: relative for relative in sorted(found, key=lambda relative: -relative.relatedness)}

    @cached_property
    def _approval_sources(self) -> list[str]:
        return [source.removesuffix(" unknown") for source in self._biology.all_indications.source.split(", ")]

    def chain(self, key: MechanismKey, paths: CountedPaths) -> EvidenceChain:
        if paths.line is EvidenceLine.SAME_MECHANISM:
            return self._same_mechanism(key, paths)
        if paths.line is EvidenceLine.RELATED_MECHANISM:
            return self._related_mechanism(key, paths)
        return self._through_genes(paths)

    def best_benefit(self, drug_id: str, slug: str) -> Record:
        records = self._index.records
        return max(records.benefits(drug_id, slug), key=records.strength)

    def exactly_alike(self, key: MechanismKey, drug_ids: Iterable[str]) -> list[str]:
        """The drugs that have this very mechanism. The others share only some of its genes."""
        return [drug_id for drug_id in drug_ids if key in self._index.mechanisms.of_drug[drug_id]]

    def opening(self, key: MechanismKey, drug_ids: Iterable[str]) -> str:
        return "It is a mechanism of" if self.exactly_alike(key, drug_ids) else "It overlaps with a mechanism of"

    def _benefit_words(self, drug_ids: Sequence[str], disease: str) -> str:
        """What the drugs have in a disease, as in "approved for"."""
        findings = {record.finding for record in self._benefits(drug_ids, disease)} or {Finding.APPROVAL}
        if len(findings) > 1:
            return "approved for, or with a positive signal in,"
        return "approved for" if Finding.APPROVAL in findings else "with a positive signal in"

    def _same_mechanism(self, key: MechanismKey, paths: CountedPaths) -> EvidenceChain:
        drug = self._drugs([paths.via])[0]
        record = self.best_benefit(drug.id, self._condition.slug)
        caveats = f" ({'; '.join(record.caveats)})" if record.caveats else ""
        steps = [self._drug_step(key, (drug,)), self._last_step(record.summary)]
        summary = f"{self.opening(key, [drug.id])} {in_a_sentence(drug.name)}: {record.summary}{caveats}."
        return _chain(paths, summary, steps, records=[record])

    def _related_mechanism(self, key: MechanismKey, paths: CountedPaths) -> EvidenceChain:
        relative = self.relatives[paths.via]
        drugs = self._drugs(paths.members)
        records = self._benefits(paths.members, relative.id)
        benefit = self._benefit_words(paths.members, relative.id)
        steps = [
            self._drug_step(key, drugs),
            ChainStep(benefit, ChainStepKind.CONDITION, (Named(relative.id, relative.name),)),
            self._last_step(f"related by {relative.related_by}"),
        ]
        approvals = [] if records else self._approval_sources
        alike = self.exactly_alike(key, [drug.id for drug in drugs]) or [drug.id for drug in drugs]
        names = listed([in_a_sentence(self._index.drug_name(drug_id)) for drug_id in alike], NAMES_SHOWN)
        summary = f"{self.opening(key, paths.members)} {names}, {benefit} {relative.name}, a related condition."
        return _chain(paths, summary, steps, records=records, other_sources=approvals)

    def _through_genes(self, paths: CountedPaths) -> EvidenceChain:
        associated_ids = paths.members if paths.line is EvidenceLine.PATHWAY else (paths.via,)
        associated = self._genes(associated_ids)
        links = [self._links[gene_id] for gene_id in associated_ids]
        best = max(links, key=lambda link: link.strength)
        score = "" if best.score is None else f" ({'at best ' if len(links) > 1 else ''}{best.score:.2f})"
        evidence = f"{best.kind}{score}"
        edges = [link.provenance for link in links]

        if paths.line is EvidenceLine.TARGET:
            steps = [ChainStep("acts on", ChainStepKind.GENE, associated)]
            route = f"It acts on {_symbols(associated)}"
        elif paths.line is EvidenceLine.INTERACTION:
            targets = self._genes(paths.members)
            steps = [
                ChainStep("acts on", ChainStepKind.GENE, targets),
                ChainStep("interacts with", ChainStepKind.GENE, associated),
            ]
            route = f"It acts on {_symbols(targets)}, a partner of {_symbols(associated)}"
            edges.append(self._biology.interactions.provenance(paths.members[0], paths.via))
        else:
            pathway = self._biology.pathways[paths.via]
            steps = [
                ChainStep("acts in", ChainStepKind.PATHWAY, (Named(pathway.id, pathway.name),)),
                ChainStep("which holds", ChainStepKind.GENE, associated),
            ]
            route = f"Its target shares the pathway “{pathway.name}” with {_symbols(associated)}"
            edges.append(self._biology.memberships[associated_ids[0]][pathway.id])
        steps.append(self._last_step(f"linked by {evidence}"))
        summary = f"{route}, linked to {self._condition.name} by {evidence}."
        return _chain(paths, summary, steps, other_sources=[source for edge in edges for source in cited(edge)])

    def _benefits(self, drug_ids: Sequence[str], disease: str) -> list[Record]:
        """Only a listed condition has records. In any other disease, a benefit is an approval."""
        slug = self._slugs.get(disease)
        return [self.best_benefit(drug_id, slug) for drug_id in drug_ids] if slug else []

    def _drug_step(self, key: MechanismKey, drugs: tuple[Named, ...]) -> ChainStep:
        whole = self.exactly_alike(key, [drug.id for drug in drugs])
        return ChainStep("shared by" if whole else "partly shared by", ChainStepKind.DRUG, drugs)

    def _last_step(self, link: str) -> ChainStep:
        return ChainStep(link, ChainStepKind.CONDITION, (Named(self._condition.id, self._condition.name),))

    def _disease_name(self, disease: str) -> str:
        if disease in self._slugs:
            return self._index.conditions[self._slugs[disease]].name
        return self._biology.all_indications.names.get(disease, disease)

    def _drugs(self, drug_ids: Iterable[str]) -> tuple[Named, ...]:
        return tuple(Named(drug_id, self._index.drug_name(drug_id)) for drug_id in drug_ids)

    def _genes(self, gene_ids: Iterable[str]) -> tuple[Named, ...]:
        return tuple(self._biology.genes[gene_id] for gene_id in gene_ids)


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def in_a_sentence(drug_name: str) -> str:
    """The registry writes names in capitals. Codes such as MK-0557 keep them."""
    return drug_name if any(map(str.isdigit, drug_name)) else drug_name.lower()


def cited(edge: Provenance) -> list[str]:
    """Each source of an edge, with its version where that is known."""
    sources = edge.source.split("; ")
    versions = edge.version.split("; ")
    if len(sources) != len(versions):
        return [edge.source]
    return [
        source if version in ("", "unknown") else f"{source} {version}"
        for source, version in zip(sources, versions, strict=True)
    ]


def _chain(
    paths: CountedPaths,
    summary: str,
    steps: Sequence[ChainStep],
    *,
    records: Sequence[Record] = (),
    other_sources: Iterable[str] = (),
) -> EvidenceChain:
    sources = set(other_sources)
    for record in records:
        sources.update(cited(record.provenance) if record.provenance else [_SIGNALS])
    return EvidenceChain(
        line=paths.line,
        points=paths.points,
        summary=summary,
        steps=tuple(steps),
        sources=tuple(sorted(sources)),
        signal_ids=tuple(sorted({record.signal_id for record in records if record.signal_id})),
    )


def _symbols(genes: Sequence[Named]) -> str:
    return listed([gene.name for gene in genes], NAMES_SHOWN)
