"""From documents to quote-pinned claims, and through the resolution gate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from adapters.models.interface import LanguageModel, Reply
from adapters.whel.substrate_writer import HeldClaim, stable_id, storable_start
from domain.identifiers import fold, parse_drug_id
from domain.resolution import ResolutionStatus
from domain.review_queue import Flag, Topic
from domain.signals import Arm, Aspect, Claim, Direction, Document, Pipeline
from knowledge_graph.resolution.gate import flag_for
from knowledge_graph.resolution.resolver import Resolver
from scoring.document_facts import arm_of, meta_part, source_name
from scoring.pipeline.ledger import Ledger
from scoring.prompts.extraction import ExtractedClaim, Extraction, extraction_prompt, is_plan, pin, study_facts

TEMPLATE = "template"

_FAULTS = {
    "quote_not_in_document": "The document does not hold this quote",
    "negation_dropped": "The claim reports a benefit, and its quote seems to deny one",
}


@dataclass(frozen=True, slots=True)
class NamedClaim:
    """Before the gate, `condition` is as the document has it; after, it is a slug."""

    claim: Claim
    drug: str
    condition: str
    pipeline: Pipeline


def extract(
    documents: Sequence[Document], model: LanguageModel, ledger: Ledger
) -> tuple[list[Document], list[NamedClaim]]:
    """The documents that were read, with the facts of their studies, and their claims. A record needs no model."""
    read = [document for document in documents if arm_of(document) is Arm.PATHWAY]
    named = [claim for document in read for claim in _of_record(document, ledger)]
    prose = [document for document in documents if arm_of(document) is not Arm.PATHWAY]
    replies = model.ask_all([extraction_prompt(document) for document in prose])
    for document, reply in zip(prose, replies, strict=True):
        if reply.value is None:
            ledger.flag_reply(reply, f"claims:{document.id}", f"Claims of {source_name(document)}", [document.pipeline])
            continue
        if arm_of(document) is Arm.DIRECT:
            document = replace(document, meta={**document.meta, "study": study_facts(reply.value, document)})
        read.append(document)
        named += _of_prose(document, reply.value.claims, reply, ledger)
    return read, named


def gate(named: Iterable[NamedClaim], resolver: Resolver, wanted: Sequence[str], ledger: Ledger) -> list[NamedClaim]:
    """Only a claim whose drug resolves and whose condition is one of the `wanted` slugs goes on to be scored."""
    passed = []
    for candidate in named:
        condition = resolver.condition(candidate.condition)
        drug = resolver.drug(candidate.drug)
        if condition.status is ResolutionStatus.NEEDS_REVIEW:
            ledger.flag(flag_for(condition, Topic.CONDITION_NAME, [candidate.pipeline], ()))
            reason = "condition_needs_review"
            detail = condition.detail
        elif not condition.slug or condition.slug not in wanted:
            reason = "other_condition"
            detail = None
        elif drug.status is ResolutionStatus.NEEDS_REVIEW:
            ledger.flag(flag_for(drug, Topic.DRUG_NAME, [candidate.pipeline], [condition.slug]))
            reason = "drug_needs_review"
            detail = drug.detail
        elif drug.status is ResolutionStatus.NOT_A_DRUG:
            reason = "not_a_drug"
            detail = drug.detail
        else:
            # A record may name its drug by an id, which would make a poor name for a signal.
            name = drug.enrichment.generic_name if drug.enrichment and parse_drug_id(candidate.drug) else None
            passed.append(replace(candidate, drug=name or candidate.drug, condition=condition.slug))
            continue
        ledger.held.append(HeldClaim(candidate.claim, candidate.drug, candidate.condition, reason, detail))
    return passed


def _of_prose(
    document: Document, found: Sequence[ExtractedClaim], reply: Reply[Extraction], ledger: Ledger
) -> Iterator[NamedClaim]:
    seen = set()
    for extracted in found:
        claim, fault = _pinned(extracted, document)
        if claim.id in seen:
            continue
        seen.add(claim.id)
        claim = replace(claim, model=reply.model, prompt_hash=reply.prompt_hash)
        drug = " ".join(extracted.intervention.split())
        condition = " ".join(extracted.condition.split())
        if fault is None:
            yield NamedClaim(claim, drug, condition, document.pipeline)
            continue
        detail = f'{_FAULTS[fault]}: "{claim.quote[:500]}"'
        ledger.held.append(HeldClaim(claim, drug, condition, fault, _FAULTS[fault] + "."))
        text = f"Claim about {drug} in {source_name(document)}"
        ledger.flag(
            Flag(
                topic=Topic.MODEL_OUTPUT,
                key=f"claim:{claim.id}",
                text=text,
                reason=fault,
                detail=detail,
                pipelines=(document.pipeline,),
            )
        )


def _pinned(found: ExtractedClaim, document: Document) -> tuple[Claim, str | None]:
    text = document.text or ""
    if is_plan(document):
        found = found.model_copy(update={"direction": Direction.UNCLEAR})
    pinned = pin(found, text)
    start = storable_start(text, pinned.span.start) if pinned.span else None
    end = pinned.span.end if pinned.span else None
    quote = text[start:end] if pinned.span else found.quote
    about = map(fold, (found.intervention, found.condition, found.outcome, found.aspect, found.direction))
    claim = Claim(
        id=stable_id(document.id, quote, *about),
        document_id=document.id,
        text=pinned.statement,
        quote=quote,
        quote_start=start,
        quote_end=end,
        outcome=found.outcome.strip() or None,
        aspect=found.aspect,
        direction=found.direction,
        verified=pinned.span is not None,
    )
    return claim, pinned.fault


def _of_record(document: Document, ledger: Ledger) -> Iterator[NamedClaim]:
    """The whole record is its one claim. Its disease id outranks its label, so a proxy never passes for a condition."""
    record = meta_part(document, "record")
    text = document.text or ""
    drug = record.get("drug") or record.get("chembl_id")
    condition = record.get("ot_disease_id") or document.meta.get("condition")
    if not (isinstance(drug, str) and isinstance(condition, str)):
        detail = "Its meta must name the condition, and the drug under record.drug or record.chembl_id."
        name = f"Record {source_name(document)}"
        ledger.flag(
            Flag(
                topic=Topic.EVIDENCE,
                key=f"record:{document.id}",
                text=name,
                reason="incomplete",
                detail=detail,
                pipelines=(document.pipeline,),
            )
        )
        return
    is_mechanism = document.pipeline is Pipeline.OPENTARGETS
    claim = Claim(
        id=stable_id(document.id, text),
        document_id=document.id,
        text=text,
        quote=text,
        quote_start=0,
        quote_end=len(text),
        outcome=str(record.get("event") or record.get("side_effect") or "mechanism"),
        aspect=Aspect.OTHER if is_mechanism else Aspect.SAFETY,
        direction=Direction.UNCLEAR if is_mechanism else Direction.NEGATIVE,
        verified=True,
        model=TEMPLATE,
    )
    yield NamedClaim(claim, drug, condition, document.pipeline)
