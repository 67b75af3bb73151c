"""What the curation queue shows of a disputed claim, and the decisions that it offers."""

from claim_verdicts.rules.agreement import Doubt, verdict_of
from claim_verdicts.rules.history import standing
from claim_verdicts.storage import ClaimRecord
from claim_verdicts.views import PapersStatus, as_shown
from claim_verdicts.vocabulary import CitedPaper, Entry, EvidenceGrade, Grading, Risk
from domain.review_queue import Action, ReviewItem
from knowledge_graph.decisions.views import Exhibit, ItemLink, ItemView, Offer, OfferField

_ORDINALS = ("first", "second")
_OWN_GRADES = Offer(
    Action.OVERRIDE,
    "Publish these grades",
    effect="Grades that neither grader gave are published without an evidence score.",
    fields=(
        OfferField("Evidence", options=tuple((grade, grade.capitalize()) for grade in EvidenceGrade)),
        OfferField("Risk of acting on it", options=tuple((risk, risk.capitalize()) for risk in Risk)),
    ),
)
_WITHHOLD = Offer(Action.REJECT, "Withhold the verdict", effect="The claim stays listed, with no verdict.")


def dispute_view(item: ReviewItem, record: ClaimRecord, papers_status: PapersStatus) -> ItemView:
    links = (ItemLink("The claim and its history", f"/claims/{record.claim.id}"),)
    disputed = next((entry for entry in reversed(record.history) if entry.review_item == item.id), None)
    exhibits = _exhibits(as_shown(disputed, papers_status)) if disputed else ()
    if disputed is None or standing(record.history).review_item != item.id:
        question = "The claim has been graded again, so these gradings no longer count and need no decision."
        return ItemView(question, offers=(), exhibits=exhibits, links=links, can_undo=False)
    offers = (*_acceptances(disputed), _OWN_GRADES, _WITHHOLD)
    return ItemView(Doubt(item.reason).sentence, offers=offers, exhibits=exhibits, links=links)


def _acceptances(entry: Entry) -> list[Offer]:
    first, second = entry.gradings
    if first.summary == second.summary:
        return [_acceptance(first, "Take the graders' grades")]
    return [
        _acceptance(grading, f"Take the {ordinal} grader's grades")
        for ordinal, grading in zip(_ORDINALS, entry.gradings, strict=True)
    ]


def _acceptance(grading: Grading, label: str) -> Offer:
    effect = f"Publishes “{_verdict_in_words(grading)}” at once: {grading.summary}."
    return Offer(Action.ACCEPT, label, effect=effect, to=(grading.grader,))


def _exhibits(entry: Entry) -> tuple[Exhibit, ...]:
    gradings = [
        Exhibit(
            f"The {ordinal} grader: {grading.model}",
            text=grading.rationale,
            facts=(
                ("Evidence", grading.evidence_grade.capitalize()),
                ("Risk", grading.risk_level.capitalize()),
                ("Verdict", _verdict_in_words(grading)),
            ),
        )
        for ordinal, grading in zip(_ORDINALS, entry.gradings, strict=True)
    ]
    # The graders' reasons refer to the papers by these numbers.
    papers = [_paper_exhibit(number, paper) for number, paper in enumerate(entry.papers, start=1)]
    return (*gradings, *papers)


def _paper_exhibit(number: int, paper: CitedPaper) -> Exhibit:
    reading = [paper.stance or "not read"]
    if paper.design:
        reading.append(paper.design_in_words)
    if paper.sample_size:
        reading.append(f"{paper.sample_size:,} people")
    return Exhibit(
        f"Paper {number}: {', '.join(reading)}",
        quote=paper.quote,
        links=(ItemLink(f"{paper.title} ({paper.year or 'undated'})", paper.url),),
    )


def _verdict_in_words(grading: Grading) -> str:
    return verdict_of(grading.evidence_grade, grading.risk_level).replace("_", " ").capitalize()
