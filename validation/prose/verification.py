"""Hold any text to its sources and to the workspace's verified references. No registry is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from adapters.tables import Row, read_table
from domain.cited_ids import Scheme, parse_identifier
from domain.errors import InputError
from domain.identifiers import fold
from knowledge_graph.service import Service
from validation.citations.audit import verified_works
from validation.grounding.checks import Check, Progress, ground_many
from validation.grounding.grounder import Source, Summary
from validation.grounding.registry import drug_finder
from validation.grounding.results import SentenceCheck
from validation.prose.dossier import SUPPORT, Dossier, open_dossier
from validation.prose.guard import GuardReport, guard_prose
from validation.prose.inputs import Inputs, ProseSource, VerifiedReference

_ALIASES = {"text": ["abstract", "source"], "identifier": ["pmid", "doi"]}


@dataclass(frozen=True, slots=True)
class ProseReport(GuardReport):
    """`missing_notices` are those that the signal's prose must carry and this text lacks; with any, it fails."""

    missing_notices: tuple[str, ...]


def verify_prose(
    service: Service,
    text: str,
    *,
    sources: Sequence[ProseSource] = (),
    signal_id: str | None = None,
    ground: bool = False,
    progress: Progress = lambda _: None,
) -> ProseReport:
    if bool(sources) == bool(signal_id):
        raise InputError("Give either the text's sources or the signal that it is about.")
    dossier = open_dossier(service.graph(), signal_id) if signal_id else None
    report = guard_text(service, text, dossier.sources if dossier else sources, ground, progress)
    missing = _missing_notices(dossier, report) if dossier else ()
    found = {field.name: getattr(report, field.name) for field in fields(report)}
    found["passed"] = report.passed and not missing
    return ProseReport(**found, missing_notices=missing)


def guard_text(
    service: Service, text: str, sources: Sequence[ProseSource], ground: bool, progress: Progress
) -> GuardReport:
    """With `ground`, each sentence must also be supported in meaning by the sources that it names."""

    def grounded(pairs: Sequence[tuple[str, str]]) -> list[list[SentenceCheck]]:
        read = {source: Source(source) for source in {source for _, source in pairs}}
        texts = [(Summary(sentence), read[source]) for sentence, source in pairs]
        return ground_many(service, texts, Check(), drug_finder(service), progress)

    return guard_prose(text, prose_inputs(service, sources), grounded if ground else None)


def prose_inputs(service: Service, sources: Sequence[ProseSource]) -> Inputs:
    """The sources, with every reference that a citation audit has confirmed."""
    references = (
        VerifiedReference(
            tuple(filter(None, map(parse_identifier, work.identifiers))), work.title, work.first_author, work.years
        )
        for work in verified_works(service)
    )
    return Inputs(tuple(sources), tuple(reference for reference in references if reference.identifiers))


def stated_source(source_id: str, text: str, identifier: str | None) -> ProseSource:
    """A source as a user gives it. A bare number is a PMID."""
    parsed = parse_identifier(identifier, Scheme.PMID) if identifier else None
    if identifier and not parsed:
        raise InputError(f"{identifier[:80]!r} is not one PMID, DOI, arXiv or NCT id. Mend it, or leave it out.")
    return ProseSource(source_id, text, parsed)


def read_sources(path: Path) -> list[ProseSource]:
    def source(row: Row) -> ProseSource:
        return stated_source(row.text("id"), row.text("text"), row.optional_text("identifier"))

    if sources := read_table(path, ("id", "text"), ("identifier",), _ALIASES).convert(source):
        return sources
    raise InputError(f"{path} has no rows. Write a source's id and text in each.")


def _missing_notices(dossier: Dossier, report: GuardReport) -> tuple[str, ...]:
    tells_of_support = any(SUPPORT in item.sources for item in report.items if not item.blocked)
    required = (*dossier.signal.notices, *(dossier.required_of_support if tells_of_support else ()))
    return tuple(notice for notice in required if fold(notice) not in fold(report.text))
