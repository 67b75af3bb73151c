"""Items whose faults are mended at their source: doubtful evidence, citations, model output and textbook rows."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import quote

from domain.errors import NotFoundError, UnavailableError
from domain.review_queue import NEGATIVE_ONLY_PREFIX, Action, ReviewItem
from domain.signals import Aspect, Claim
from knowledge_graph.decisions.handlers import AcceptOrReject
from knowledge_graph.decisions.views import Exhibit, ItemLink, ItemView, Offer
from knowledge_graph.service import Service

if TYPE_CHECKING:
    from knowledge_graph.served import ServedGraph

_CLAIMS_SHOWN = 8
_QUOTE_LENGTH = 700
# How an identifier stands in a citation item's text, and where its record is.
_REGISTRIES = (
    ("PubMed", re.compile(r"\bPMID:? ?(\d+)", re.IGNORECASE), "https://pubmed.ncbi.nlm.nih.gov/{}/"),
    ("The DOI's page", re.compile(r"\b(10\.\d{4,9}/[^\s,]+)"), "https://doi.org/{}"),
    ("ClinicalTrials.gov", re.compile(r"\b(NCT\d{8})\b"), "https://clinicaltrials.gov/study/{}"),
)


class _EvidenceHandler(AcceptOrReject):
    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        view = super().describe(service, item)
        if item.key.startswith(NEGATIVE_ONLY_PREFIX):
            with suppress(NotFoundError, UnavailableError):  # the live graph no longer has the signal
                return _with_signal(view, service.graph(), item.key.removeprefix(NEGATIVE_ONLY_PREFIX))
        return view


class _CitationHandler(AcceptOrReject):
    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        links = [
            ItemLink(label, address.format(quote(identifier)))
            for label, pattern, address in _REGISTRIES
            for identifier in pattern.findall(item.text)
        ]
        return replace(super().describe(service, item), links=tuple(links))


# Rules alone set grades, so no decision on evidence changes one, and pages offer no rejection.
EVIDENCE = _EvidenceHandler(
    remedy="correct the signals and build again",
    offers=(Offer(Action.ACCEPT, "Mark as read", "It leaves the queue with your note. No grade changes."),),
)
CITATION = _CitationHandler(
    remedy="correct the reference in its file and verify it again",
    offers=(
        Offer(Action.ACCEPT, "Accept as cited", "The reference may be published as it stands."),
        Offer(Action.REJECT, "Reject", "The reference stays blocked."),
    ),
)
# Output that failed its checks is never used, whatever is decided, so pages offer no acceptance.
MODEL_OUTPUT = AcceptOrReject(
    remedy="ask the model again",
    offers=(Offer(Action.REJECT, "Dismiss", "It leaves the queue. The output was not used, and stays unused."),),
)
TEXTBOOK = AcceptOrReject(
    remedy="edit textbook_knowledge.csv and build again",
    offers=(
        Offer(Action.ACCEPT, "Accept", "From the next rebuild, answers no longer call it model-labelled."),
        Offer(Action.REJECT, "Reject", "From the next rebuild, it sets no direction."),
    ),
)


def claim_exhibit(graph: "ServedGraph", claim: Claim, *, title: str) -> Exhibit:
    document = graph.documents.get(claim.document_id)
    links = (ItemLink(document.title or "The source", document.url),) if document and document.url else ()
    facts = (("Outcome", claim.outcome), ("Direction", claim.direction))
    return Exhibit(
        title,
        text=None if claim.text == claim.quote else claim.text,
        quote=claim.quote if len(claim.quote) <= _QUOTE_LENGTH else claim.quote[:_QUOTE_LENGTH] + "…",
        facts=tuple((label, str(value)) for label, value in facts if value),
        links=links,
    )


def _with_signal(view: ItemView, graph: "ServedGraph", signal_id: str) -> ItemView:
    graded = graph.signal(signal_id)
    claims = [claim for claim in graded.claims if claim.aspect is Aspect.EFFICACY]
    exhibits = tuple(
        claim_exhibit(graph, claim, title=f"Efficacy claim {number} of {len(claims)}")
        for number, claim in enumerate(claims[:_CLAIMS_SHOWN], start=1)
    )
    question = (
        "Every efficacy claim of this signal is negative. Does that mean harm, or only that the comparator did better? "
        "Say which in your note, which is shown on the signal's page."
    )
    link = ItemLink("The signal", f"/signals/{quote(graded.signal.id, safe='')}")
    return replace(view, question=question, exhibits=exhibits, links=(link,))
