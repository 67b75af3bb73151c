"""Importing the exports of bibliographic databases and reference managers."""

from collections.abc import Sequence

from adapters.literature.exports import Imported, read_import
from domain.identifiers import content_id
from knowledge_graph.service import Service
from systematic_review.contents.records import SourceKind
from systematic_review.search.intake import Intake, Taken
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import SEARCHES

FORMATS = "It reads RIS, nbib, BibTeX, EndNote and Web of Science files, and the CSV exports of the usual databases."


def import_files(
    service: Service, study_id: str, files: Sequence[tuple[str, bytes]], database: str | None = None
) -> list[Taken]:
    """Every file is read before any is stored. The flow counts a file under `database`, or else under its name."""
    exports = [(name, read_import(name, data)) for name, data in files]
    return [_take(service, study_id, (database or "").strip() or name, export) for name, export in exports]


def _take(service: Service, study_id: str, source: str, export: Imported) -> Taken:
    """The same records again change no count, whatever their order or the file's name."""
    papers = export.papers
    query = f"import {content_id(*sorted(map(repr, papers)))[:8]}"
    released_query = f"import {content_id(repr(list(papers)))[:8]}"  # as release 0.1.0 named an import
    with studies_of(service).open(study_id) as study:
        earlier = next(
            (search for search in study.all(SEARCHES).values() if search.query in (query, released_query)), None
        )
    if earlier:
        problem = f"These records were imported on {earlier.searched_at[:10]}, as {earlier.source}. Nothing was added."
        taken = len(earlier.record_ids)
        return Taken(source=source, query=query, found=len(papers), taken=taken, new=0, problem=problem, failed=False)
    intake = Intake(service, study_id, SourceKind.FILE, source, query)
    intake.add(len(papers), [paper for paper in papers if paper.title or paper.pmid or paper.doi])
    left_out = (
        [f"{intake.missing} of its records have no title, PMID or DOI, and were left out."] if intake.missing else []
    )
    return intake.finish(" ".join((*left_out, *export.warnings)) or None)
