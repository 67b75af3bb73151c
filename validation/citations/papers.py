"""A reference beside the records that its ids lead to. No I/O."""

from collections.abc import Iterator, Sequence

from domain.publications import Publication
from domain.references import Reference
from validation.citations.authors import same_first_author
from validation.citations.containers import same_container
from validation.citations.results import CitedField, FieldCheck, Outcome, compared
from validation.citations.titles import CALIBRATED, TitleThresholds, TitleVerdict, compare_titles


def compare_paper(
    reference: Reference, records: Sequence[Publication], thresholds: TitleThresholds = CALIBRATED
) -> Iterator[FieldCheck]:
    """Each field that both sides state. The records are of one work, so agreeing with any of them is enough."""
    years = list(dict.fromkeys(year for record in records for year in record.years))
    titles = [title for record in records for title in (record.title, *record.other_titles) if title]
    if reference.title and titles:
        yield compare_title(reference, titles, thresholds, reference.year if reference.year in years else None)
    authored = [record.authors for record in records if record.authors]
    if reference.first_author and authored:
        agrees = any(same_first_author(reference.first_author, authors) for authors in authored)
        first = authored[0][0]
        recorded = ", ".join(filter(None, (first.family, first.given)))
        yield compared(CitedField.FIRST_AUTHOR, agrees, reference.first_author, recorded)
    names = [name for record in records for name in (record.container, *record.other_container_names) if name]
    if reference.container and names:
        agrees = same_container(reference.container, names)
        # arXiv does not know where a preprint was published later.
        if agrees or not all(record.arxiv_id for record in records):
            yield compared(CitedField.CONTAINER, agrees, reference.container, names[0])
    if reference.year and years:
        later = all(record.awaits_issue for record in records) and reference.year == max(years) + 1
        note = "The record has no issue date; the issue may be of the next year." if later else None
        yield compared(
            CitedField.YEAR, reference.year in years or later, reference.year, ", ".join(map(str, years)), note
        )


def compare_title(
    reference: Reference, titles: Sequence[str], thresholds: TitleThresholds = CALIBRATED, edition: int | None = None
) -> FieldCheck:
    readings = (reference.title or "", *reference.other_titles)
    verdicts = (compare_titles(ours, theirs, thresholds, edition) for ours in readings for theirs in titles)
    verdict = min(verdicts, key=lambda each: (not each.agrees, bool(each.note)), default=TitleVerdict(False))
    return compared(CitedField.TITLE, verdict.agrees, reference.title, titles[0], verdict.note)


def same_work(one: Publication, other: Publication) -> bool:
    """By the ids that both records hold; failing those, by title, first author and year."""
    for ours, theirs in ((one.pmid, other.pmid), (one.arxiv_id, other.arxiv_id), (one.doi, other.doi)):
        if ours and theirs:
            return ours == theirs
    is_preprint = one.arxiv_id or other.arxiv_id
    if one.years and other.years and not is_preprint and min(abs(a - b) for a in one.years for b in other.years) > 1:
        return False
    author = one.authors[0].family if one.authors else None
    claim = Reference("", title=one.title or "?", other_titles=one.other_titles, first_author=author)
    checks = list(compare_paper(claim, [other]))
    return bool(checks) and all(check.outcome is Outcome.MATCH for check in checks)
