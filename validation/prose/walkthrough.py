"""Have a language model write a signal's walkthrough, and let through only what the guard passes."""

from dataclasses import dataclass, replace

from adapters.encoders.pretrained import require_libraries
from domain.errors import UnavailableError
from domain.references import Bibliography, Reference
from knowledge_graph.language_model import describe_spending, open_model
from knowledge_graph.service import Service
from validation.citations.verification import verify_references
from validation.grounding.checks import Progress
from validation.prose.dossier import GRADE, SUPPORT, WITHHELD, Dossier, notice, open_dossier
from validation.prose.drafting import draft_text, drafting_prompt
from validation.prose.guard import GuardReport
from validation.prose.inputs import Inputs, ProseSource
from validation.prose.tally import record_walkthrough
from validation.prose.verification import guard_text, prose_inputs

_TASK = f"""\
Write a walkthrough of one drug-repurposing signal, in up to five short paragraphs: what the signal is and how it is \
graded; what the studies found; what counts against it or is not known; safety, if a source speaks of it; and what the \
knowledge graph adds.

Source {GRADE} is the grade and source {SUPPORT} the graph's support. Their lines that begin with "Notice:" bind all \
that you write, and are printed above your text, so do not repeat them. Never present safety evidence, adverse-event \
reports or shared biology as evidence of benefit. Call community posts what they are."""


@dataclass(frozen=True, slots=True)
class WalkthroughSource:
    """A `withheld` source failed its citation check, for the reason given, and the model did not see it."""

    id: str
    title: str | None
    identifier: str | None
    text: str
    withheld: str | None


@dataclass(frozen=True, slots=True)
class Walkthrough:
    """`text` is fit to publish, and opens with the `notices`. `guard` tells what was taken out of the draft."""

    signal: str
    text: str
    notices: tuple[str, ...]
    references_blocked: int
    sources: tuple[WalkthroughSource, ...]
    guard: GuardReport
    model: str
    prompt_hash: str


def write_walkthrough(
    service: Service, signal_id: str, *, ground: bool = False, progress: Progress = lambda _: None
) -> Walkthrough:
    dossier = open_dossier(service.graph(), signal_id)
    if ground:
        require_libraries()  # before any money is spent
    sources, inputs = _checked_sources(service, dossier, progress)
    model = open_model(service, retry_failed=True, progress=progress)
    reply = model.ask(drafting_prompt(_TASK, inputs))
    progress(describe_spending(model.spending()))
    if reply.value is None:
        raise UnavailableError(f"The model gave no walkthrough ({reply.failure}). {reply.detail or ''} Try again.")
    signal = dossier.signal.signal.id
    # The notices are put in by code: a model may leave one out.
    notices = dict.fromkeys(dossier.signal.notices, GRADE)
    if any(source.withheld for source in sources):
        notices[WITHHELD] = GRADE
    notices[dossier.support_notice] = SUPPORT
    opening = " ".join(f"{notice(text)} [{source_id}]." for text, source_id in notices.items())
    report = guard_text(service, draft_text(reply.value), dossier.sources, ground, progress)
    record_walkthrough(service, signal, report)
    if not report.text:
        raise UnavailableError(
            f"The guard blocked every sentence of the draft. {report.items[0].violations[0].detail} "
            "Try another WHEL_MODEL or WHEL_MODEL_EFFORT."
        )
    text = f"{opening}\n\n{report.text}"
    return Walkthrough(
        signal=signal,
        text=text,
        notices=tuple(notices),
        references_blocked=report.references_blocked,
        sources=sources,
        guard=report,
        model=reply.model,
        prompt_hash=reply.prompt_hash,
    )


def _checked_sources(
    service: Service, dossier: Dossier, progress: Progress
) -> tuple[tuple[WalkthroughSource, ...], Inputs]:
    """Every source, and what the model may see: the sound sources, and no references but theirs."""
    failures = _failed_citations(service, dossier, progress)
    known = prose_inputs(service, dossier.sources)
    sound = tuple(source for source in dossier.sources if known.admits(source))
    references = dict.fromkeys(found for source in sound if (found := known.reference(source.identifier)))
    shown = tuple(
        _shown(source, None if source in sound else failures.get(source.id, "It is not a verified reference."))
        for source in dossier.sources
    )
    return shown, replace(known, sources=sound, references=tuple(references))


def _failed_citations(service: Service, dossier: Dossier, progress: Progress) -> dict[str, str]:
    """An outage stops the job: written from the papers that happened to be reached, the account could be one-sided."""
    cited = [Reference(s.id, (s.identifier,)) for s in dossier.sources if s.identifier]
    if not cited:
        return {}
    audit = verify_references(service, f"signal {dossier.signal.signal.id}", Bibliography(tuple(cited)), progress)
    known = prose_inputs(service, dossier.sources)
    for reference, item in zip(cited, audit.items, strict=True):
        if item.only_outage and not known.reference(reference.identifiers[0]):
            raise UnavailableError(
                f"{item.identifiers[0]} could not be verified, so nothing was written. {item.summary}"
            )
    return {item.key: item.summary for item in audit.items if item.blocked}


def _shown(source: ProseSource, withheld: str | None) -> WalkthroughSource:
    identifier = str(source.identifier) if source.identifier else None
    return WalkthroughSource(source.id, source.title, identifier, source.text, withheld)
