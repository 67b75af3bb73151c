"""Importing the exports of bibliographic databases and reference managers."""

import re
from collections.abc import Sequence

from adapters.literature.tagged_exports import NBIB_START, RIS_START, nbib_publications, ris_publications
from adapters.tables import decode
from adapters.tables.text import MAX_BYTES, unpack
from domain.errors import InputError
from domain.identifiers import content_id
from domain.publications import Publication
from domain.references import within_limit
from knowledge_graph.service import Service
from systematic_review.contents.records import SourceKind
from systematic_review.search.intake import Intake, Taken


def import_files(service: Service, study_id: str, files: Sequence[tuple[str, bytes]]) -> list[Taken]:
    """Every file is read before any is stored. The same file again changes no count."""
    results = []
    for name, papers in [(name, _read(name, data)) for name, data in files]:
        usable = [paper for paper in papers if paper.title or paper.pmid or paper.doi]
        intake = Intake(service, study_id, SourceKind.FILE, name, f"import {content_id(repr(papers))[:8]}")
        intake.add(len(papers), usable)
        problem = f"{intake.missing} of its records have no title, PMID or DOI, and were left out."
        results.append(intake.finish(problem if intake.missing else None))
    return results


def _read(name: str, data: bytes) -> list[Publication]:
    text = re.sub(r"\r\n?", "\n", decode(unpack(data, name, MAX_BYTES), name)).replace("\N{NO-BREAK SPACE}", " ")
    ris, nbib = len(RIS_START.findall(text)), len(NBIB_START.findall(text))
    if ris and nbib:
        raise InputError(f"{name} mixes RIS and NBIB records. Give each format a file of its own.")
    if not (ris or nbib):
        raise InputError(f"{name} has no line that starts with `TY  - ` or `PMID- `. Export it as RIS or NBIB.")
    within_limit(ris + nbib, name)
    return ris_publications(text) if ris else nbib_publications(text)
