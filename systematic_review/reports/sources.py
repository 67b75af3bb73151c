"""The numbered sources that a review's prose may draw on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.cited_ids import Identifier, parse_identifier
from domain.sentences import split_sentences
from systematic_review.contents.prisma import flow
from systematic_review.contents.records import Record
from systematic_review.reports import facts
from systematic_review.reports.audiences import Register, Style
from systematic_review.reports.document import BoardItem, Heading
from systematic_review.reports.facts import Fact
from systematic_review.reports.runs import Run
from systematic_review.storage.synthesis import Synthesis
from systematic_review.synthesis.trials import IncludedTrial

_MOST_TRIALS_DESCRIBED = 200


@dataclass(frozen=True, slots=True)
class Brief:
    """One with an `identifier` is a study's, which prose may cite once its registry has confirmed it."""

    title: str
    facts: tuple[Fact, ...]
    identifier: Identifier | None = None

    @property
    def text(self) -> str:
        return "\n".join(dict.fromkeys(fact.text for fact in self.facts))


def briefs(state: Synthesis, trials: Sequence[IncludedTrial], items: Sequence[BoardItem], style: Style) -> list[Brief]:
    """What a draft by rule is written from."""
    review = state.review
    searched = list(dict.fromkeys(search.source for search in review.searches if search.record_ids))
    asked = facts.question_facts(review.question, [outcome.name for outcome in state.outcomes], searched)
    found = [
        Brief("The review's question and method", (*asked, *facts.screening_facts(review.screening))),
        Brief("The flow of records", tuple(facts.flow_facts(flow(review)))),
        Brief("The included studies", tuple(facts.population_facts([trial.about for trial in trials]))),
    ]
    for run in report_runs(state, items, style):
        is_main = state.is_main_result(run)
        rating = state.current_rating(run) if is_main else None
        said = facts.run_facts(run, review.question, is_main=is_main, rating=rating)
        found.append(Brief(f"Run {run.id}: {run.outcome.name}", tuple(said)))
    for item in items:
        if item.text:
            sentences = (Fact(item.section, Register.ANY, sentence.text) for sentence in split_sentences(item.text))
            found.append(Brief(f"Pinned note: {item.label}", tuple(sentences)))
    limits = tuple(_limits(state, style))
    return [*found, Brief("The limits of the review", limits)] if limits else found


def study_briefs(state: Synthesis, trials: Sequence[IncludedTrial]) -> list[Brief]:
    """Each study's own results, for prose that a model or a person writes."""
    return [_study(state, trial) for trial in trials] if len(trials) <= _MOST_TRIALS_DESCRIBED else []


def report_runs(state: Synthesis, items: Sequence[BoardItem], style: Style) -> list[Run]:
    """Every outcome's main run, pinned or not, and then the further analyses that are pinned."""
    main = sorted(state.main_runs_in_order, key=lambda run: run.outcome.safety != style.safety_first)
    pinned = [state.runs[run_id] for run_id in dict.fromkeys(item.run for item in items if item.run)]
    return [*main, *(run for run in pinned if not state.is_main_result(run))]


def _limits(state: Synthesis, style: Style) -> Iterator[Fact]:
    unpooled = (outcome.name for outcome in state.outcomes if outcome.name not in state.main_runs)
    texts = [f"No result could be pooled for {name}." for name in unpooled]
    if not any(run.outcome.safety for run in state.main_runs.values()):
        texts.append("The review has no result on harms, so it says nothing about safety.")
    yield from (Fact(Heading.DISCUSSION, Register.ANY, text) for text in (*texts, style.caveat) if text)


def _study(state: Synthesis, trial: IncludedTrial) -> Brief:
    about = trial.about
    size = f", with {about.participants:,} participants" if about.participants else ""
    texts = [f"{about.label}: {about.design_name}{size}.", f"Sex reporting: {about.sex}."]
    for run in state.main_runs.values():
        for study in run.result.studies:
            if run.trials[study.record] == about.trial:
                effect = run.effect(study.estimate, study.ci_low, study.ci_high)
                texts.append(f"{run.outcome.name}: {run.result.measure.label.lower()} {effect}.")
    record = state.review.data_sources(state.review.trial_of[about.trial])[0]
    return Brief(about.label, tuple(Fact(Heading.RESULTS, Register.ANY, text) for text in texts), _identifier(record))


def _identifier(record: Record) -> Identifier | None:
    paper = record.publication
    if paper is None:
        return parse_identifier(record.id)
    return parse_identifier(f"PMID:{paper.pmid}" if paper.pmid else f"doi:{paper.doi or ''}")
