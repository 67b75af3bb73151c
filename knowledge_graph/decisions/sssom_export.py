"""Standing decisions on names as an SSSOM 1.0 set of literal mappings."""

from collections.abc import Iterator

import yaml

from adapters.tables import write_tsv
from domain.identifiers import content_id
from domain.resolution import ChoiceKind
from domain.review_queue import Decision, ReviewItem, Topic
from knowledge_graph.service import Service

EXACT = "skos:exactMatch"
BROAD = "skos:broadMatch"
NO_TERM = "sssom:NoTermFound"
ANY_DRUG = "biolink:Drug"
PREDICATES = {
    ChoiceKind.DRUG: EXACT,
    ChoiceKind.CONDITION: EXACT,
    ChoiceKind.COMBINATION: "BFO:0000051",  # has part
    ChoiceKind.CLASS: "skos:narrowMatch",
}
CATEGORIES = {Topic.DRUG_NAME: ANY_DRUG, Topic.CONDITION_NAME: "biolink:Disease"}

_COLUMNS = (
    *("subject_label", "subject_category", "predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("mapping_justification", "author_label", "subject_type", "mapping_date", "other", "comment"),
)
_PREFIXES = {
    "CHEMBL.COMPOUND": "http://identifiers.org/chembl.compound/",
    "EFO": "http://www.ebi.ac.uk/efo/EFO_",
    "biolink": "https://w3id.org/biolink/vocab/",
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "sssom": "https://w3id.org/sssom/",
}
_OBO_PREFIXES = ("BFO", "DOID", "GO", "HP", "MONDO", "NCIT")


def export_sssom(service: Service) -> str:
    """Equal decisions give equal bytes."""
    items = [item for item in service.workspace.review.items() if item.topic in CATEGORIES]
    rows = [row for item in items if item.decision for row in _rows(item, item.decision)]
    table = write_tsv(_COLUMNS, ([row.get(column) for column in _COLUMNS] for row in rows))
    curies = (str(row[column]) for row in rows for column in ("predicate_id", "object_id"))
    prefixes = {"biolink", "semapv", "skos", *(curie.partition(":")[0] for curie in curies)}
    metadata = {
        "curie_map": {prefix: _expansion(prefix) for prefix in sorted(prefixes)},
        "mapping_set_id": f"urn:whel-graph:name-decisions:{content_id(table)}",
        "mapping_set_description": "Reviewers' decisions on names in Whel Graph",
        "license": "https://w3id.org/sssom/license/unspecified",
    }
    return "".join(f"#{line}\n" for line in yaml.safe_dump(metadata, sort_keys=False).splitlines()) + table


def _rows(item: ReviewItem, decision: Decision) -> Iterator[dict[str, str | None]]:
    shared: dict[str, str | None] = {
        "subject_label": " ".join(item.text.split()),
        "subject_type": "rdfs literal",
        "subject_category": CATEGORIES[item.topic],
        "mapping_justification": "semapv:ManualMappingCuration",
        "author_label": decision.reviewer,
        "mapping_date": decision.decided_at[:10],
        "other": f"action={decision.action}|decided_at={decision.decided_at}",
        "comment": " ".join((decision.note or "").split()),
    }
    choice = decision.value
    if not choice:
        yield shared | {"predicate_id": EXACT, "object_id": NO_TERM}
    elif choice["kind"] == ChoiceKind.NOT_A_DRUG:
        yield shared | {"predicate_id": BROAD, "predicate_modifier": "Not", "object_id": ANY_DRUG}
    else:
        for curie, label in zip(choice["ids"], choice["names"], strict=True):
            yield shared | {"predicate_id": PREDICATES[choice["kind"]], "object_id": curie, "object_label": label}


def _expansion(prefix: str) -> str:
    if prefix in _OBO_PREFIXES:
        return f"http://purl.obolibrary.org/obo/{prefix}_"
    return _PREFIXES.get(prefix, f"https://bioregistry.io/{prefix.lower()}:")
