"""Decisions on the names of drugs, conditions and genes."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from domain.errors import InputError, UnavailableError
from domain.identifiers import fold, parse_drug_id, parse_term_id
from domain.resolution import Candidate, ChoiceKind
from domain.review_queue import Action, Flag, ReviewItem, ReviewStatus, Topic
from knowledge_graph.decisions.evidence_handlers import claim_exhibit
from knowledge_graph.decisions.handlers import Ruling, TopicHandler
from knowledge_graph.decisions.name_choices import choose
from knowledge_graph.decisions.spellings import settling_decision, would_also_settle
from knowledge_graph.decisions.views import Exhibit, ItemLink, ItemView, Offer, OfferField
from knowledge_graph.service import Service

_SIGNALS_SHOWN = 6
_SPELLINGS_SHOWN = 20
_REJECT = Offer(Action.REJECT, "Reject", "It stays without an identifier, and leaves the queue.")
_NOT_A_DRUG = Offer(Action.OVERRIDE, "Not a drug", "It is a procedure, a diet or the like.", kind=ChoiceKind.NOT_A_DRUG)
_OTHER_DRUG = Offer(
    Action.OVERRIDE,
    "Override",
    fields=(OfferField("It means (a name or an id; join several with |)", suggest="drug", several=True),),
    kinds=((ChoiceKind.COMBINATION, "Taken together"), (ChoiceKind.CLASS, "Any one of them")),
)
_OTHER_CONDITION = Offer(
    Action.OVERRIDE, "Override", fields=(OfferField("It means (a name or an id)", suggest="condition"),)
)
_OTHER_GENE = Offer(Action.OVERRIDE, "Override", fields=(OfferField("It means (a gene symbol or an Ensembl id)"),))


class NameHandler(TopicHandler):
    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        if ruling.action is Action.ACCEPT:
            return choose(service.resolver(), item.topic, [_candidate(item, ruling.to).id], None)
        return super().decided_value(service, item, ruling)

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        return choose(service.resolver(), item.topic, ruling.to, ruling.kind)

    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        accepting = tuple(map(_accepting, item.candidates))
        if item.topic is Topic.CONDITION_NAME:
            return ItemView(item.detail, offers=(*accepting, _OTHER_CONDITION, _REJECT))
        try:
            exhibits, links = _signals_naming(service, item)
            notice = _spelling_notice(service, item)
        except UnavailableError:  # there is no graph, and so no registry to choose from
            return ItemView(item.detail, offers=(_REJECT,))
        offers = (*accepting, _OTHER_DRUG, _NOT_A_DRUG, _REJECT)
        return ItemView(item.detail, offers=offers, exhibits=exhibits, links=links, notice=notice)


class GeneNameHandler(TopicHandler):
    """Only a build has all the genes, so it is the build that checks a choice."""

    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        if ruling.action is Action.ACCEPT:
            candidate = _candidate(item, ruling.to)
            return {"ids": [candidate.id], "names": [candidate.name]}
        return super().decided_value(service, item, ruling)

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        if len(ruling.to) != 1 or not ruling.to[0].strip():
            raise InputError("An override needs `to`: one gene symbol or Ensembl id.")
        return {"ids": [ruling.to[0].strip()], "names": [None]}

    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        return ItemView(item.detail, offers=(*map(_accepting, item.candidates), _OTHER_GENE, _REJECT))


def _accepting(candidate: Candidate) -> Offer:
    is_drug_in_capitals = candidate.id.startswith("CHEMBL") and candidate.name.replace(" ", "").isalpha()
    name = candidate.name.capitalize() if is_drug_in_capitals else candidate.name
    about = [candidate.id] if candidate.id != candidate.name else []
    if candidate.via:
        about.append(f"also known as {candidate.via}")
    return Offer(Action.ACCEPT, f"Accept {name}", ", ".join(about), to=(candidate.id,))


def _candidate(item: ReviewItem | Flag, targets: Sequence[str]) -> Candidate:
    if not item.candidates:
        raise InputError("There is no candidate to accept. Override it with an id, or reject it.")
    spellings = {form for text in targets for form in (text, fold(text), parse_drug_id(text), parse_term_id(text))}
    named = [
        candidate
        for candidate in item.candidates
        if not targets or candidate.id in spellings or fold(candidate.name) in spellings
    ]
    if len(named) != 1 or len(targets) > 1:
        shown = ", ".join(candidate.id_and_label for candidate in item.candidates)
        raise InputError(f"Say with `to` which one candidate to accept: {shown}. For anything else, override.")
    return named[0]


def _signals_naming(service: Service, item: ReviewItem) -> tuple[tuple[Exhibit, ...], tuple[ItemLink, ...]]:
    """How the sources use the name, which often shows what they meant by it."""
    graph = service.graph()
    signals = [graded for graded in graph.signals if fold(graded.signal.drug) == item.key][:_SIGNALS_SHOWN]
    links = tuple(
        ItemLink(f"Signal: {graded.condition.name}", f"/signals/{quote(graded.signal.id, safe='')}")
        for graded in signals
    )
    exhibits = tuple(
        claim_exhibit(graph, claim, title=f"{graded.condition.name}: what a source says")
        for graded in signals
        for claim in graded.claims[:1]
    )
    return exhibits, links


def _spelling_notice(service: Service, item: ReviewItem) -> str | None:
    if item.status is ReviewStatus.OPEN and item.decision is None:
        settling = settling_decision(service, item)
        if settling:
            return f"The decision on “{settling}” also settles this name, so it leaves the queue at the next rebuild."
    others = would_also_settle(service, item)
    if not others:
        return None
    listed = ", ".join(f"“{name}”" for name in others[:_SPELLINGS_SHOWN])
    if len(others) > _SPELLINGS_SHOWN:
        listed += f" and {len(others) - _SPELLINGS_SHOWN:,} more"
    return f"This decision also settles {listed}." if item.decision else f"Saying what it means also settles {listed}."
