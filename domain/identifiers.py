"""Biolink CURIEs, from the spellings that the upstreams and people use."""

import hashlib
import re
import unicodedata

DRUG_PREFIX = "CHEMBL.COMPOUND:"

_CHEMBL = re.compile(r"(?:chembl(?:\.compound)?[:_ ]\s*(?:chembl)?|chembl)([0-9]+)", re.IGNORECASE)
_DRUGBANK = re.compile(r"(?:drugbank[:_ ]\s*)?(DB[0-9]{5})", re.IGNORECASE)
_TERM = re.compile(r"(?:https?://\S+/)?([A-Za-z][A-Za-z0-9]*)[:_]([A-Za-z]{0,2}[0-9][A-Za-z0-9.\-]*)")


def drug_curie(chembl_id: str) -> str:
    return DRUG_PREFIX + chembl_id


def gene_curie(ensembl_id: str) -> str:
    return "ENSEMBL:" + ensembl_id


def pathway_curie(reactome_id: str) -> str:
    return "REACT:" + reactome_id


def signal_curie(signal_id: str) -> str:
    return "WHEL.SIGNAL:" + signal_id


def claim_curie(claim_id: str) -> str:
    return "WHEL.CLAIM:" + claim_id


def document_curie(document_id: str) -> str:
    return "WHEL.DOCUMENT:" + document_id


def local_id(curie: str) -> str:
    return curie.partition(":")[2]


def parse_drug_id(text: str) -> str | None:
    """The CURIE of a ChEMBL or DrugBank id in any usual spelling; None for anything else."""
    if match := _CHEMBL.fullmatch(text.strip()):
        return drug_curie("CHEMBL" + match[1])
    if match := _DRUGBANK.fullmatch(text.strip()):
        return "DRUGBANK:" + match[1].upper()
    return None


def parse_term_id(text: str) -> str | None:
    """The CURIE of an ontology id (`MONDO_0005133`, `mesh:D004715`, an OBO URL); None for anything else."""
    match = _TERM.fullmatch(text.strip())
    return f"{match[1]}:{match[2]}".upper() if match else None


def fold(text: str) -> str:
    """Text without its case, its Unicode form and its spacing: what two spellings of one name share."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def content_id(*parts: str) -> str:
    """A short id that depends on the parts alone."""
    return hashlib.sha256("\x1f".join(parts).encode(errors="replace")).hexdigest()[:16]
