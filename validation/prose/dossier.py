"""What a signal's walkthrough may draw on. Models' summaries stay out, so no invention can vouch for another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from domain.cited_ids import PAPER_SCHEMES, Identifier, Scheme, parse_identifier
from domain.effect_direction import CAUTIONS, DirectionCall, EffectDirection
from domain.grades import GradedSignal
from domain.signals import Document, Pipeline
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.wording import CALLS
from validation.prose.inputs import ProseSource

GRADE = "S1"
SUPPORT = "S2"
SHARED_BIOLOGY = "graph support means shared biology"
WITHHELD = "some evidence failed its citation check and is left out"

# What the model is told where no direction is known. Replies are cached by their prompt, so keep these words.
_NO_DIRECTION = f"{SHARED_BIOLOGY}; whether the drug helps or harms is not assessed"
_WHOLE_TEXT_CHARACTERS = 8_000
_SCHEMES = {Pipeline.PUBMED: Scheme.PMID, Pipeline.CLINICALTRIALS: Scheme.NCT}
_KINDS = {
    Pipeline.PUBMED: "A published paper.",
    Pipeline.CLINICALTRIALS: "A trial registry record.",
    Pipeline.AEMS: "Spontaneous adverse-event reports, which do not show causation.",
    Pipeline.SIDER: "Side effects listed on the drug's label.",
    Pipeline.OPENTARGETS: "An Open Targets record.",
    Pipeline.REDDIT: "A post in a patient community, not a study.",
}


@dataclass(frozen=True, slots=True)
class Dossier:
    """The grade, the graph's support, and then a source for each document, in the same order on every call."""

    signal: GradedSignal
    sources: tuple[ProseSource, ...]
    direction: EffectDirection

    @property
    def support_notice(self) -> str:
        return _support_notice(self.direction)

    @property
    def required_of_support(self) -> tuple[str, ...]:
        """What any prose that tells of the graph's support must also say."""
        call = self.direction.call
        return (SHARED_BIOLOGY, CALLS[call]) if call in CAUTIONS else (SHARED_BIOLOGY,)


def open_dossier(graph: ServedGraph, signal_id: str) -> Dossier:
    graded = graph.signal(signal_id)
    quotes: defaultdict[str, list[str]] = defaultdict(list)
    for claim in graded.claims:
        if claim.verified is not False and claim.document_id in graph.documents:
            quotes[claim.document_id].append(claim.quote)
    documents = [graph.documents[document_id] for document_id in sorted(quotes)]
    support = graph.support_of(graded)
    direction = support.direction
    caveat = _NO_DIRECTION if direction.call is DirectionCall.UNKNOWN else _support_notice(direction)
    sources = [
        ProseSource(GRADE, "\n\n".join(_grade(graded)), title="Whel's grade"),
        ProseSource(SUPPORT, f"{support.summary}\n\n{notice(caveat)}.", title="Graph support"),
        *(_source(f"S{number}", document, quotes[document.id]) for number, document in enumerate(documents, start=3)),
    ]
    return Dossier(signal=graded, sources=tuple(sources), direction=direction)


def notice(text: str) -> str:
    return f"Notice: {text}"


def _support_notice(direction: EffectDirection) -> str:
    text = f"{SHARED_BIOLOGY}, not benefit; by its mechanism, the drug {CALLS[direction.call]}"
    if any(reason.model_labelled for reason in direction.reasons):
        text += ", on evidence that includes a model-labelled statement"
    return text


def _grade(graded: GradedSignal) -> Iterator[str]:
    headline = graded.headline
    subject = f"The signal for {graded.signal.drug} in {graded.condition.name}"
    score = "" if headline.score is None else f", with a score of {headline.score:g} out of 10"
    yield f"{subject} is graded {headline.tier.title()}{score}." if headline.tier else f"{subject} is not graded."
    yield from (f"{notice(text)}." for text in graded.notices)
    if headline.cap:
        yield f"The tier is capped for this reason: {headline.cap.reason}"
    for scored in graded.readings:
        reading = scored.reading
        yield f"The {reading.arm} arm scores {scored.score:g} on {reading.aspect}, which is {scored.tier.title()}."
    if graded.contradictions:
        yield "Some of the evidence for this signal is contradictory."


def _source(source_id: str, document: Document, quotes: list[str]) -> ProseSource:
    """A short document goes in whole, so that its quotes keep their context."""
    whole = document.text and len(document.text) <= _WHOLE_TEXT_CHARACTERS
    parts = (_KINDS.get(document.pipeline), document.title, *([document.text] if whole else quotes))
    text = "\n\n".join(dict.fromkeys(filter(None, parts)))
    return ProseSource(source_id, text, _identifier(document), document.title or document.external_id)


def _identifier(document: Document) -> Identifier | None:
    """Only a paper or a trial is a reference."""
    named = parse_identifier(document.external_id or "", _SCHEMES.get(document.pipeline))
    found = named or parse_identifier(document.url or "")
    return found if found and found.scheme in (*PAPER_SCHEMES, Scheme.NCT) else None
