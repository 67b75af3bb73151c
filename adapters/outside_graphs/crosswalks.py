"""Files that say which ids, and which names, stand for the same drug, disease or gene."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum

from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.primekg import bare_id, disease_curies
from domain.errors import InputError, TooLargeError
from domain.outside_graphs import Crosswalk, Link, Precision, curie, name_key, scheme
from domain.rejections import Rejections

MAX_LINKS = 2_000_000

# The first column that a file has is the one that the others are linked to.
_DRUG_COLUMNS = {
    "drugbank_id": "DRUGBANK",
    "chembl_id": "CHEMBL.COMPOUND",
    "chebi_id": "CHEBI",
    "unii": "UNII",
    "mesh_id": "MESH",
    "translator_id": "",
}
_REFERENCE_SCHEMES = ("MESH", "DOID", "OMIM", "EFO")
_VERSION = re.compile(r"^#\s*mapping_set_version:\s*(\S+)", re.MULTILINE)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
# An exact map has next to no id with two partners; one made by matching structures loosely has them by the thousand.
_MOST_SHARED_IN_EXACT = 0.05

# A row's links, or why it has none.
_Reading = list[Link] | str


class CrosswalkKind(StrEnum):
    SSSOM = "sssom"
    MONDO_REFERENCES = "mondo_references"
    PRIMEKG_NAMES = "primekg_names"
    GENE_SYMBOLS = "gene_symbols"
    DRUG_IDS = "drug_ids"


_HEADERS = {
    CrosswalkKind.SSSOM: {"subject_id", "predicate_id", "object_id"},
    CrosswalkKind.MONDO_REFERENCES: {"ontology_id", "ontology", "mondo_id"},
    CrosswalkKind.PRIMEKG_NAMES: {"node_index", "node_id", "node_type", "node_name"},
    CrosswalkKind.GENE_SYMBOLS: {"ncbi_gene_id", "symbol"},
}


def kind_of_crosswalk(file: InputFile) -> CrosswalkKind | None:
    kind = next((kind for kind, header in _HEADERS.items() if header <= file.columns), None)
    return kind or (CrosswalkKind.DRUG_IDS if len(file.columns & _DRUG_COLUMNS.keys()) > 1 else None)


def read_crosswalk(file: InputFile) -> tuple[Crosswalk, list[Link]]:
    kind = kind_of_crosswalk(file) or CrosswalkKind.DRUG_IDS
    links: set[Link] = set()
    rejections = Rejections()
    rows = 0
    for example, reading in _READERS[kind](file):
        rows += 1
        if isinstance(reading, str):
            rejections.add(file.path.name, reading, example)
        else:
            links.update(reading)
        if len(links) > MAX_LINKS:
            raise TooLargeError(f"{file.path} holds more than {MAX_LINKS:,} mappings. Keep those of drugs you need.")
    if not rows:
        raise InputError(f"{file.path} has a header and no mappings. Check the file.")
    summary = Crosswalk(
        file=file.record(rows),
        kind=kind,
        precision=_precision(kind, links),
        version=_version(file),
        links=len(links),
        rejections=rejections.summary(),
    )
    return summary, sorted(links)


def _version(file: InputFile) -> str | None:
    """Mondo's is a long address with the release's date in it."""
    stated = _VERSION.search(file.text)
    date = stated and _DATE.search(stated[1])
    return date[0] if date else stated[1] if stated else None


def _precision(kind: CrosswalkKind, links: set[Link]) -> Precision:
    if kind is CrosswalkKind.DRUG_IDS:
        partners = Counter((key, scheme(other)) for key, other in links)
        if sum(count > 1 for count in partners.values()) > _MOST_SHARED_IN_EXACT * len(partners):
            return Precision.APPROXIMATE
    loose = {CrosswalkKind.MONDO_REFERENCES: Precision.APPROXIMATE, CrosswalkKind.PRIMEKG_NAMES: Precision.NAME}
    return loose.get(kind, Precision.EXACT)


def _link(one: str | None, other: str | None) -> _Reading:
    return [(one, other)] if one and other else "an id is missing or malformed"


def _sssom(file: InputFile) -> Iterator[tuple[str, _Reading]]:
    for _, (subject, predicate, modifier, target) in file.rows(
        ("subject_id", "predicate_id", "predicate_modifier", "object_id")
    ):
        exact = predicate in ("skos:exactMatch", "owl:equivalentClass") and not modifier
        yield f"{subject} {target}", _link(curie(subject), curie(target)) if exact else "not an exact match"


def _mondo_references(file: InputFile) -> Iterator[tuple[str, _Reading]]:
    for _, (local, ontology, mondo) in file.rows(("ontology_id", "ontology", "mondo_id")):
        if ontology.upper() in _REFERENCE_SCHEMES:
            yield mondo, _link(next(iter(disease_curies(bare_id(mondo))), None), curie(f"{ontology}:{local}"))
        else:
            yield ontology, "a scheme that no source uses"


def _primekg_names(file: InputFile) -> Iterator[tuple[str, _Reading]]:
    for _, (node_id, node_type, name) in file.rows(("node_id", "node_type", "node_name")):
        if node_type == "disease" and name:
            yield node_id, [(member, name_key(name)) for member in disease_curies(bare_id(node_id))]
        elif node_type == "drug" and name:
            yield node_id, _link(curie(node_id), name_key(name))
        else:
            yield node_type, "not a named drug or disease"


def _gene_symbols(file: InputFile) -> Iterator[tuple[str, _Reading]]:
    for _, (gene, symbol) in file.rows(("ncbi_gene_id", "symbol")):
        number = bare_id(gene).rpartition(":")[2]
        yield (
            f"{gene} {symbol}",
            _link(f"NCBIGENE:{number}" if number.isdecimal() else None, symbol and f"SYMBOL:{symbol}"),
        )


def _drug_ids(file: InputFile) -> Iterator[tuple[str, _Reading]]:
    prefixes = {column: prefix for column, prefix in _DRUG_COLUMNS.items() if column in file.columns}
    if {"id", "translator_id"} <= file.columns:
        prefixes["id"] = "EC"  # Every Cure's drug list
    for _, cells in file.rows(tuple(prefixes)):
        hub, *others = (_drug_id(cell, prefix) for cell, prefix in zip(cells, prefixes.values(), strict=True))
        links = [(hub, other) for other in others if hub and other and other != hub]
        yield " ".join(cells), links or _link(None, None)


def _drug_id(cell: str, prefix: str) -> str | None:
    found = curie(cell) or (curie(f"{prefix}:{bare_id(cell)}") if prefix not in ("", "DRUGBANK") else None)
    return found if found and prefix in ("", scheme(found)) else None


_READERS: dict[CrosswalkKind, Callable[[InputFile], Iterator[tuple[str, _Reading]]]] = {
    CrosswalkKind.SSSOM: _sssom,
    CrosswalkKind.MONDO_REFERENCES: _mondo_references,
    CrosswalkKind.PRIMEKG_NAMES: _primekg_names,
    CrosswalkKind.GENE_SYMBOLS: _gene_symbols,
    CrosswalkKind.DRUG_IDS: _drug_ids,
}
