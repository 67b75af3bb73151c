"""The quote checker, run over the claims of a substrate."""

from dataclasses import dataclass
from pathlib import Path

from adapters.whel.substrate import read_substrate_evidence
from domain.errors import InputError
from scoring.document_facts import source_name
from scoring.quotes import find_quote


@dataclass(frozen=True, slots=True)
class RejectedQuote:
    claim_id: str
    document: str
    quote: str
    reason: str


@dataclass(frozen=True, slots=True)
class QuoteCheck:
    """`against_labels` has the claims whose own `provenance_verified` says the opposite of the checker."""

    claims: int
    accepted: int
    verbatim: int
    white_space_differs: int
    rejected: tuple[RejectedQuote, ...]
    against_labels: tuple[str, ...]


def check_quotes(folder: Path) -> QuoteCheck:
    evidence = read_substrate_evidence(folder)
    if not evidence.claims:
        raise InputError(f"{folder} has no claims. Give a substrate folder with claims.csv and documents.csv.")
    documents = {document.id: document for document in evidence.documents}
    verbatim = 0
    rejected = []
    against_labels = []
    for claim in evidence.claims:
        document = documents.get(claim.document_id)
        text = (document and document.text) or ""
        span = find_quote(claim.quote, text)
        if span:
            if claim.quote in text:
                verbatim += 1
        else:
            reason = "The document does not hold it." if text else "The substrate has no text for the document."
            name = source_name(document) if document else claim.document_id
            rejected.append(RejectedQuote(claim.id, name, claim.quote, reason))
        if claim.verified is not None and claim.verified != (span is not None):
            against_labels.append(claim.id)
    accepted = len(evidence.claims) - len(rejected)
    return QuoteCheck(
        claims=len(evidence.claims),
        accepted=accepted,
        verbatim=verbatim,
        white_space_differs=accepted - verbatim,
        rejected=tuple(rejected),
        against_labels=tuple(against_labels),
    )
