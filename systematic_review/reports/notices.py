"""What a reader must know before trusting a report. Code writes these, whoever writes the prose."""

from collections.abc import Iterator, Sequence

from domain.wording import counted
from systematic_review.contents.prisma import flow
from systematic_review.contents.screening_decisions import Method
from systematic_review.extraction.cells import Status
from systematic_review.reports.document import BoardItem, Report
from systematic_review.reports.runs import Run
from systematic_review.storage.synthesis import Synthesis


def notices_at_writing(state: Synthesis, runs: Sequence[Run], stale_pins: Sequence[BoardItem]) -> Iterator[str]:
    counts = flow(state.review)
    methods = state.review.screening.methods
    statuses = state.matrix.statuses
    unrated = [run for run in state.main_runs.values() if not state.current_rating(run)]
    counted_notices = {
        "Screening is not finished. Records without a decision": counts.unscreened + counts.unsure,
        "Pairs of possible duplicates that nobody has looked at": len(state.review.catalogue.open_pairs),
        "Records that a model screened and no person checked": methods[Method.MODEL] + methods[Method.ESCALATION],
        "Results that await review and are not in the findings": statuses[Status.NEEDS_REVIEW],
        "Results that were extracted automatically and that no person has checked": statuses[Status.EXTRACTED],
        "Pooled results whose certainty nobody has rated": len(unrated),
    }
    yield from (f"{notice}: {count:,}." for notice, count in counted_notices.items() if count)
    yield from (f"The pin “{item.label}” is left out. {item.stale}" for item in stale_pins)
    yield from dict.fromkeys(note for run in runs for note in run.notes)


def notices_at_reading(report: Report, changes: Sequence[str]) -> tuple[str, ...]:
    """A blocked sentence is not repeated: it may hold an invented number."""
    notices = list(report.notices)
    if changes:
        notices.insert(0, f"This draft is out of date. Changed since it was written: {'; '.join(changes)}.")
    if report.blocked:
        sections = ", ".join(dict.fromkeys(blocked.section.title() for blocked in report.blocked if blocked.section))
        notices.append(
            f"The prose guard blocked {counted(len(report.blocked), 'sentence')} that the sources do not bear out. "
            f"The text{f' of {sections}' if sections else ''} has a gap there; the draft's page says what was removed."
        )
    return tuple(notices)
