"""The listed conditions, and what a page about one of them needs."""

from dataclasses import dataclass, fields

from domain.biology import Named
from domain.conditions import Condition
from domain.paging import Page, page_of
from domain.signal_filter import SignalFilter
from domain.signals import Tier
from domain.support import CAVEAT, DEFAULT_THRESHOLDS
from knowledge_graph.profiles.parts import (
    GeneConditionLink,
    IndicationRecord,
    ListedDrug,
    cards,
    gene_condition_link,
    indication_record,
    listed_drug,
)
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import SignalCard
from knowledge_graph.signals.tallies import Coverage, CrosstabRow, coverage, crosstab

_GENES_IN_PROFILE = 15


@dataclass(frozen=True, slots=True)
class ConditionSummary:
    """`by_tier` counts signals, and `coverage` counts distinct interventions. `gene_count` includes supplied genes."""

    slug: str
    id: str
    name: str
    aliases: tuple[str, ...]
    signal_count: int
    by_tier: dict[str, int]
    gene_count: int
    coverage: Coverage


@dataclass(frozen=True, slots=True)
class ApprovedTreatment:
    drug: ListedDrug
    indications: tuple[IndicationRecord, ...]


@dataclass(frozen=True, slots=True)
class ConditionProfile(ConditionSummary):
    """`top_genes` are the most strongly linked of `gene_count`. `approved_drugs` is as our sources record it."""

    xrefs: tuple[str, ...]
    proxies: tuple[Named, ...]
    symptoms: tuple[str, ...]
    crosstab: tuple[CrosstabRow, ...]
    signals: tuple[SignalCard, ...]
    top_genes: tuple[GeneConditionLink, ...]
    approved_drugs: tuple[ApprovedTreatment, ...]
    caveat: str
    snapshot: str


def condition_summaries(graph: ServedGraph) -> list[ConditionSummary]:
    covered = {row.condition: row for row in coverage(graph, DEFAULT_THRESHOLDS)}
    summaries = []
    for condition in graph.conditions:
        tiers = [graded.headline.tier for graded in graph.signals if graded.condition.slug == condition.slug]
        summaries.append(
            ConditionSummary(
                slug=condition.slug,
                id=condition.id,
                name=condition.name,
                aliases=condition.aliases,
                signal_count=len(tiers),
                by_tier={tier.value: tiers.count(tier) for tier in Tier},
                gene_count=len(_gene_ids(graph, condition)),
                coverage=covered[condition.slug],
            )
        )
    return summaries


def condition_profile(graph: ServedGraph, name: str) -> ConditionProfile:
    condition = graph.conditions.find(name)
    summary = next(summary for summary in condition_summaries(graph) if summary.slug == condition.slug)
    return ConditionProfile(
        **{field.name: getattr(summary, field.name) for field in fields(summary)},
        xrefs=condition.xrefs,
        proxies=tuple(graph.biology.conditions[key] for key in condition.proxies if key in graph.biology.conditions),
        symptoms=condition.symptoms,
        crosstab=tuple(crosstab(graph, DEFAULT_THRESHOLDS, condition.slug)),
        signals=cards(graph, SignalFilter(condition=(condition.slug,))),
        top_genes=tuple(condition_genes(graph, condition.slug, limit=_GENES_IN_PROFILE).items),
        approved_drugs=_approved_drugs(graph, condition),
        caveat=CAVEAT,
        snapshot=graph.snapshot.id,
    )


def condition_genes(graph: ServedGraph, name: str, *, limit: int, offset: int = 0) -> Page[GeneConditionLink]:
    """From the strongest link down. Genes that only a knowledge table states come last."""
    condition = graph.conditions.find(name)
    associations = graph.biology.associations.get(condition.id, {})
    ranked = sorted(
        _gene_ids(graph, condition),
        key=lambda gene_id: (
            -associations[gene_id].score if gene_id in associations else 1,
            graph.biology.genes[gene_id].name,
            gene_id,
        ),
    )
    page = page_of(ranked, limit, offset)
    links = [gene_condition_link(graph, graph.biology.genes[gene_id], condition) for gene_id in page.items]
    return Page(items=links, total=page.total, limit=page.limit, offset=page.offset)


def _gene_ids(graph: ServedGraph, condition: Condition) -> set[str]:
    biology = graph.biology
    return {*biology.associations.get(condition.id, ()), *biology.supplied_associations.get(condition.id, ())}


def _approved_drugs(graph: ServedGraph, condition: Condition) -> tuple[ApprovedTreatment, ...]:
    treatments = []
    for drug_id, filings in graph.biology.filed_indications.get(condition.id, {}).items():
        approvals = tuple(indication_record(filed) for filed in filings if filed.approved)
        if approvals:
            treatments.append(ApprovedTreatment(drug=listed_drug(graph, drug_id), indications=approvals))
    return tuple(sorted(treatments, key=lambda treatment: treatment.drug.name))
