"""A condition's shortlist, filtered and paged. Every interface calls `find_shortlist`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.conditions import Condition
from domain.errors import InputError, NotFoundError
from domain.paging import DEFAULT_LIMIT
from domain.resolution import EntityKind
from domain.wording import listed
from knowledge_graph.hypotheses.index import HypothesisIndex, hypothesis_index
from knowledge_graph.hypotheses.named_filters import NO_SUCH_GENE, genes_named, why_never_listed
from knowledge_graph.hypotheses.ranking.facts import UNKNOWN_ACTION
from knowledge_graph.hypotheses.ranking.lines import WEIGHTS
from knowledge_graph.hypotheses.results import CAVEAT, LABEL
from knowledge_graph.hypotheses.shortlist.entries import EntryWriter
from knowledge_graph.hypotheses.shortlist.filters import ALL, LEFT_OUT_WORDS, ShortlistFilter
from knowledge_graph.hypotheses.shortlist.results import LeftOutReason, Shortlist
from knowledge_graph.hypotheses.shortlist.selection import RankedMechanism, Selection
from knowledge_graph.served import ServedGraph

DEFAULT_CHAINS = 5
_MAX_DRUGS_EXPLAINED = 8


def find_shortlist(
    graph: ServedGraph,
    condition: str,
    wanted: ShortlistFilter | None = None,
    *,
    limit: int | None = DEFAULT_LIMIT,
    offset: int = 0,
    max_chains: int | None = DEFAULT_CHAINS,
) -> Shortlist:
    """The best mechanism first. A `limit` or `max_chains` of None gives all."""
    if max_chains is not None and max_chains < 0:
        raise InputError(f"max_chains is {max_chains}. Give 0 or more.")
    wanted = wanted or ShortlistFilter()
    index = hypothesis_index(graph)
    selection = Selection(index, graph.conditions.find(condition), wanted.applied())
    rows, notes = _matching(graph, selection, wanted)
    return shortlist_of(
        index,
        selection,
        rows,
        notes=notes,
        limit=limit,
        offset=offset,
        max_chains=max_chains,
        snapshot=graph.snapshot.id,
    )


def mechanism_brief(
    graph: ServedGraph, condition: str, mechanism_id: str, wanted: ShortlistFilter | None = None
) -> Shortlist:
    """A shortlist of one mechanism, with every chain. If the filters leave none of its drugs, they are lifted."""
    index = hypothesis_index(graph)
    asked = graph.conditions.find(condition)
    key = next((key for key in index.mechanisms.drugs_with if index.mechanisms.id_of(key) == mechanism_id), None)
    selection = Selection(index, asked, (wanted or ShortlistFilter()).applied())
    notes = []
    if key and key in selection.mechanisms_left_out:
        why = LEFT_OUT_WORDS[selection.mechanisms_left_out[key]]
        notes.append(f"This mechanism is not on the shortlist, which leaves out a drug that {why}.")
        selection = Selection(index, asked, ShortlistFilter(include=ALL).applied())
    rows = [row for row in selection.rows if row.key == key]
    if not rows:
        raise NotFoundError(
            f"No evidence links a mechanism {mechanism_id[:100]!r} to {asked.name}. Take an id from its shortlist."
        )
    return shortlist_of(index, selection, rows, notes=notes, max_chains=None, snapshot=graph.snapshot.id)


def shortlist_of(
    index: HypothesisIndex,
    selection: Selection,
    rows: Sequence[RankedMechanism],
    *,
    snapshot: str,
    notes: Sequence[str] = (),
    limit: int | None = None,
    offset: int = 0,
    max_chains: int | None = DEFAULT_CHAINS,
) -> Shortlist:
    limit = len(rows) if limit is None else limit
    writer = EntryWriter(index, selection)
    counts = Counter(selection.drugs_left_out.values())
    return Shortlist(
        items=[writer.entry(row, max_chains) for row in rows[offset : offset + limit]],
        total=len(rows),
        limit=limit,
        offset=offset,
        condition=selection.condition.slug,
        label=LABEL,
        caveat=CAVEAT,
        left_out={reason: counts[reason] for reason in LeftOutReason if counts[reason]},
        notes=tuple(notes),
        gaps=tuple(_gaps(index, selection.condition)),
        no_warning_note=index.biology.no_warning_note,
        related_conditions=tuple(writer.chains.relatives.values()),
        weights=dict(WEIGHTS),
        snapshot=snapshot,
    )


def _matching(
    graph: ServedGraph, selection: Selection, wanted: ShortlistFilter
) -> tuple[list[RankedMechanism], list[str]]:
    """The rows with the gene and the drug that were asked for, and notes on what gave nothing."""
    index = hypothesis_index(graph)
    name = selection.condition.name
    rows = selection.rows
    notes = []
    if not rows and selection.drugs_left_out:
        notes.append("The filters leave out every drug that has any evidence. Lift one to see them.")
    elif not rows:
        notes.append(f"No line of evidence links any mechanism to {name}. That is a gap in the data.")

    gene = (wanted.gene or "").strip()
    if gene:
        gene_ids = genes_named(graph.biology, gene)
        rows = [row for row in rows if gene_ids.intersection(row.key.genes)]
        if not rows:
            notes.append(_why_no_gene(selection, gene, gene_ids))

    drug_name = (wanted.drug or "").strip()
    if drug_name:
        drug = graph.resolver.drug(drug_name)
        narrowed = [replace(row, drug_ids=tuple(sorted(set(drug.ids) & set(row.drug_ids)))) for row in rows]
        rows = [row for row in narrowed if row.drug_ids]
        left_out = [drug_id for drug_id in drug.ids if drug_id in selection.drugs_left_out]
        for drug_id in left_out[:_MAX_DRUGS_EXPLAINED]:
            why = LEFT_OUT_WORDS[selection.drugs_left_out[drug_id]]
            notes.append(f"{index.drug_name(drug_id).capitalize()} is left out, because it {why}.")
        if not rows and not left_out:
            on_gene = f" on {gene[:100]}" if gene else ""
            unlinked = f"No line of evidence links a mechanism of {drug_name[:100]!r}{on_gene} to {name}."
            notes.append(why_never_listed(graph.biology, drug) or unlinked)
    return rows, notes


def _why_no_gene(selection: Selection, gene: str, gene_ids: set[str]) -> str:
    if not gene_ids:
        return NO_SUCH_GENE
    reasons = {reason for key, reason in selection.mechanisms_left_out.items() if gene_ids.intersection(key.genes)}
    if not reasons:
        return f"No line of evidence links a drug on {gene[:100]} to {selection.condition.name}."
    words = [LEFT_OUT_WORDS[reason] for reason in LeftOutReason if reason in reasons]
    return f"Every drug on {gene[:100]} is left out, mostly because it {', or '.join(words)}."


def _gaps(index: HypothesisIndex, condition: Condition) -> Iterator[str]:
    biology = index.biology
    benefits = index.records.best_benefits(condition.slug)
    if not benefits:
        yield f"The sources hold no approval or positive signal in {condition.name}, so no mechanism is known to work."
    without_target = sorted(
        index.drug_name(drug_id).lower()
        for drug_id, record in benefits.items()
        if record.named_kind is EntityKind.DRUG
        and all(key.action == UNKNOWN_ACTION for key in index.mechanisms.of_drug.get(drug_id, ()))
    )
    if without_target:
        names = listed(without_target)
        yield f"These have an approval or a signal here but no known mechanism, so they add to no row: {names}."
    if not index.gene_links[condition.slug]:
        yield f"Drug trials aside, no gene is associated with {condition.name}, so biology adds nothing to a score."
    if not biology.all_indications.stages:
        yield (
            "This graph holds no approvals in other diseases. Only the listed conditions lend evidence, and cancer "
            "drugs are told by their ATC codes alone. Building the graph again adds them."
        )
    if not len(biology.interactions):
        yield "This graph holds no protein interactions."
    if not biology.supplied_directions.get(condition.id) and not biology.genetic_directions.get(condition.id):
        yield (
            f"No genetic finding or supplied statement gives a direction for {condition.name}, so a listed drug may "
            "act against the direction that helps."
        )
    if not biology.warning_sources:
        yield biology.no_warning_note
