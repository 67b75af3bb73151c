"""Open Targets and openFDA records, as documents made by fixed templates."""

from collections.abc import Callable, Sequence

from adapters.contract import UNKNOWN_RELEASE
from adapters.literature.clients import LiteratureClients
from adapters.literature.openfda import MOST_TERMS, ReactionCounts, ReportTotal
from adapters.whel.substrate_writer import stable_id
from domain.conditions import Condition
from domain.drugs import Drug, Mechanism
from domain.errors import InputError
from domain.identifiers import local_id
from domain.resolution import EntityKind
from domain.signals import Document, Pipeline
from knowledge_graph.served import ServedGraph
from scoring.pipeline.documents import Gathered, Skipped

_GENES_SHOWN = 5


def add_open_targets(
    gathered: Gathered, names: Sequence[str], conditions: Sequence[Condition], graph: ServedGraph
) -> None:
    """One record for each indication that the served graph holds. A proxy's indications are not the condition's."""
    for drug in _drugs(names, graph):
        records = [_indication(drug, condition, graph) for condition in conditions]
        found = [record for record in records if record]
        gathered.add(found)
        if not found:
            slugs = ", ".join(condition.slug for condition in conditions)
            gathered.skipped.append(Skipped(drug.name, f"The graph has no indication of it for {slugs}."))


def add_openfda(
    gathered: Gathered,
    names: Sequence[str],
    conditions: Sequence[Condition],
    graph: ServedGraph,
    progress: Callable[[str], None],
) -> None:
    """One record for each of a condition's `symptoms` that female patients reported with the drug."""
    drugs = _drugs(names, graph)
    if not drugs:
        return
    progress(f"Counting reports of {len(drugs):,} drugs in openFDA")
    with LiteratureClients(progress) as clients:
        for drug in drugs:
            total = clients.openfda.total(drug.name)
            reactions = clients.openfda.reactions(drug.name, limit=MOST_TERMS)
            found = [
                _reports(drug, condition, symptom.upper(), reactions, total)
                for condition in conditions
                for symptom in condition.symptoms
                if symptom.upper() in reactions.counts
            ]
            gathered.add(found)
            if not found:
                reason = f"None of the listed symptoms is among its {MOST_TERMS:,} commonest reactions in openFDA."
                gathered.skipped.append(Skipped(drug.name, reason))


def _drugs(names: Sequence[str], graph: ServedGraph) -> list[Drug]:
    drugs = {}
    for name in names:
        resolution = graph.resolver.drug(name)
        if resolution.kind is not EntityKind.DRUG or not resolution.ids:
            raise InputError(
                f"{name[:100]!r} does not resolve to one drug, so it has no records. "
                "Give a drug's generic name or its ChEMBL id; `whel resolve` shows what a name means."
            )
        drugs[resolution.ids[0]] = graph.drugs[resolution.ids[0]]
    return list(drugs.values())


def _indication(drug: Drug, condition: Condition, graph: ServedGraph) -> Document | None:
    indication = graph.biology.indications.get(condition.id, {}).get(drug.id)
    if indication is None:
        return None
    stated = indication.provenance
    chembl_id = local_id(drug.id)
    releases = zip(stated.source.split("; "), stated.version.split("; "), strict=False)
    sources = " and ".join(name if release == UNKNOWN_RELEASE else f"{name} {release}" for name, release in releases)
    mechanisms = "; ".join(dict.fromkeys(map(_mechanism, drug.mechanisms))) or "none is recorded"
    standing = "approved for" if indication.approved else f"studied (stage: {indication.stage.replace('_', ' ')}) for"
    text = (
        f"In {sources}, {drug.name} is listed as {standing} {condition.name}. "
        f"Mechanism of action: {mechanisms}. The record gives no result of any trial."
    )
    record = {"drug": drug.name, "chembl_id": chembl_id, "stage": indication.stage, "source_version": stated.version}
    return Document(
        id=stable_id(Pipeline.OPENTARGETS, drug.id, condition.slug),
        pipeline=Pipeline.OPENTARGETS,
        external_id=chembl_id,
        title=f"Indication of {drug.name} for {condition.name}",
        url=f"https://platform.opentargets.org/drug/{chembl_id}",
        text=text,
        meta={"record": record, "condition": condition.slug},
    )


def _mechanism(mechanism: Mechanism) -> str:
    genes = ", ".join(mechanism.genes) if len(mechanism.genes) <= _GENES_SHOWN else f"{len(mechanism.genes)} genes"
    return (mechanism.description or mechanism.target_name or "unnamed action") + (f" ({genes})" if genes else "")


def _reports(drug: Drug, condition: Condition, event: str, reactions: ReactionCounts, total: ReportTotal) -> Document:
    count = reactions.counts[event]
    text = (
        f"openFDA (data of {reactions.last_updated or 'an unstated date'}) holds {total.count} adverse-event reports "
        f"about female patients who took {drug.name}, and {count} of them name {event.lower()}, a symptom of "
        f"{condition.name}. A count of reports does not show that the drug caused the event: the condition itself may "
        "have. It is no evidence of benefit."
    )
    record = {
        "drug": drug.name,
        "event": event,
        "report_count": count,
        "total_female_reports": total.count,
        "source_version": reactions.last_updated,
    }
    return Document(
        id=stable_id(Pipeline.AEMS, drug.id, event, condition.slug),
        pipeline=Pipeline.AEMS,
        external_id=f"aems:{drug.name}:{event}".lower(),
        title=f"Reports of {event.lower()} with {drug.name}",
        url="https://open.fda.gov/apis/drug/event/",
        text=text,
        meta={"record": record, "condition": condition.slug},
    )
