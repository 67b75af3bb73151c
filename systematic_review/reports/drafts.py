"""Draft a review's report. A draft is never changed: an edit is a new one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.errors import InputError, NotFoundError, UnavailableError
from domain.references import Bibliography, Reference
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.checks.records import Label
from systematic_review.reports.audiences import STYLES, Audience
from systematic_review.reports.board import MAX_ITEMS, items_for_report
from systematic_review.reports.characteristics import characteristics_table, citations
from systematic_review.reports.currency import basis_of, changes_since
from systematic_review.reports.document import Blocked, BoardItem, Heading, Report, Section, Source
from systematic_review.reports.exhibits import exhibit_of, findings_table
from systematic_review.reports.notices import notices_at_reading, notices_at_writing
from systematic_review.reports.prose import Prose, by_model, by_person, by_rule
from systematic_review.reports.sources import Brief, briefs, report_runs, study_briefs
from systematic_review.reports.summary_of_findings import summary_of_findings
from systematic_review.requests import Progress, Signed, unreported
from systematic_review.screening.by_model import has_model
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import DRAFTS, Synthesis, load_synthesis
from systematic_review.synthesis.runs import require_main_runs
from systematic_review.synthesis.trials import included_trials
from validation.citations.verification import verify_references
from validation.prose.guard import MAX_PROSE_CHARACTERS, GuardReport
from validation.prose.inputs import Inputs, ProseSource
from validation.prose.verification import guard_text, prose_inputs

COLUMNS = ("id", "created_at", "readers", "author", "sentences_blocked", "current", "changed")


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


class Edit(Signed):
    text: str = Field(max_length=MAX_PROSE_CHARACTERS, description="The draft's Markdown, edited.")


@dataclass(frozen=True, slots=True)
class DraftSummary:
    """`current` is false once anything that the draft rests on has `changed`."""

    id: int
    created_at: str
    readers: str
    author: str
    sentences_blocked: int
    current: bool
    changed: tuple[str, ...] = ()


def check_draftable(state: Synthesis, choices: DraftChoices) -> None:
    require_main_runs(state)
    if choices.audience is Audience.CUSTOM and not choices.readers:
        raise InputError("A custom audience needs a description of its readers.")


def write_draft(service: Service, study_id: str, choices: DraftChoices, progress: Progress = unreported) -> Report:
    state = load_synthesis(service, study_id)
    check_draftable(state, choices)
    audience = Audience.CUSTOM if choices.readers else choices.audience
    style = STYLES[audience]
    items, stale_pins = items_for_report(state, choices.items)
    trials = included_trials(service, state)
    runs = report_runs(state, items, style)
    notices = list(notices_at_writing(state, runs, stale_pins))

    review_briefs = briefs(state, trials, items, style)
    all_briefs = (*review_briefs, *study_briefs(state, trials))
    numbered = {f"S{number}": brief for number, brief in enumerate(all_briefs, start=1)}
    sources = [ProseSource(key, brief.text, brief.identifier, brief.title) for key, brief in numbered.items()]
    if choices.rules_only or not has_model():
        prose = by_rule(dict(zip(numbered, review_briefs, strict=False)), style)
    else:
        notices += _unverified_studies(service, state, numbered, progress)
        try:
            prose = by_model(service, _admitted(service, sources), style, choices.readers, progress)
        except UnavailableError as error:
            raise UnavailableError(f"{error} A draft by rule needs no model.") from None
    guarded = _guard(service, prose, sources, ground=choices.ground, progress=progress)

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
        summary_of_findings=summary_of_findings(state),
        sections=tuple(_section(state, heading, guarded.get(heading), items) for heading in Heading),
        characteristics=characteristics_table([trial.about for trial in trials]),
        references=tuple(line for trial in trials for line in citations(trial.about.label, trial.records)),
        sources=tuple(
            Source(source.id, source.title or source.id, source.text, source.identifier) for source in sources
        ),
        blocked=_blocked(guarded),
        items=tuple(item.id for item in items),
        runs=tuple(run.id for run in runs),
        prompt_hash=prose.prompt_hash,
        basis=basis_of(state),
    )
    return load_draft(service, study_id, _store(service, study_id, report))


def edit_draft(service: Service, study_id: str, draft_id: int | None, edit: Edit) -> Report:
    """A person's text is not cut behind their back: if the guard blocks a sentence, nothing is stored.

    The edit rests on what its draft rested on, so it is out of date if that draft is.
    """
    base = _stored_draft(service, study_id, draft_id)
    prose = by_person(edit.text, edit.by)
    sources = [ProseSource(source.id, source.text, source.identifier, source.title) for source in base.sources]
    guarded = _guard(service, prose, sources, ground=False, progress=unreported)
    if blocked := _blocked(guarded):
        lines = (f"{found.sentence[:120]!r}: {' '.join(found.reasons)}" for found in blocked[:10])
        raise InputError(
            "\n  ".join(("The prose guard blocks these, so nothing was stored. Pin a note for a new fact.", *lines))
        )
    sections = tuple(
        replace(section, paragraphs=_paragraphs(guarded.get(section.heading))) for section in base.sections
    )
    edited = replace(base, created_at=utc_now(), author=prose.author, sections=sections, blocked=(), prompt_hash=None)
    return load_draft(service, study_id, _store(service, study_id, edited))


def load_draft(service: Service, study_id: str, draft_id: int | None) -> Report:
    """The latest, without an id. Its notices say whether it is out of date."""
    report = _stored_draft(service, study_id, draft_id)
    changed = changes_since(load_synthesis(service, study_id), report)
    return replace(report, changed=changed, notices=notices_at_reading(report, changed))


def list_drafts(service: Service, state: Synthesis) -> list[DraftSummary]:
    """The latest first."""
    with studies_of(service).open(state.review.id) as study:
        reports = list(study.all(DRAFTS).values())
    basis = basis_of(state) if reports else None
    return [_summary(report, changes_since(state, report, basis)) for report in reversed(reports)]


def _summary(report: Report, changed: tuple[str, ...]) -> DraftSummary:
    return DraftSummary(
        id=report.id,
        created_at=report.created_at,
        readers=report.readers,
        author=report.author,
        sentences_blocked=len(report.blocked),
        current=not changed,
        changed=changed,
    )


def _stored_draft(service: Service, study_id: str, draft_id: int | None) -> Report:
    with studies_of(service).open(study_id) as study:
        drafts = study.all(DRAFTS)
    report = drafts.get(str(len(drafts) if draft_id is None else draft_id))
    if report is None:
        raise NotFoundError(f"The review has no draft {'yet' if draft_id is None else draft_id}. Write one first.")
    return report


def _store(service: Service, study_id: str, report: Report) -> int:
    with studies_of(service).open(study_id, write=True) as study:
        draft_id = len(study.all(DRAFTS)) + 1
        study.put(DRAFTS, replace(report, id=draft_id), str(draft_id))
    return draft_id


def _unverified_studies(
    service: Service, state: Synthesis, numbered: Mapping[str, Brief], progress: Progress
) -> list[str]:
    """A notice for each study whose reference fails. Its numbers stay in the pooled results, which code reports."""
    cited = [Reference(key, (brief.identifier,)) for key, brief in numbered.items() if brief.identifier]
    if not cited:
        return []
    audit = verify_references(service, f"review {state.review.id}", Bibliography(tuple(cited)), progress)
    return [
        f"{numbered[item.key].title} is not cited in the text. {item.summary}" for item in audit.items if item.blocked
    ]


def _admitted(service: Service, sources: Sequence[ProseSource]) -> Inputs:
    known = prose_inputs(service, sources)
    sound = tuple(source for source in sources if known.admits(source))
    references = (known.reference(source.identifier) for source in sound)
    return Inputs(sound, tuple(dict.fromkeys(filter(None, references))))


def _guard(
    service: Service, prose: Prose, sources: Sequence[ProseSource], *, ground: bool, progress: Progress
) -> dict[Heading, GuardReport]:
    written = {heading: text for heading, text in prose.sections.items() if re.search(r"[^\W_]", text)}
    return {heading: guard_text(service, text, sources, ground, progress) for heading, text in written.items()}


def _blocked(guarded: Mapping[Heading, GuardReport]) -> tuple[Blocked, ...]:
    return tuple(
        Blocked(item.sentence, tuple(violation.detail for violation in item.violations), section=heading)
        for heading, report in guarded.items()
        for item in report.items
        if item.blocked
    )


def _paragraphs(report: GuardReport | None) -> tuple[str, ...]:
    blocks = re.split(r"\n\s*\n", report.text if report else "")
    return tuple(" ".join(block.split()) for block in blocks if block.strip())


def _section(state: Synthesis, heading: Heading, report: GuardReport | None, items: Sequence[BoardItem]) -> Section:
    exhibits = (exhibit_of(item, state) for item in items if item.section is heading)
    return Section(heading, _paragraphs(report), tuple(filter(None, exhibits)))
