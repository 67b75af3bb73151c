"""Draft a review's report. A draft is never changed: an edit is a new one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.errors import InputError, NotFoundError
from domain.references import Bibliography, Reference
from knowledge_graph.decisions.deciding import checked_reviewer
from knowledge_graph.language_model import ModelSettings
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.checks.records import Label
from systematic_review.contents.prisma import flow
from systematic_review.extraction.cells import Status
from systematic_review.reports.audiences import STYLES, Audience
from systematic_review.reports.board import MAX_ITEMS, items_for_report
from systematic_review.reports.characteristics import characteristics_table, citations
from systematic_review.reports.document import Blocked, BoardItem, Heading, Report, Section, Source
from systematic_review.reports.exhibits import exhibit_of, findings_table
from systematic_review.reports.prose import Prose, by_model, by_person, by_rule
from systematic_review.reports.runs import Run
from systematic_review.reports.sources import Brief, briefs, report_runs, study_briefs
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import DRAFTS, Synthesis, load_synthesis
from systematic_review.synthesis.runs import require_main_runs
from systematic_review.synthesis.trials import included_trials
from validation.citations.verification import verify_references
from validation.prose.guard import MAX_PROSE_CHARACTERS, GuardReport
from validation.prose.inputs import Inputs, ProseSource
from validation.prose.verification import guard_text, prose_inputs

COLUMNS = ("id", "created_at", "readers", "author", "sentences_blocked", "current")

Progress = Callable[[str], None]


class DraftChoices(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    audience: Audience = Audience.ACADEMIC
    readers: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)] | None = Field(
        None, description="A custom audience, such as 'graduate students in epidemiology'."
    )
    title: Label | None = None
    items: tuple[str, ...] = Field((), max_length=MAX_ITEMS, description="Board items. Default: the whole board.")
    rules_only: bool = Field(False, description="Ask no model, even if there is a key.")
    ground: bool = Field(False, description="Also check each sentence's meaning against its sources.")


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str
    text: str = Field(max_length=MAX_PROSE_CHARACTERS, description="The draft's Markdown, edited.")


@dataclass(frozen=True, slots=True)
class DraftSummary:
    """`current` is false once the data of one of its runs have changed."""

    id: int
    created_at: str
    readers: str
    author: str
    sentences_blocked: int
    current: bool


def write_draft(service: Service, study_id: str, choices: DraftChoices, progress: Progress = lambda _: None) -> Report:
    state = load_synthesis(service, study_id)
    require_main_runs(state)
    if choices.audience is Audience.CUSTOM and not choices.readers:
        raise InputError("A custom audience needs a description of its readers.")
    audience = Audience.CUSTOM if choices.readers else choices.audience
    style, items, trials = STYLES[audience], items_for_report(state, choices.items), included_trials(service, state)
    own = briefs(state, trials, items, style)
    numbered = {f"S{number}": each for number, each in enumerate((*own, *study_briefs(state, trials)), start=1)}
    sources = [ProseSource(key, each.text, each.identifier, each.title) for key, each in numbered.items()]
    runs = report_runs(state, items, style)
    notices = list(_notices(state, runs))
    if choices.rules_only or not ModelSettings.load().anthropic_api_key:
        prose = by_rule(dict(zip(numbered, own, strict=False)), style)
    else:
        notices += _verify(service, state, numbered, progress)
        prose = by_model(service, _admitted(service, sources), style, choices.readers, progress)
    guarded = _guard(service, prose, sources, choices.ground, progress)
    title = state.review.question.title
    report = Report(
        id=0,
        created_at=utc_now(),
        title=choices.title or title[0].upper() + title[1:],
        audience=audience,
        readers=choices.readers or style.label,
        author=prose.author,
        notices=tuple(notices),
        findings=findings_table(state.review.question, state.outcomes, state.main_runs),
        sections=tuple(_section(state, heading, guarded.get(heading), items) for heading in Heading),
        characteristics=characteristics_table([each.about for each in trials]),
        references=tuple(line for each in trials for line in citations(each.about.label, each.records)),
        sources=tuple(Source(s.id, s.title or s.id, s.text, s.identifier) for s in sources),
        blocked=_blocked(guarded),
        items=tuple(item.id for item in items),
        runs=tuple(run.id for run in runs),
        prompt_hash=prose.prompt_hash,
    )
    return _stored(service, study_id, report)


def edit_draft(service: Service, study_id: str, draft_id: int | None, edit: Edit) -> Report:
    """A person's text is not cut behind their back: if the guard blocks a sentence, nothing is stored."""
    base, prose = load_draft(service, study_id, draft_id), by_person(edit.text, checked_reviewer(edit.reviewer))
    sources = [ProseSource(each.id, each.text, each.identifier, each.title) for each in base.sources]
    guarded = _guard(service, prose, sources, False, lambda _: None)
    if blocked := _blocked(guarded):
        lines = (f"{each.sentence[:120]!r}: {' '.join(each.reasons)}" for each in blocked[:10])
        raise InputError(
            "\n  ".join(("The prose guard blocks these, so nothing was stored. Pin a note for a new fact.", *lines))
        )
    sections = tuple(replace(each, paragraphs=_paragraphs(guarded.get(each.heading))) for each in base.sections)
    edited = replace(base, created_at=utc_now(), author=prose.author, sections=sections, blocked=(), prompt_hash=None)
    return _stored(service, study_id, edited)


def load_draft(service: Service, study_id: str, draft_id: int | None) -> Report:
    """The latest, without an id."""
    with studies_of(service).open(study_id) as study:
        if report := study.get(DRAFTS, str(len(study.all(DRAFTS)) if draft_id is None else draft_id)):
            return report
        which = "yet" if draft_id is None else draft_id
        raise NotFoundError(f"The review has no draft {which}. `whel study draft {study.id}` writes one.")


def list_drafts(service: Service, state: Synthesis) -> list[DraftSummary]:
    """The latest first."""
    with studies_of(service).open(state.review.id) as study:
        reports = reversed(study.all(DRAFTS).values())
    return [
        DraftSummary(r.id, r.created_at, r.readers, r.author, len(r.blocked), is_current(state, r)) for r in reports
    ]


def is_current(state: Synthesis, report: Report) -> bool:
    return all(state.is_current(state.runs[run_id]) for run_id in report.runs)


def _stored(service: Service, study_id: str, report: Report) -> Report:
    with studies_of(service).open(study_id, write=True) as study:
        report = replace(report, id=len(study.all(DRAFTS)) + 1)
        study.put(DRAFTS, report, str(report.id))
    return report


def _notices(state: Synthesis, runs: Sequence[Run]) -> Iterator[str]:
    counts = flow(state.review)
    if waiting := counts.unscreened + counts.unsure:
        yield f"Screening is not finished. Records without a decision: {waiting:,}."
    if doubtful := state.matrix.statuses[Status.NEEDS_REVIEW]:
        yield f"Results that await review and are not in the findings: {doubtful:,}."
    if unchecked := state.matrix.statuses[Status.EXTRACTED]:
        yield f"Results that were extracted automatically and that no person has checked: {unchecked:,}."
    yield from dict.fromkeys(note for run in runs for note in run.notes)


def _verify(service: Service, state: Synthesis, numbered: Mapping[str, Brief], progress: Progress) -> list[str]:
    """A notice for each study whose reference fails. Its numbers stay in the pooled results, which code reports."""
    if not (cited := [Reference(key, (each.identifier,)) for key, each in numbered.items() if each.identifier]):
        return []
    audit = verify_references(service, f"review {state.review.id}", Bibliography(tuple(cited)), progress)
    return [
        f"{numbered[item.key].title} is not cited in the text. {item.summary}" for item in audit.items if item.blocked
    ]


def _admitted(service: Service, sources: Sequence[ProseSource]) -> Inputs:
    known = prose_inputs(service, sources)
    sound = tuple(source for source in sources if known.admits(source))
    return Inputs(sound, tuple(dict.fromkeys(found for each in sound if (found := known.reference(each.identifier)))))


def _guard(
    service: Service, prose: Prose, sources: Sequence[ProseSource], ground: bool, progress: Progress
) -> dict[Heading, GuardReport]:
    written = {heading: text for heading, text in prose.sections.items() if re.search(r"[^\W_]", text)}
    return {heading: guard_text(service, text, sources, ground, progress) for heading, text in written.items()}


def _blocked(guarded: Mapping[Heading, GuardReport]) -> tuple[Blocked, ...]:
    items = (item for report in guarded.values() for item in report.items if item.blocked)
    return tuple(Blocked(item.sentence, tuple(each.detail for each in item.violations)) for item in items)


def _paragraphs(report: GuardReport | None) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in re.split(r"\n\s*\n", report.text if report else "") if each.strip())


def _section(state: Synthesis, heading: Heading, report: GuardReport | None, items: Sequence[BoardItem]) -> Section:
    exhibits = (exhibit_of(item, state.review, state.runs) for item in items if item.section is heading)
    return Section(heading, _paragraphs(report), tuple(filter(None, exhibits)))
